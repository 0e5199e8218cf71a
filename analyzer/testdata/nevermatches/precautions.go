package nevermatches

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"syscall"
)

// Each function does what its author meant, though it has a test to spare.

func BothSpellings(path string) bool {
	err := fmt.Errorf("load: %w", stat(path))
	return os.IsNotExist(err) || errors.Is(err, fs.ErrNotExist)
}

func BareOrPeeled(c net.Conn) bool {
	err := read(c)
	if op, ok := err.(*net.OpError); ok {
		err = op.Err
	}
	if sys, ok := err.(*os.SyscallError); ok {
		err = sys.Err
	}
	return err == syscall.ECONNRESET
}

func BothForms(err error) bool {
	return errors.As(err, new(x509.HostnameError)) || errors.As(err, new(*x509.HostnameError))
}

func PeelsWhatIsThere(path string) error {
	switch err := stat(path).(type) {
	case *fs.PathError:
		return err.Err
	case *os.LinkError:
		return err.Err
	case *os.SyscallError:
		return err.Err
	default:
		return err
	}
}

func FilledOnSecondTurn(ctx context.Context, c net.Conn) {
	var last error
	for {
		if last == context.Canceled {
			return
		}
		if last = read(c); last == nil {
			last = ctx.Err()
		}
	}
}

func ComparedWithVariable(c net.Conn, expected error) bool { return read(c) == expected }

func ComparedWithContextsError(ctx context.Context, addr string) bool {
	_, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	return errors.Is(err, ctx.Err())
}

func TwoReadsCompared(a, b net.Conn) bool { return read(a) == read(b) }
