package classifier

import (
	"errors"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
)

// visitChain adds the evidence of each link to the verdict. Each case reads
// the next link first, so that a nil pointer is no evidence.
func (w *walk) visitChain(err error) {
	for err != nil && w.links < maxLinks {
		w.links++
		var next error
		switch e := err.(type) {
		case syscall.Errno:
			w.visitErrno(e, findErrno(errnos, e))
		case *net.OpError:
			next = e.Err
			w.visitOp(e.Op)
		case *os.SyscallError:
			next = e.Err
			w.visitSyscall(e.Syscall)
		case *fs.PathError:
			next = e.Err
			w.enter(onFile, local(KindOther))
		case *os.LinkError:
			next = e.Err
			w.enter(onFile, local(KindOther))
		case *exec.Error:
			next = e.Err
			w.enter(onFile, local(KindOther))
		case *url.Error:
			next = e.Err
			if e.Op == "parse" {
				w.enter(unscoped, other)
			} else {
				w.enter(inRequest, network(KindOther))
			}
		case *net.DNSError:
			next = e.UnwrapErr
			w.visitLookup(e)
		default:
			err = w.visitByMethods(err)
			continue
		}
		w.cause, err = err, next
	}
}

func (v *verdict) visitOp(op string) {
	switch op {
	case "readfrom", "writeto":
		// io.Copy's fast paths wrap the other side's errors too, so this link
		// is no evidence by itself.
		v.scope = onSocket
	case "remote error", "local error": // crypto/tls reports its alerts so
		v.enter(onSocket, network(KindTLSHandshake))
	default:
		v.enter(onSocket, network(KindOther))
	}
}

func (v *verdict) visitSyscall(name string) {
	switch name {
	case "sendfile", "transmitfile":
		v.enter(inSendfile, local(KindOther))
	case "socket", "connect", "bind", "listen", "accept", "accept4", "shutdown",
		"getsockopt", "setsockopt", "recvfrom", "recvmsg", "sendto", "sendmsg",
		"connectex", "acceptex", "wsarecv", "wsasend":
		v.enter(onSocket, network(KindOther))
	default: // read, write and splice serve files and sockets alike
		if v.scope != onSocket && v.scope != inLookup {
			v.enter(onFile, local(KindOther))
		}
	}
}

func (v *verdict) visitLookup(e *net.DNSError) {
	// The resolver keeps only the text of a failure to open its socket.
	if strings.HasSuffix(e.Err, "too many open files") {
		v.enter(onFile, local(KindTooManyFiles))
		return
	}
	v.enter(inLookup, network(KindDNS))
}

var textOnlyType = reflect.TypeOf(errors.New(""))

// visitByMethods visits a link whose type this package cannot name, and
// returns the next.
func (w *walk) visitByMethods(err error) (next error) {
	typ := reflect.TypeOf(err)
	if typ == textOnlyType {
		if w.cause == nil {
			w.cause = err
		}
		if !w.visitTextSentinel(err) {
			w.visitText(err.Error())
		}
		return nil
	}
	if w.visitTypedSentinel(err) {
		return nil
	}
	if isNilPointer(err) {
		w.cause = err
		return nil
	}

	switch e := err.(type) {
	case interface{ ErrorClass() Class }:
		if class, ok := e.ErrorClass().listed(); ok {
			w.decide(class)
			w.cause = err
			return nil
		}
	case transporter:
		w.enter(inRequest, network(KindOther))
		w.cause = nil // the summary names what was wrapped
		return e.Unwrap()
	}

	known := false
	switch name := typ.String(); name {
	case "*fmt.wrapError", "*fmt.wrapErrors", "*errors.joinError":
	default:
		w.cause = err
		known = w.visitNamed(err, name)
	}

	switch e := err.(type) {
	case interface{ Unwrap() error }:
		next = e.Unwrap()
	case interface{ Unwrap() []error }:
		w.followFirst(e.Unwrap())
		return nil
	}
	if next == nil && !known {
		w.visitLeaf(err)
	}
	return next
}

// visitLeaf asks an unknown error that wraps nothing what it stands for.
// Wrappers are not asked: they answer for their causes, perhaps without end.
func (v *verdict) visitLeaf(err error) {
	if e, ok := err.(interface{ Is(error) bool }); ok {
		for _, sentinel := range impersonated {
			if e.Is(sentinel) && (v.visitTextSentinel(sentinel) || v.visitTypedSentinel(sentinel)) {
				return
			}
		}
	}
	switch e := err.(type) {
	case interface{ SQLState() string }, // pgx, lib/pq
		interface{ ErrorCode() string }: // the AWS SDK
		v.decide(other) // the peer answered
	case interface{ Timeout() bool }:
		if v.scope != unscoped && e.Timeout() {
			v.expire()
		}
	}
}
