package classifier

import (
	"context"
	"database/sql/driver"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
)

// visitTypedSentinel reports whether err is a sentinel with a type of its own.
func (v *verdict) visitTypedSentinel(err error) bool {
	switch err {
	case context.DeadlineExceeded, os.ErrDeadlineExceeded:
		v.expire()
	case net.ErrClosed:
		v.decide(network(KindClosed))
	default:
		return false
	}
	return true
}

// visitTextSentinel reports whether err is a sentinel made by errors.New.
func (v *verdict) visitTextSentinel(err error) bool {
	switch err {
	case context.Canceled:
		v.decide(canceled(KindCanceled))
	case io.EOF, io.ErrUnexpectedEOF:
		v.suggest(KindUnexpectedEOF)
	case driver.ErrBadConn:
		v.decide(network(KindClosed))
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
