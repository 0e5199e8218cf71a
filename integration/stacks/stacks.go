// Package stacks provokes failures in the client libraries that services use,
// against loopback servers, so that the classifier and the linter's catalogue
// can be compared with what those libraries really return.
package stacks

import (
	"context"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// A Failure is one way to make a library's call fail.
type Failure struct {
	Name string // such as "pgx/connect/refuse"
	Call string // the function or method whose error Provoke returns

	// Class is the error's class, and Wrapped its class after
	// classifier.WrapTransport at the call site, if that differs.
	Class, Wrapped string

	Provoke func(testing.TB) error
}

// Failures returns every library's failures.
func Failures() []Failure {
	return slices.Concat(grpcFailures(), postgresFailures(), s3Failures(), http2Failures())
}

const (
	refuse = classifiertest.Refuse
	reset  = classifiertest.Reset
	hangUp = classifiertest.HangUp
	stall  = classifiertest.Stall

	// reject is no failure of transport: the server answers, and says no.
	reject classifiertest.Fault = "reject"
)

// An outcome is the class that a fault leads to, without and with a wrapper.
type outcome struct {
	fault          classifiertest.Fault
	class, wrapped string
}

// under returns the failures of one call under several faults.
func under(name, call string, provoke func(testing.TB, classifiertest.Fault) error, outcomes ...outcome) []Failure {
	var failures []Failure
	for _, o := range outcomes {
		failures = append(failures, Failure{
			Name:    name + "/" + string(o.fault),
			Call:    call,
			Class:   o.class,
			Wrapped: o.wrapped,
			Provoke: func(t testing.TB) error { return provoke(t, o.fault) },
		})
	}
	return failures
}

// patience is how long a call waits for a server that stalls.
const patience = 500 * time.Millisecond

// callContext has a short deadline only for a stall, so that a busy machine
// cannot turn another fault into a timeout.
func callContext(t testing.TB, fault classifiertest.Fault) context.Context {
	timeout := time.Minute
	if fault == stall {
		timeout = patience
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	t.Cleanup(cancel)
	return ctx
}

func setUp(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal("setting up:", err)
	}
}

func listen(t testing.TB) net.Listener {
	ln, err := net.Listen("tcp4", "127.0.0.1:0")
	setUp(t, err)
	t.Cleanup(func() { ln.Close() })
	return ln
}

// serve runs handle on each connection, for servers that must speak their
// protocol for a while before they fail.
func serve(t testing.TB, handle func(*net.TCPConn)) (addr string) {
	ln, ended := listen(t), t.Context()
	go func() {
		for {
			conn, err := ln.Accept()
			if err != nil {
				return
			}
			context.AfterFunc(ended, func() { conn.Close() })
			go func() {
				defer conn.Close()
				handle(conn.(*net.TCPConn))
			}()
		}
	}()
	return ln.Addr().String()
}

// inflict fails a connection that is in use.
func inflict(fault classifiertest.Fault, conn *net.TCPConn) {
	switch fault {
	case reset:
		_ = conn.SetLinger(0)
		conn.Close()
	case hangUp:
		_ = conn.CloseWrite()
	}
}

// drain reads until either side closes conn. Closing a connection with data
// unread would send a reset.
func drain(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }
