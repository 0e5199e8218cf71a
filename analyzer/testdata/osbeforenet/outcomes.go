package osbeforenet

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"time"
)

type Kind int

const (
	KindOther Kind = iota
	KindDisk
	KindNetwork
	KindConnection
)

var (
	ErrStorage    = errors.New("storage")
	ErrOffline    = errors.New("offline")
	ErrConnection = errors.New("broken")
)

func system(err error) bool { return errors.As(err, new(syscall.Errno)) }

func socket(err error) bool { return errors.As(err, new(*net.OpError)) }

func Enum(err error) Kind {
	switch {
	case system(err): // want
		return KindDisk
	case socket(err):
		return KindNetwork
	}
	return KindOther
}

func EnumReadsAsNetwork(err error) Kind {
	switch {
	case system(err):
		return KindConnection
	case socket(err):
		return KindNetwork
	}
	return KindOther
}

func Sentinel(err error) error {
	switch {
	case system(err): // want
		return ErrStorage
	case socket(err):
		return ErrOffline
	}
	return err
}

func SentinelReadsAsNetwork(err error) error {
	switch {
	case system(err):
		return ErrConnection
	case socket(err):
		return ErrOffline
	}
	return err
}

func WrappedSentinel(err error) error {
	switch {
	case system(err): // want
		return fmt.Errorf("%w: %w", ErrStorage, err)
	case socket(err):
		return fmt.Errorf("%w: %w", ErrOffline, err)
	}
	return err
}

func Status(w http.ResponseWriter, err error) {
	switch {
	case system(err): // want
		w.WriteHeader(http.StatusInternalServerError)
	case socket(err):
		w.WriteHeader(http.StatusBadGateway)
	}
}

func Response(w http.ResponseWriter, err error) {
	switch {
	case system(err): // want
		http.Error(w, "storage failed", 507)
	case socket(err):
		http.Error(w, "upstream failed", 502)
	}
}

func SameResponse(w http.ResponseWriter, err error) {
	switch {
	case system(err):
		http.Error(w, "unavailable", 503)
	case socket(err):
		http.Error(w, "unavailable", 503)
	default:
		http.Error(w, "bad request", 400)
	}
}

func ExitCode(err error) {
	if system(err) { // want
		os.Exit(74)
	}
	if socket(err) {
		os.Exit(69)
	}
	os.Exit(1)
}

func Fatal(err error) {
	if system(err) { // want
		log.Fatalf("disk: %v", err)
	}
	if socket(err) {
		log.Fatalf("network: %v", err)
	}
}

func Panics(err error) {
	if system(err) { // want
		panic("disk")
	}
	if socket(err) {
		log.Print("network")
	}
}

func LogLevel(logger *slog.Logger, err error) {
	switch {
	case system(err): // want
		logger.Error("sync failed", "err", err)
	case socket(err):
		logger.Warn("sync failed", "err", err)
	}
}

func Sends(err error, kinds chan<- Kind) {
	if system(err) { // want
		kinds <- KindDisk
	} else if socket(err) {
		kinds <- KindNetwork
	}
}

func Counts(err error, disk, network *atomic.Int64) {
	if system(err) { // want
		disk.Add(1)
	} else if socket(err) {
		network.Add(1)
	}
}

type Report struct {
	Kind  Kind
	Retry bool
	Err   error
}

func Literal(err error) Report {
	if system(err) { // want
		return Report{Kind: KindDisk, Err: err}
	}
	if socket(err) {
		return Report{Kind: KindNetwork, Retry: true, Err: err}
	}
	return Report{Err: err}
}

func SameLiteral(err error) *Report {
	if system(err) {
		return &Report{Retry: true, Err: err}
	}
	if socket(err) {
		return &Report{Retry: true, Err: err}
	}
	return &Report{Err: err}
}

func (r *Report) Fill() {
	switch {
	case system(r.Err): // want
		r.Kind = KindDisk
	case socket(r.Err):
		r.Kind = KindNetwork
	}
}

func (r Report) Label() string {
	switch {
	case system(r.Err): // want
		return "disk"
	case socket(r.Err):
		return "network"
	}
	return "other"
}

func Retryable(err error) bool {
	if system(err) { // want
		return false
	}
	return socket(err)
}

func RetryLoop(work func() error) error {
	for {
		err := work()
		if system(err) { // want
			return fmt.Errorf("local failure: %w", err)
		}
		if socket(err) {
			time.Sleep(time.Second)
			continue
		}
		return err
	}
}

func Deferred(work func() error, report *Report) (err error) {
	defer func() {
		if system(err) { // want
			report.Kind = KindDisk
		} else if socket(err) {
			report.Kind = KindNetwork
		}
	}()
	return work()
}

// Only a file error can get here, so the order does no harm.
func OnlyFileErrors(path string) string {
	err := os.Remove(path)
	if system(err) {
		return "disk"
	}
	if socket(err) {
		return "network"
	}
	return "other"
}
