package netmatcheslocal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
	"golang.org/x/sync/errgroup"
)

func Open(path string) string {
	if _, err := os.Open(path); anyNet(err) { // want
		return "network"
	}
	return "other"
}

func Getwd() string {
	_, err := os.Getwd()
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	if anyNet(err) { // want
		return "network"
	}
	return "other"
}

func Process(cmd *exec.Cmd) string {
	if anyNet(cmd.Run()) { // want
		return "network"
	}
	return "other"
}

func FileWrite(f *os.File) string {
	if _, err := f.Write(nil); anyNet(err) { // want
		return "network"
	}
	return "other"
}

func Download(f *os.File, resp *http.Response) string {
	if _, err := io.Copy(f, resp.Body); anyNet(err) { // want
		return "network"
	}
	return "other"
}

// The full disk lies beneath a *net.OpError, so it is no witness.
func CopyFromSocket(f *os.File, c *net.TCPConn) string {
	if _, err := io.Copy(f, c); anyNet(err) {
		return "network"
	}
	return "other"
}

func Upload(f *os.File, target string) string {
	if _, err := http.Post(target, "text/plain", f); anyNet(err) {
		return "network"
	}
	return "other"
}

func Dial(addr string) string {
	if _, err := net.Dial("unix", addr); anyNet(err) {
		return "network"
	}
	return "other"
}

func DialWithDeadFileArm(addr string) string {
	_, err := net.Dial("tcp", addr)
	if anyNet(err) {
		return "network"
	}
	if errors.As(err, new(syscall.Errno)) {
		return "disk"
	}
	return "other"
}

func push(path, target string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("read: %w", err)
	}
	_, err = http.Post(target, "text/plain", bytes.NewReader(data))
	return err
}

func pushFlat(path, target string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("read: %v", err)
	}
	_, err = http.Post(target, "text/plain", bytes.NewReader(data))
	return err
}

func RetryLoop(path, target string) error {
	for {
		err := push(path, target)
		if !anyNet(err) { // want
			return err
		}
		time.Sleep(time.Second)
	}
}

func Flattened(path, target string) string {
	if anyNet(pushFlat(path, target)) {
		return "network"
	}
	return "other"
}

func FileArmFirst(path, target string) string {
	err := push(path, target)
	if errors.As(err, new(*fs.PathError)) {
		return "file"
	}
	if anyNet(err) {
		return "network"
	}
	return "other"
}

func IsLocalFirst(path, target string) string {
	err := push(path, target)
	if classifier.IsLocal(err) {
		return "file"
	}
	if anyNet(err) {
		return "network"
	}
	return "other"
}

func NotExistFirst(path, target string) string {
	err := push(path, target)
	if errors.Is(err, fs.ErrNotExist) {
		return "file"
	}
	if anyNet(err) { // want
		return "network"
	}
	return "other"
}

func Timeout(path, target string) string {
	if n, ok := errors.AsType[net.Error](push(path, target)); ok && n.Timeout() {
		return "network"
	}
	return "other"
}

func timedOut(err error) bool {
	var n net.Error
	if errors.As(err, &n) {
		return n.Timeout()
	}
	return false
}

func TimeoutReturned(path, target string) string {
	if timedOut(push(path, target)) {
		return "network"
	}
	return "other"
}

func TimeoutStored(path, target string) (retry bool) {
	var n net.Error
	if errors.As(push(path, target), &n) {
		retry = n.Timeout()
	}
	return retry
}

func TimeoutLogged(path, target string) {
	var n net.Error
	err := push(path, target)
	slog.Error("push failed", "timeout", errors.As(err, &n) && n.Timeout())
}

func shouldRetry(err error) bool { return errors.As(err, new(net.Error)) }

func NamedPredicate(path, target string) string {
	if shouldRetry(push(path, target)) { // want
		return "retry"
	}
	return "give up"
}

func InGroup(path, target string) string {
	var g errgroup.Group
	g.Go(func() error { return push(path, target) })
	if anyNet(g.Wait()) { // want
		return "network"
	}
	return "other"
}

