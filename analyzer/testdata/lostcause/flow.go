package lostcause

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"

	"example.com/fixtures/lostcause/errs"
	"example.com/fixtures/oswithoutnet/job"
	"golang.org/x/sync/errgroup"
)

func Deferred(addr string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("sync: %v", err) // want
		}
	}()
	return dial(addr)
}

func DeferredKept(addr string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("sync: %w", err)
		}
	}()
	return dial(addr)
}

func TextInVariable(addr string) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	message := "dial: " + err.Error()
	log.Print(message)
	return errors.New(message) // want
}

func TextsJoined(addrs []string) error {
	var texts []string
	for _, addr := range addrs {
		if err := dial(addr); err != nil {
			texts = append(texts, err.Error())
		}
	}
	return errors.New(strings.Join(texts, "; ")) // want
}

func SliceFormatted(addrs []string) error {
	var all []error
	for _, addr := range addrs {
		all = append(all, dial(addr))
	}
	return fmt.Errorf("all failed: %v", all) // want
}

func SliceJoined(addrs []string) error {
	var all []error
	for _, addr := range addrs {
		all = append(all, dial(addr))
	}
	return fmt.Errorf("all failed: %w", errors.Join(all...))
}

func LastAttempt(addr string) error {
	var last error
	for range 3 {
		if last = dial(addr); last == nil {
			return nil
		}
	}
	return fmt.Errorf("gave up: %v", last) // want
}

func SentOnChannel(addr string) error {
	done := make(chan error, 1)
	go func() {
		if err := dial(addr); err != nil {
			done <- fmt.Errorf("dial: %v", err) // want
		}
		close(done)
	}()
	return <-done
}

func InGroup(addr string) error {
	var g errgroup.Group
	g.Go(func() error {
		if err := dial(addr); err != nil {
			return fmt.Errorf("dial: %v", err) // want
		}
		return nil
	})
	return g.Wait()
}

func AfterGroup(addr string) error {
	var g errgroup.Group
	g.Go(func() error { return dial(addr) })
	if err := g.Wait(); err != nil {
		return fmt.Errorf("sync: %v", err) // want
	}
	return nil
}

type Worker struct{ err error }

func (w *Worker) Stored(addr string) {
	if err := dial(addr); err != nil {
		w.err = fmt.Errorf("dial: %v", err) // want
	}
}

func (w *Worker) Err() error { return w.err }

func Listen(addr string) error {
	if _, err := net.Listen("tcp", addr); err != nil {
		return fmt.Errorf("listen: %v", err) // want
	}
	return nil
}

func Lookup(host string) error {
	if _, err := net.LookupIP(host); err != nil {
		return fmt.Errorf("lookup: %v", err) // want
	}
	return nil
}

func Decoded(resp *http.Response, into any) error {
	if err := json.NewDecoder(resp.Body).Decode(into); err != nil {
		return fmt.Errorf("decode: %v", err) // want
	}
	return nil
}

func DecodedFromMemory(resp *http.Response, into any) error {
	data, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if err = json.NewDecoder(bytes.NewReader(data)).Decode(into); err != nil {
		return fmt.Errorf("decode: %v", err)
	}
	return nil
}

func OtherPackage(j *job.Job) error {
	if err := j.Pull(); err != nil {
		return fmt.Errorf("job: %v", err) // want
	}
	return nil
}

func OtherPackageFile(j *job.Job) error {
	if err := j.Store(); err != nil {
		return fmt.Errorf("job: %v", err)
	}
	return nil
}

func flatten(err error) error { return fmt.Errorf("failed: %v", err) } // want

func ThroughOwnHelper(addr string) error {
	if err := dial(addr); err != nil {
		return flatten(err)
	}
	return nil
}

func Helpers(addr string, style int) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	switch style {
	case 0:
		return errs.Flatten(err) // want
	case 1:
		return errs.Errorf("dial: %v", err) // want
	case 2:
		return errs.Errorf("dial: %w", err)
	case 3:
		return errs.Prefixed("dial: %w", err)
	case 4:
		return errs.KeepLast("dial: %v", err)
	case 5:
		return errs.Upgraded("dial: %v", err)
	case 6:
		return errs.Wrapf(err, "dial: %v", err)
	case 7:
		return errs.Logged(err)
	}
	return nil
}
