package failure

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Type describes an error's dynamic type, or an interface that a test asks for.
// It names things by import path, so it stands alone in a fact.
type Type struct {
	// Name is as go/types prints it, aliases resolved: "*io/fs.PathError".
	Name string
	// Methods holds each method but Error, as "Timeout() bool".
	Methods   []string `json:",omitempty"`
	Interface bool     `json:",omitempty"`
	// Error is set for an interface that has the method Error too.
	Error bool `json:",omitempty"`
	// Fields names a struct's fields.
	Fields []string `json:",omitempty"`
	// Unwrap names the function that is the type's Unwrap method.
	Unwrap string `json:",omitempty"`
	// Wrapper is set if the type counts as a typed wrapper.
	Wrapper bool `json:",omitempty"`
	// Opened is set if the type's own package takes the cause out by hand, so that holding it loses nothing.
	Opened bool `json:",omitempty"`
	// Mimic is set for the result of classifier.WrapTransport.
	Mimic bool `json:",omitempty"`
	// Covers makes the type a wildcard for every type and sentinel whose name starts with one of these.
	Covers []string `json:",omitempty"`
}

// Method signatures that the tests depend on.
const (
	MethodTimeout   = "Timeout() bool"
	MethodTemporary = "Temporary() bool"
	MethodUnwrap    = "Unwrap() error"
	MethodUnwrapAll = "Unwrap() []error"
	MethodIs        = "Is(error) bool"
	MethodAs        = "As(any) bool"
	MethodCause     = "Cause() error"
)

// Names of the types that the rules are about.
const (
	Errno          = "syscall.Errno"
	SyscallError   = "*os.SyscallError"
	PathError      = "*io/fs.PathError"
	LinkError      = "*os.LinkError"
	NetError       = "net.Error"
	OpError        = "*net.OpError"
	DNSError       = "*net.DNSError"
	URLError       = "*net/url.Error"
	TransportError = "*" + ClassifierPath + ".TransportError"

	plainError     = "*errors.errorString"
	wrapError      = "*fmt.wrapError"
	wrapErrors     = "*fmt.wrapErrors"
	joinError      = "*errors.joinError"
	permanentError = "*crypto/tls.permanentError"
	certError      = "*crypto/tls.CertificateVerificationError"
	statusError    = "*google.golang.org/grpc/internal/status.Error"
)

// ClassifierPath is the import path of the runtime classifier.
const ClassifierPath = "github.com/errclasslint/errclasslint/classifier"

// Standard returns the catalogue's description of the named type, or nil.
func Standard(name string) *Type { return standardTypes()[name] }

var standardTypes = sync.OnceValue(func() map[string]*Type {
	types := map[string]*Type{}
	add := func(methods []string, names ...string) {
		for _, name := range names {
			types[name] = &Type{Name: name, Methods: methods}
		}
	}
	add(nil, plainError, "crypto/tls.RecordHeaderError", "crypto/x509.UnknownAuthorityError",
		"crypto/x509.CertificateInvalidError", "crypto/x509.HostnameError", "net/textproto.ProtocolError",
		"*net/textproto.Error", "net/rpc.ServerError", "net/url.EscapeError", "net/url.InvalidHostError")
	add([]string{"String() string"}, "crypto/tls.alert")
	add([]string{MethodIs}, "net.canceledError")
	add([]string{MethodUnwrap}, wrapError, LinkError, certError, "*os/exec.Error", "net/http.nothingWrittenError")
	add([]string{MethodUnwrapAll}, wrapErrors, joinError)
	add([]string{MethodTimeout, MethodUnwrap}, PathError, SyscallError)
	add([]string{MethodTemporary, MethodTimeout}, "internal/poll.errNetClosing", "*internal/poll.DeadlineExceededError",
		"*net.AddrError", "*net.ParseError", "net.UnknownNetworkError", "context.deadlineExceededError",
		"net/http.tlsHandshakeTimeoutError")
	add([]string{MethodIs, MethodTemporary, MethodTimeout}, Errno, "*net.timeoutError", "*net/http.timeoutError")
	add([]string{MethodTemporary, MethodTimeout, MethodUnwrap}, OpError, DNSError, URLError, permanentError)
	add([]string{"GRPCStatus() *google.golang.org/grpc/internal/status.Status", MethodIs}, statusError)
	// Programs make these themselves too.
	for name, fields := range map[string]string{
		OpError: "Op Net Source Addr Err", URLError: "Op URL Err", PathError: "Op Path Err",
		LinkError: "Op Old New Err", SyscallError: "Syscall Err",
	} {
		types[name].Fields = strings.Fields(fields)
	}
	return types
})

func (t *Type) name() string {
	if t == nil {
		return ""
	}
	return t.Name
}

// Has reports whether the type has the method with that signature.
func (t *Type) Has(method string) bool { return t != nil && slices.Contains(t.Methods, method) }

func (t *Type) covers(name string) bool {
	name = strings.TrimPrefix(name, "*")
	return slices.ContainsFunc(t.Covers, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// String returns the name as source code spells it: "*fs.PathError".
func (t *Type) String() string { return Short(t.Name) }

var importPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[\w.~-]+/)+?(?:go-)?([\w~-]+?)(?:-go)?(?:/v\d+)?\.([\w$.]+)(\W*$|[^\w/.~-])`)
})

// Short replaces the import paths in a qualified name by the names that such packages usually have.
func Short(name string) string { return importPath().ReplaceAllString(name, "$1.$2$3") }

// PackageOf returns the import path in the name of a type or sentinel.
func PackageOf(name string) string {
	if IsErrno(name) {
		return "syscall"
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "*"), "[")
	return name[:max(0, strings.LastIndex(name, "."))]
}