func ErrnoReadsAsNetwork(path, target string) string {
	if errors.As(push(path, target), new(syscall.Errno)) { // want
		return "connection lost"
	}
	return "other"
}

func ErrnoReadsAsNothing(path, target string) string {
	if errors.As(push(path, target), new(syscall.Errno)) {
		return "system"
	}
	return "other"
}

func ErrnoNarrowed(path, target string) string {
	if errno, ok := errors.AsType[syscall.Errno](push(path, target)); ok && errno == syscall.ECONNRESET {
		return "connection lost"
	}
	return "other"
}

func ErrnoTemporary(path, target string) string {
	if errno, ok := errors.AsType[syscall.Errno](push(path, target)); ok && errno.Temporary() {
		return "retry"
	}
	return "other"
}

func ErrnoDoNotRetry(path, target string) string {
	if errors.As(push(path, target), new(syscall.Errno)) {
		return "do not retry"
	}
	return "other"
}

type verdict struct{ Retry bool }

// The arm names Retry only to turn it off.
func ErrnoRetryFalse(path string) verdict {
	v := verdict{Retry: true}
	if errors.As(os.Remove(path), new(syscall.Errno)) {
		v.Retry = false
	}
	return v
}

// os.ReadFile's errors hold no *os.SyscallError.
func SyscallErrorReadsAsNetwork(path, target string) string {
	if errors.As(push(path, target), new(*os.SyscallError)) {
		return "connection lost"
	}
	return "other"
}

func Parse(raw string) string {
	if _, err := url.Parse(raw); errors.As(err, new(*url.Error)) { // want
		return "network"
	}
	return "other"
}

func ParseRequestURI(raw string) string {
	_, err := url.ParseRequestURI(raw)
	if _, ok := err.(*url.Error); ok { // want
		return "connection failed"
	}
	return "other"
}

func ParseReadsAsNothing(raw string) string {
	if _, err := url.Parse(raw); errors.As(err, new(*url.Error)) {
		return "bad address"
	}
	return "other"
}

func ParseExcluded(raw string) string {
	_, err := url.Parse(raw)
	if u, ok := errors.AsType[*url.Error](err); ok && u.Op != "parse" {
		return "network"
	}
	return "other"
}

// Only a direct url.Parse counts: every request could have a malformed URL.
func ParseInsideGet(raw string) string {
	if _, err := http.Get(raw); errors.As(err, new(*url.Error)) {
		return "network"
	}
	return "other"
}

func ParseInsideNewRequest(raw string) string {
	req, err := http.NewRequest("GET", raw, nil)
	if err == nil {
		_, err = http.DefaultClient.Do(req)
	}
	if errors.As(err, new(*url.Error)) {
		return "network"
	}
	return "other"
}

func UnrelatedErrorTested(path string, c net.Conn) string {
	if _, err := os.Stat(path); err != nil {
		return "file"
	}
	if _, err := c.Read(nil); anyNet(err) {
		return "network"
	}
	return "other"
}

func TimeoutBySwitch(path, target string) string {
	var n net.Error
	if errors.As(push(path, target), &n) {
		switch {
		case n.Timeout():
			return "network timeout"
		case n.Temporary():
			return "retry"
		}
	}
	return "other"
}

func TimeoutNegated(path, target string) error {
	for {
		err := push(path, target)
		var n net.Error
		if !errors.As(err, &n) || !n.Timeout() {
			return err
		}
		log.Print("retrying")
	}
}

func TimeoutByOSPredicate(path, target string) string {
	if err := push(path, target); anyNet(err) && os.IsTimeout(err) {
		return "network"
	}
	return "other"
}

func TimeoutAsRetryField(path, target string) verdict {
	var n net.Error
	if errors.As(push(path, target), &n) {
		return verdict{Retry: n.Timeout()}
	}
	return verdict{}
}

func TimeoutThroughHelper(path, target string) string {
	if n, ok := errors.AsType[net.Error](push(path, target)); ok && slow(n) {
		return "network"
	}
	return "other"
}

func slow(n net.Error) bool { return n.Timeout() }
