package classifier

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
)

// visit adds the evidence of one link to the verdict, and returns the next.
func (w *walk) visit(err error) (next error) {
	switch e := err.(type) {
	case syscall.Errno:
		w.visitErrno(e, errnos[e])
	case *net.OpError:
		w.visitOp(e.Op)
		next = e.Err
	case *os.SyscallError:
		w.visitSyscall(e.Syscall)
		next = e.Err
	case *fs.PathError:
		w.enter(onFile, local(KindOther))
		next = e.Err
	case *os.LinkError:
		w.enter(onFile, local(KindOther))
		next = e.Err
	case *exec.Error:
		w.enter(onFile, local(KindOther))
		next = e.Err
	case *url.Error:
		if e.Op == "parse" {
			w.enter(unscoped, other)
		} else {
			w.enter(inRequest, network(KindOther))
		}
		next = e.Err
	case *net.DNSError:
		w.visitLookup(e)
		next = e.UnwrapErr
	default:
		return w.visitByMethods(err)
	}
	w.cause = err
	return next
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

// visitByMethods is visit for the types that this package cannot name.
func (w *walk) visitByMethods(err error) (next error) {
	typ := reflect.TypeOf(err)
	if typ == textOnlyType {
		if w.cause == nil {
			w.cause = err
		}
		if !w.visitSentinel(err) {
			w.visitText(err.Error())
		}
		return nil
	}

	// This comes first so that a type that embeds TransportError can override it.
	if e, ok := err.(interface{ ErrorClass() Class }); ok {
		if class, ok := e.ErrorClass().listed(); ok {
			w.decide(class)
			w.cause = err
			return nil
		}
	}
	if e, ok := err.(transporter); ok {
		w.enter(inRequest, network(KindOther))
		w.cause = nil // the summary names what was wrapped
		return e.Unwrap()
	}

	name := typ.String()
	known := false
	switch name {
	case "*fmt.wrapError", "*fmt.wrapErrors", "*errors.joinError":
	default:
		w.cause = err
		known = w.visitSentinel(err) || w.visitNamed(err, typ, name)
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

// visitSentinel reports whether err is one of the standard library's sentinels.
func (v *verdict) visitSentinel(err error) bool {
	switch err {
	case context.Canceled:
		v.decide(canceled(KindCanceled))
	case context.DeadlineExceeded, os.ErrDeadlineExceeded:
		v.expire()
	case net.ErrClosed, driver.ErrBadConn:
		v.decide(network(KindClosed))
	case io.EOF, io.ErrUnexpectedEOF:
		v.suggest(KindUnexpectedEOF)
	case io.ErrClosedPipe:
		v.suggest(KindClosed)
	case fs.ErrNotExist, exec.ErrNotFound:
		v.decide(local(KindNotFound))
	case fs.ErrPermission:
		v.decide(local(KindPermission))
	case fs.ErrExist:
		v.decide(local(KindExists))
	case fs.ErrClosed:
		v.decide(local(KindClosed))
	default:
		return false
	}
	return true
}

// impersonated lists the sentinels that other errors stand in for through an
// Is method, as package net's do for a context's.
var impersonated = []error{
	context.Canceled, context.DeadlineExceeded, os.ErrDeadlineExceeded, net.ErrClosed,
	fs.ErrNotExist, fs.ErrPermission, fs.ErrExist, fs.ErrClosed,
}

// visitLeaf asks an unknown error that wraps nothing what it stands for.
// Wrappers are not asked: they answer for their causes, perhaps without end.
func (v *verdict) visitLeaf(err error) {
	if e, ok := err.(interface{ Is(error) bool }); ok {
		for _, sentinel := range impersonated {
			if e.Is(sentinel) {
				v.visitSentinel(sentinel)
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
