package lostcause

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
)

// The flattened error goes nowhere but to people.

func Fatal(addr string) {
	if err := dial(addr); err != nil {
		log.Fatal(fmt.Errorf("dial: %v", err))
	}
}

func Printed(addr string) {
	if err := dial(addr); err != nil {
		err = fmt.Errorf("dial: %v", err)
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TextAgain(addr string) string {
	if err := dial(addr); err != nil {
		return fmt.Errorf("dial: %v", err).Error()
	}
	return ""
}

type problem struct{ Detail string }

func (p *problem) Error() string { return p.Detail }

func Encoded(w http.ResponseWriter, addr string) {
	if err := dial(addr); err != nil {
		json.NewEncoder(w).Encode(&problem{err.Error()})
	}
}

func Marshalled(addr string) ([]byte, error) {
	if err := dial(addr); err != nil {
		return json.Marshal(problem{err.Error()})
	}
	return nil, nil
}

func LoggedOnExit(addr string) {
	var err error
	defer func() { log.Print(err) }()
	if err = dial(addr); err != nil {
		err = fmt.Errorf("dial: %v", err)
	}
}

func LoggedAndOriginalReturned(l logger, addr string) error {
	err := dial(addr)
	if err != nil {
		l.Error(errors.New(err.Error()), "failed")
	}
	return err
}

func ShownAndOriginalReturned(w *Worker, addr string) error {
	err := dial(addr)
	if err != nil {
		respond(nil, &problem{err.Error()})
	}
	w.err = err
	return err
}

func TextOnlyCompared(addr string) error {
	if err := dial(addr); err != nil && strings.Contains(err.Error(), "refused") {
		return errors.New("the daemon is not running")
	}
	return nil
}

func OnlyTheTypeNamed(addr string) error {
	if err := dial(addr); err != nil {
		return fmt.Errorf("unexpected %T", err)
	}
	return nil
}

func OnlyTheAddressNamed(addr string) error {
	if dns, ok := errors.AsType[*net.DNSError](dial(addr)); ok {
		return fmt.Errorf("no such host as %s", dns.Name)
	}
	return nil
}

func OnlyAnAnswerNamed(addr string) error {
	if err := dial(addr); err != nil {
		return fmt.Errorf("failed (timeout: %v)", os.IsTimeout(err))
	}
	return nil
}

func OnlyTheCountNamed(addrs []string) error {
	var all []error
	for _, addr := range addrs {
		all = append(all, dial(addr))
	}
	return fmt.Errorf("%v dials: %w", len(all), errors.Join(all...))
}

func ResponseNamed(target string) error {
	resp, err := http.Get(target)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	return fmt.Errorf("%v: %s", resp.Status, body)
}

func KeptAfterwards(addr string) error {
	err := dial(addr)
	if err == nil {
		return nil
	}
	flat := fmt.Errorf("dial: %v", err)
	return &unwrapsBoth{flat, err}
}

func KeptOnExit(addr string) (err error) {
	cause := dial(addr)
	if cause == nil {
		return nil
	}
	defer func() { err = errors.Join(err, cause) }()
	return fmt.Errorf("dial: %v", cause)
}

func KeptByUnknownHelper(addr string, wrap func(text string, cause error) error) error {
	if err := dial(addr); err != nil {
		return wrap(err.Error(), err)
	}
	return nil
}

func KeptByUnknownJoiner(addr string, join func(...error) error) error {
	if err := dial(addr); err != nil {
		return join(errors.New(err.Error()), err)
	}
	return nil
}

func KeptInSecondResult(addr string) (shown, cause error) {
	if err := dial(addr); err != nil {
		return errors.New(err.Error()), err
	}
	return nil, nil
}
