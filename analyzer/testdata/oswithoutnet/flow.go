// Package oswithoutnet sends network failures to classifiers that have only an OS arm.
package oswithoutnet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"net"
	"net/http"
	"os"
	"syscall"

	"github.com/errclasslint/errclasslint/classifier"
	pkgerrors "github.com/pkg/errors"
	"go.uber.org/multierr"
	"golang.org/x/sync/errgroup"
)

func dial(addr string) error { _, err := net.Dial("tcp", addr); return err }

func system(err error) bool { return errors.As(err, new(syscall.Errno)) }

func Direct(addr string) string {
	if _, err := net.Dial("tcp", addr); errors.As(err, new(*os.SyscallError)) { // want
		return "disk"
	}
	return "other"
}

func DirectFile(path string) string {
	if _, err := os.Open(path); system(err) {
		return "disk"
	}
	return "other"
}

func UnknownOrigin(err error) string {
	if system(err) {
		return "disk"
	}
	return "other"
}

func UnknownCallback(work func() error) string {
	if system(work()) {
		return "disk"
	}
	return "other"
}

func UnknownReader(r io.Reader) string {
	if _, err := io.ReadAll(r); system(err) {
		return "disk"
	}
	return "other"
}

func Wrapped(addr string) string {
	if system(fmt.Errorf("sync: %w", dial(addr))) { // want
		return "disk"
	}
	return "other"
}

func Flattened(addr string) string {
	if system(fmt.Errorf("sync: %v", dial(addr))) {
		return "disk"
	}
	return "other"
}

func LibraryWrapped(addr string) string {
	if system(pkgerrors.Wrapf(dial(addr), "sync %s", addr)) { // want
		return "disk"
	}
	return "other"
}

func ClassifierWrapped(addr string) string {
	if system(classifier.WrapTransport("dial", dial(addr))) { // want
		return "disk"
	}
	return "other"
}

func Joined(addr, path string) string {
	if system(errors.Join(os.Remove(path), dial(addr))) { // want
		return "disk"
	}
	return "other"
}

func JoinedSlice(addrs []string) string {
	var errs []error
	for _, addr := range addrs {
		errs = append(errs, dial(addr))
	}
	if system(errors.Join(errs...)) { // want
		return "disk"
	}
	return "other"
}

func Appended(addrs []string) string {
	var all error
	for _, addr := range addrs {
		all = multierr.Append(all, dial(addr))
	}
	if system(all) { // want
		return "disk"
	}
	return "other"
}

func FirstNonNil(addr, path string) string {
	if system(cmp.Or(dial(addr), os.Remove(path))) { // want
		return "disk"
	}
	return "other"
}

func SliceElements(addrs []string) (disk int) {
	errs := make([]error, len(addrs))
	for i, addr := range addrs {
		errs[i] = dial(addr)
	}
	for _, err := range errs {
		if system(err) { // want
			disk++
		}
	}
	return
}

func RetryLoop(addr string) string {
	var last error
	for range 3 {
		if last = dial(addr); last == nil {
			break
		}
	}
	if system(last) { // want
		return "disk"
	}
	return "other"
}

func Overwritten(addr, path string) string {
	err := dial(addr)
	log.Print(err)
	err = os.Remove(path)
	if system(err) {
		return "disk"
	}
	return "other"
}

func ReturnedEarlier(addr, path string) string {
	err := dial(addr)
	if err == nil {
		err = os.Remove(path)
	} else {
		return "offline"
	}
	if system(err) {
		return "disk"
	}
	return "other"
}

func CapturedAndOverwritten(addr, path string) string {
	var err error
	defer func() { log.Print(err) }()
	if err = dial(addr); err != nil {
		return "offline"
	}
	err = os.Remove(path)
	if system(err) {
		return "disk"
	}
	return "other"
}

type outcome struct{ remote, local error }

func both(addr, path string) outcome { return outcome{remote: dial(addr), local: os.Remove(path)} }

func ResultStruct(addr, path string) string {
	if system(both(addr, path).remote) { // want
		return "disk"
	}
	return "other"
}

func ResultStructOtherField(addr, path string) string {
	if system(both(addr, path).local) {
		return "disk"
	}
	return "other"
}

type step struct{ err error }

// Two values of one type: only the other one holds a network failure.
func OtherInstance(addr, path string) string {
	remote, local := step{dial(addr)}, step{os.Remove(path)}
	log.Print(remote.err)
	if system(local.err) {
		return "disk"
	}
	return "other"
}

func pair(addr, path string) (remote, local error) { return dial(addr), os.Remove(path) }

func SecondResult(addr, path string) string {
	if _, err := pair(addr, path); system(err) {
		return "disk"
	}
	return "other"
}

func FirstResult(addr, path string) string {
	if err, _ := pair(addr, path); system(err) { // want
		return "disk"
	}
	return "other"
}

func Group(ctx context.Context, addr string) string {
	g, _ := errgroup.WithContext(ctx)
	g.Go(func() error { return dial(addr) })
	if system(g.Wait()) { // want
		return "disk"
	}
	return "other"
}

func OtherGroup(addr, path string) string {
	var remote, local errgroup.Group
	remote.Go(func() error { return dial(addr) })
	local.Go(func() error { return os.Remove(path) })
	log.Print(remote.Wait())
	if system(local.Wait()) {
		return "disk"
	}
	return "other"
}

func twice[T any](work func() (T, error)) (T, error) {
	if value, err := work(); err == nil {
		return value, nil
	}
	return work()
}

func GenericRetry(addr string) string {
	if _, err := twice(func() (net.Conn, error) { return net.Dial("tcp", addr) }); system(err) { // want
		return "disk"
	}
	return "other"
}

func GenericRetryOfFile(path string) string {
	if _, err := twice(func() (*os.File, error) { return os.Open(path) }); system(err) {
		return "disk"
	}
	return "other"
}

func note(err error) error { return fmt.Errorf("step: %w", err) }

// The shared helper must not mix its callers' errors.
func SharedWrapper(addr, path string) string {
	log.Print(note(dial(addr)))
	if system(note(os.Remove(path))) {
		return "disk"
	}
	return "other"
}

func MethodValue(c *http.Client, target string) string {
	get := c.Get
	if _, err := get(target); system(err) { // want
		return "disk"
	}
	return "other"
}

func attempts(addr string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := range 3 {
			if !yield(i, dial(addr)) {
				return
			}
		}
	}
}

func RangeOverFunc(addr string) string {
	for _, err := range attempts(addr) {
		if system(err) { // want
			return "disk"
		}
	}
	return "other"
}
