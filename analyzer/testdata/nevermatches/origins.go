package nevermatches

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"log"
	"net"
	"os"
	"syscall"
)

func onlyDialed(err error) bool { return err == syscall.ECONNREFUSED } // want

func CallsClosed(addr string) bool { _, err := net.Dial("tcp", addr); return onlyDialed(err) }

func Exported(err error) bool { return err == syscall.ECONNREFUSED }

func alsoUnknown(err error) bool { return err == syscall.ECONNRESET }

func CallsWithKnown(c net.Conn) bool { return alsoUnknown(read(c)) }

func CallsWithUnknown(err error) bool { return alsoUnknown(err) }

func alsoMatching(err error) bool { return err == context.Canceled }

func CallsWithBoth(ctx context.Context, c net.Conn) bool {
	return alsoMatching(read(c)) || alsoMatching(ctx.Err())
}

func escapes(err error) bool { return err == syscall.ECONNRESET }

func HandsOut(c net.Conn) (bool, func(error) bool) { return escapes(read(c)), escapes }

func neverCalled(err error) bool { return err == syscall.ECONNRESET }

type judge struct{}

func (judge) reset(err error) bool { return err == syscall.ECONNRESET }

type resetJudge interface{ reset(error) bool }

func CallsMethod(c net.Conn) bool { return judge{}.reset(read(c)) }

func CallsThroughInterface(err error) bool { var j resetJudge = judge{}; return j.reset(err) }

func alsoDeferred(err error) {
	if err == syscall.ECONNRESET {
		log.Print("reset")
	}
}

func CallsInGoroutine(c net.Conn, other error) { alsoDeferred(read(c)); go alsoDeferred(other) }

func alsoInInitializer(err error) bool { return err == syscall.ECONNRESET }

var Hook = func(err error) bool { return alsoInInitializer(err) }

func CallsBesideInitializer(c net.Conn) bool { return alsoInInitializer(read(c)) }

func alsoInGeneric(err error) bool { return err == syscall.ECONNRESET }

func CallsFromGeneric[E error](c net.Conn, other E) bool {
	return alsoInGeneric(read(c)) || alsoInGeneric(other)
}

type session struct{ err error }

func (s *session) Step(c net.Conn) { s.err = read(c) }

func (s *session) FieldStaysOpen() bool { return s.err == syscall.ECONNRESET }

func ChannelStaysOpen(c net.Conn, done chan error) bool {
	go func() { done <- read(c) }()
	return <-done == context.Canceled
}

func AddressTaken(c net.Conn, amend func(*error)) bool {
	err := read(c)
	amend(&err)
	return err == context.Canceled
}

func SetByCallback(c net.Conn, each func(func(error))) bool {
	err := read(c)
	each(func(other error) { err = other })
	return err == context.Canceled
}

func SetByGoroutine(ctx context.Context, c net.Conn) bool {
	err := read(c)
	done := make(chan struct{})
	go func() { defer close(done); err = ctx.Err() }()
	<-done
	return err == context.Canceled
}

func SetInRangeOverFunc(c net.Conn, errs iter.Seq[error]) bool {
	err := read(c)
	for other := range errs {
		err = other
	}
	return err == context.Canceled
}

func SetByAs(c net.Conn, other error) bool {
	err := read(c)
	errors.As(other, &err)
	return err == context.Canceled
}

func SeenOnExit(ctx context.Context, c net.Conn) (err error) {
	defer func() {
		if err == context.Canceled {
			log.Print("canceled")
		}
	}()
	if err = read(c); err != nil {
		return err
	}
	return ctx.Err()
}

func SeenOnNextTurn(ctx context.Context, c net.Conn) {
	err := read(c)
	for err != context.Canceled {
		err = ctx.Err()
	}
}

var statFunc = os.Stat

func FunctionVariable(path string) bool { _, err := statFunc(path); return err == fs.ErrNotExist }

func SwapStat(replacement func(string) (fs.FileInfo, error)) { statFunc = replacement }

type store interface{ Load() error }

func OtherInterface(s store) bool { return os.IsNotExist(s.Load()) }

func WrappedUnknown(s store) bool { return errors.Is(fmt.Errorf("load: %w", s.Load()), fs.ErrNotExist) }

func descend(ctx context.Context, c net.Conn, depth int) error {
	if depth == 0 {
		return ctx.Err()
	}
	if err := read(c); err != nil {
		return err
	}
	return ascend(ctx, c, depth)
}

func ascend(ctx context.Context, c net.Conn, depth int) error { return descend(ctx, c, depth-1) }

func MutualRecursion(ctx context.Context, c net.Conn) bool {
	return ascend(ctx, c, 3) == context.Canceled
}

func stub() error { return nil }

func unsupported() error { return errors.New("not on this platform") }

// A stub says nothing about what the finished function will return.
func Stub() bool { return os.IsNotExist(stub()) }

var errOwn = errors.New("own")

// The rule is about network, OS and context conditions alone.
func OwnSentinel(c net.Conn) bool {
	err := read(c)
	return err == errOwn || err == sql.ErrNoRows || errors.As(err, new(*json.SyntaxError))
}

// One of the alternatives matches, so the condition does its job.
func OldAndNewSpelling(path string) bool {
	err := fmt.Errorf("load: %w", stat(path))
	return errors.Is(err, fs.ErrNotExist)
}
