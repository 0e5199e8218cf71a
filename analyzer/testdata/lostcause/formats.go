// Package lostcause turns network failures into errors that no longer hold them, and nearly does.
package lostcause

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/errclasslint/errclasslint/classifier"
	pkgerrors "github.com/pkg/errors"
	"go.uber.org/multierr"
)

var ErrOffline = errors.New("offline")

func dial(addr string) error { _, err := net.Dial("tcp", addr); return err }

func Verbs(addr string, style int) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return fmt.Errorf("dial: %v", err) // want
	case 1:
		return fmt.Errorf("dial: %s", err) // want
	case 2:
		return fmt.Errorf("dial: %q", err) // want
	case 3:
		return fmt.Errorf("dial: %+v", err) // want
	case 4:
		return fmt.Errorf("dial: %s", err.Error()) // want
	case 5:
		return fmt.Errorf("dial %[2]s: %[1]v", err, addr) // want
	case 6:
		return fmt.Errorf("%w: %v", ErrOffline, err) // want
	case 7:
		return fmt.Errorf("100%%w: %.80v", err) // want
	case 8:
		return errors.New(err.Error()) // want
	case 9:
		return errors.New(fmt.Sprintf("dial: %v", err)) // want
	case 10:
		return errors.New(fmt.Sprint("dial: ", err)) // want
	case 11:
		return errors.New(strings.TrimSpace(err.Error())) // want
	case 12:
		return pkgerrors.Errorf("dial: %v", err) // want
	case 13:
		return pkgerrors.Wrap(ErrOffline, err.Error()) // want
	case 14:
		return fmt.Errorf("dial: %w", errors.New(err.Error())) // want
	case 15:
		return fmt.Errorf("dial: " + err.Error()) // want
	case 16:
		return fmt.Errorf(addr+": %v", err) // want
	}
	return nil
}

func Kept(addr string, style int) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return fmt.Errorf("dial: %w", err)
	case 1:
		return fmt.Errorf("%v: %w", ErrOffline, err)
	case 2:
		return fmt.Errorf("%w: %w", ErrOffline, err)
	case 3:
		return fmt.Errorf("%[1]v (%[1]w)", err)
	case 4:
		return fmt.Errorf("%s: %w", err.Error(), err)
	case 5:
		return fmt.Errorf("%*d: %w", 3, style, err)
	case 6:
		return errors.Join(fmt.Errorf("dial: %v", err), err)
	case 7:
		return pkgerrors.Wrapf(err, "dial: %v", err)
	case 8:
		return pkgerrors.WithMessage(err, err.Error())
	case 9:
		return fmt.Errorf(addr+": %w", err)
	case 10:
		return classifier.WrapTransport(err.Error(), err)
	case 11:
		return multierr.Append(errors.New(err.Error()), err)
	}
	return nil
}

func FormatFromCaller(format, addr string) error { return fmt.Errorf(format, dial(addr)) }

const dialFailed = "dial: %v"

func ConstantFormat(addr string) error {
	if err := dial(addr); err != nil {
		return fmt.Errorf(dialFailed, err) // want
	}
	return nil
}

func SentinelInstead(addr string) error {
	if err := dial(addr); err != nil {
		log.Printf("dial: %v", err)
		return ErrOffline
	}
	return nil
}

func NewErrorWithoutText(addr string) error {
	if dial(addr) != nil {
		return fmt.Errorf("cannot reach %s", addr)
	}
	return nil
}

func SummaryInstead(addr string) string { return classifier.Summary(dial(addr)) }

func Logged(addr string) {
	if err := dial(addr); err != nil {
		slog.Error("dial", "err", err.Error())
	}
}

func ErrorOnlyLogged(addr string) {
	if err := dial(addr); err != nil {
		log.Print(fmt.Errorf("dial: %v", err))
	}
}

func ErrorOnlyLoggedAsAttribute(addr string) {
	if err := dial(addr); err != nil {
		slog.Error("failed", slog.Any("err", fmt.Errorf("dial: %v", err)))
	}
}

func logError(err error) { log.Printf("error: %v", err) }

func ErrorOnlyLoggedByHelper(addr string) {
	if err := dial(addr); err != nil {
		logError(fmt.Errorf("dial: %v", err))
	}
}

type logger interface {
	Error(err error, message string)
}

func ErrorOnlyLoggedByInterface(l logger, addr string) {
	if err := dial(addr); err != nil {
		l.Error(fmt.Errorf("dial: %v", err), "failed")
	}
}

func respond(w http.ResponseWriter, err error) { http.Error(w, err.Error(), http.StatusBadGateway) }

func ErrorOnlyInResponse(w http.ResponseWriter, addr string) {
	if err := dial(addr); err != nil {
		respond(w, fmt.Errorf("dial: %v", err))
	}
}

type reply struct{ Error string }

func TextInReply(addr string) (reply, error) {
	if err := dial(addr); err != nil {
		return reply{Error: err.Error()}, nil
	}
	return reply{}, nil
}

func TextBesideError(addr string) (string, error) {
	if err := dial(addr); err != nil {
		return err.Error(), err
	}
	return "", nil
}

func FileError(path string) error {
	if err := os.Remove(path); err != nil {
		return fmt.Errorf("remove: %v", err)
	}
	return nil
}

func ContextError(ctx context.Context) error { return fmt.Errorf("stopped: %v", ctx.Err()) }

func UnknownError(err error) error { return fmt.Errorf("failed: %v", err) }

func MalformedRequest(target string) error {
	if _, err := http.NewRequest("GET", target, nil); err != nil {
		return fmt.Errorf("request: %v", err)
	}
	return nil
}

func MalformedAddress(addr string) error {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return fmt.Errorf("address: %v", err)
	}
	return nil
}

func BodyClose(resp *http.Response) error {
	if err := resp.Body.Close(); err != nil {
		return fmt.Errorf("close: %v", err)
	}
	return nil
}

func NetworkTakenOut(addr, path string) error {
	err := dial(addr)
	if err == nil {
		err = os.Remove(path)
	}
	if errors.As(err, new(*net.OpError)) {
		return err
	}
	return fmt.Errorf("clean up: %v", err)
}

func OnlyCancellation(ctx context.Context, d *net.Dialer, addr string) error {
	_, err := d.DialContext(ctx, "tcp", addr)
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("stopped: %v", err)
	}
	return err
}

// The error is nil here, whatever the message says.
func KnownNil(addr string, ready bool) error {
	err := dial(addr)
	if err != nil {
		return err
	}
	if !ready {
		return fmt.Errorf("not ready: %v", err)
	}
	return nil
}

// A field of the error is quoted, and the error is kept.
func PartQuoted(addr string) error {
	err := dial(addr)
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("%v: %w", op.Err, err)
	}
	return err
}

func InnerCauseKept(target string) error {
	_, err := http.Get(target)
	if u, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%s: %w", u.Op, u.Err)
	}
	return err
}

func TextOfOuterInnerKept(target string) error {
	_, err := http.Get(target)
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v: %w", err, errors.Unwrap(err))
}

func MatchedValueFlattened(addr string) error {
	if op, ok := errors.AsType[*net.OpError](dial(addr)); ok {
		return fmt.Errorf("socket: %v", op) // want
	}
	return nil
}

func InnerFlattened(target string) error {
	_, err := http.Get(target)
	if u, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("request: %v", u.Err) // want
	}
	return nil
}

// The cause was lost before, and is reported there.
func FlattenedAgain(addr string) error { return fmt.Errorf("again: %v", ConstantFormat(addr)) }
