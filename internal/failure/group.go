package failure

import "strings"

// A Group is a family of tests. Groups are bits, so that they combine into sets.
type Group uint8

// The groups.
const (
	// Plumbing tests only look for a way to unwrap.
	Plumbing Group = 0
	// BroadOS tests take any errno, a socket's as well as a file's.
	BroadOS Group = 1 << iota
	// AnyNet is the test for net.Error, which errnos pass too.
	AnyNet
	// AnyURL is the test for *url.Error, which parse errors pass too.
	AnyURL
	// OtherNet holds the other tests that network failures are meant to pass.
	OtherNet
	// File tests ask for the types and conditions of file errors.
	File
	// Custom holds all other tests.
	Custom

	// Net holds every network test, and Every every test that decides something.
	Net   = AnyNet | AnyURL | OtherNet
	Every = BroadOS | Net | File | Custom
)

// Group returns the test's family.
func (t Test) Group() Group {
	subject := t.Subject()
	switch subject {
	case Errno, SyscallError:
		return BroadOS
	case NetError:
		return AnyNet
	case URLError:
		return AnyURL
	case PathError, LinkError, NotExist, Exist, Permission:
		return File
	case TransportError, DeadlineExceeded:
		return OtherNet
	}
	switch pkg := PackageOf(subject); {
	case t.Type != nil && t.Type.Interface && (len(t.Type.Methods) == 0 || t.Type.Has(MethodUnwrap) || t.Type.Has(MethodUnwrapAll) || t.Type.Has(MethodCause)):
		return Plumbing
	case t.Form == Text, t.Form == Ask, errnos[subject].socket, IsNetworkPackage(pkg):
		return OtherNet
	case IsErrno(subject):
		return File
	}
	return Custom
}

// IsNetworkPackage reports whether path is one of the standard packages that reach a peer.
func IsNetworkPackage(path string) bool {
	return path == "net" || strings.HasPrefix(path, "net/") || path == "crypto/tls" || path == "crypto/x509"
}
