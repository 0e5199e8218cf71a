package run

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"syscall"
	"testing"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

type specimen struct {
	Name, Chain, Witness string
	err                  error
}

// provoked returns real failures, under the names of the linter's catalogue.
func provoked(t *testing.T) (specimens []specimen) {
	add := func(name, witness string, err error) {
		specimens = append(specimens, specimen{name, classifiertest.Chain(err) + " (" + name + ")", witness, err})
	}
	for _, f := range []struct{ name, provoker, witness string }{
		{"dial/refused", "dial/refused", "network"},
		{"dial/timeout", "dial/timeout", "network"},
		{"dial/dns/not-found", "dial/dns-not-found", "network"},
		{"dns/not-found", "dns/not-found", "network"},
		{"conn/read-reset", "conn/read-reset", "network"},
		{"conn/read-timeout", "conn/read-timeout", "network"},
		{"conn/write-broken", "conn/write-broken-pipe", "network"},
		{"listen/in-use", "listen/address-in-use", "network"},
		{"tls/unknown-authority", "tls/unknown-authority", "network"},
		{"http/dial/refused", "http/refused", "network"},
		{"http/conn/read-reset", "http/reset", "network"},
		{"http/roundtrip/header-timeout", "http/header-timeout", "network"},
		{"file/missing", "file/not-found", "local"},
		{"file/exists", "file/exists", "local"},
		{"file/not-directory", "file/not-directory", "local"},
		{"file/disk-full", "file/no-space", "local"},
		{"link/missing", "link/not-found", "local"},
		{"file/closed", "file/closed", ""},
		{"context/canceled", "context/canceled", ""},
		{"context/deadline", "context/deadline", ""},
		{"dial/canceled", "dial/canceled", ""},
	} {
		add(f.name, f.witness, classifiertest.Provoke(t, f.provoker))
	}

	// The subtest ends by returning to the directory that the record goes to.
	t.Run("getwd", func(t *testing.T) {
		dir := t.TempDir()
		t.Chdir(dir)
		if err := os.Remove(dir); err != nil {
			t.Fatal(err)
		}
		_, err := os.Getwd()
		if err == nil {
			t.Fatal("a removed directory still has a name")
		}
		add("getwd/removed", "local", err)
	})
	return specimens
}

// madeUp returns every chain of up to two standard layers over a standard
// leaf. An arm is shadowed only if no error selects it, whether real or not.
func madeUp() (specimens []specimen) {
	layers := []func(error) error{
		func(err error) error { return &net.OpError{Op: "read", Err: err} },
		func(err error) error { return &url.Error{Err: err} },
		func(err error) error { return &net.DNSError{UnwrapErr: err} },
		func(err error) error { return &fs.PathError{Err: err} },
		func(err error) error { return &os.LinkError{Err: err} },
		func(err error) error { return &os.SyscallError{Err: err} },
		func(err error) error { return fmt.Errorf("%w", err) },
		func(err error) error { return errors.Join(err) }, // which a plain unwrap loop cannot enter
	}
	chains := []error{
		errors.New("plain"), syscall.ECONNREFUSED, syscall.ENOSPC, syscall.ENOENT, syscall.ETIMEDOUT,
		fs.ErrNotExist, os.ErrDeadlineExceeded, context.Canceled, context.DeadlineExceeded,
		// A layer with no cause is innermost.
		&net.OpError{}, &url.Error{}, &net.DNSError{}, &fs.PathError{}, &os.LinkError{}, &os.SyscallError{},
	}
	for depth := 0; ; depth++ {
		for _, err := range chains {
			specimens = append(specimens, specimen{Chain: classifiertest.Chain(err), err: err})
		}
		if depth == 2 {
			return specimens
		}
		var deeper []error
		for _, err := range chains {
			for _, wrap := range layers {
				deeper = append(deeper, wrap(err))
			}
		}
		chains = deeper
	}
}
