package oswithoutnet

import (
	"context"
	"os"
	"sync"
)

func Closure(addr string) string {
	var err error
	func() { err = dial(addr) }()
	if system(err) { // want
		return "disk"
	}
	return "other"
}

func Goroutine(addr string) string {
	var err error
	var wg sync.WaitGroup
	wg.Go(func() { err = dial(addr) })
	wg.Wait()
	if system(err) { // want
		return "disk"
	}
	return "other"
}

func Once(addr string) string {
	var err error
	var once sync.Once
	once.Do(func() { err = dial(addr) })
	if system(err) { // want
		return "disk"
	}
	return "other"
}

func Deferred(addr string, kind *string) (err error) {
	defer func() {
		if system(err) { // want
			*kind = "disk"
		}
	}()
	return dial(addr)
}

func Select(ctx context.Context, addr string) string {
	done := make(chan error, 1)
	go func() { done <- dial(addr) }()
	select {
	case <-ctx.Done():
		return "canceled"
	case err := <-done:
		if system(err) { // want
			return "disk"
		}
	}
	return "other"
}

func SelectOtherChannel(addr, path string) string {
	remote, local := make(chan error, 1), make(chan error, 1)
	go func() { remote <- dial(addr) }()
	go func() { local <- os.Remove(path) }()
	select {
	case <-remote:
		return "offline"
	case err := <-local:
		if system(err) {
			return "disk"
		}
	}
	return "other"
}

func dialInto(addr string, done chan<- error) { done <- dial(addr) }

func ChannelArgument(addr string) string {
	done := make(chan error)
	go dialInto(addr, done)
	if system(<-done) { // want
		return "disk"
	}
	return "other"
}

func dialLater(addr string) <-chan error {
	done := make(chan error, 1)
	go dialInto(addr, done)
	return done
}

func ChannelResult(addr string) string {
	for err := range dialLater(addr) {
		if system(err) { // want
			return "disk"
		}
	}
	return "other"
}

type attempt struct {
	addr string
	err  error
}

func ChannelOfStructs(addr string) string {
	done := make(chan attempt)
	go func() { done <- attempt{addr, dial(addr)} }()
	if result := <-done; system(result.err) { // want
		return "disk"
	}
	return "other"
}
