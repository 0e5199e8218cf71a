// Package backoff retries functions for other packages.
package backoff

import (
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

func Retry(work func() error) error { return new(Policy).Run(func(int) error { return work() }) }

type Policy struct {
	Tries  int
	Notify func(error)
}

func (p *Policy) Run(work func(attempt int) error) error {
	for attempt := 0; ; attempt++ {
		err := work(attempt)
		if err == nil || attempt >= p.Tries {
			return err
		}
		if p.Notify != nil {
			p.Notify(err)
		}
		time.Sleep(time.Second)
	}
}

func Typed(work func() error) error { return classifier.WrapTransport("retry", Retry(work)) }
