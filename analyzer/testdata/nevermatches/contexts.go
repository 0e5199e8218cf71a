package nevermatches

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
)

func ContextCanceled(ctx context.Context) bool { return ctx.Err() == context.Canceled }

func ContextTimedOut(ctx context.Context) bool { return os.IsTimeout(ctx.Err()) }

func ContextAsNetError(ctx context.Context) bool { _, ok := ctx.Err().(net.Error); return ok }

func ContextWrongDeadline(ctx context.Context) bool {
	return errors.Is(ctx.Err(), os.ErrDeadlineExceeded) // want
}

func wait(ctx context.Context) error { <-ctx.Done(); return fmt.Errorf("wait: %w", ctx.Err()) }

func ContextWrapped(ctx context.Context) bool { return wait(ctx) == context.Canceled } // want

func ContextWrappedByIs(ctx context.Context) bool { return errors.Is(wait(ctx), context.Canceled) }

func lookupError(ctx context.Context, host string) error {
	_, err := net.DefaultResolver.LookupHost(ctx, host)
	return err
}

func Lookup(ctx context.Context, host string) []func() bool {
	return []func() bool{
		func() bool { _, ok := lookupError(ctx, host).(*net.DNSError); return ok },
		func() bool { return errors.Is(lookupError(ctx, host), context.Canceled) },
		func() bool { return errors.Is(lookupError(ctx, host), context.DeadlineExceeded) },
		func() bool { return lookupError(ctx, host) == context.DeadlineExceeded }, // want
		func() bool { return errors.As(lookupError(ctx, host), new(*url.Error)) }, // want
	}
}
