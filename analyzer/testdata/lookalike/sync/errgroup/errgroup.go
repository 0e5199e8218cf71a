// Package errgroup stands in for the library that runs functions and keeps the first error.
package errgroup

import (
	"context"
	"sync"
)

type Group struct {
	running sync.WaitGroup
	first   sync.Once
	err     error
	cancel  func(error)
}

func WithContext(ctx context.Context) (*Group, context.Context) {
	ctx, cancel := context.WithCancelCause(ctx)
	return &Group{cancel: cancel}, ctx
}

func (g *Group) Go(task func() error) {
	g.running.Add(1)
	go func() {
		defer g.running.Done()
		if err := task(); err != nil {
			g.first.Do(func() {
				g.err = err
				if g.cancel != nil {
					g.cancel(err)
				}
			})
		}
	}()
}

func (g *Group) Wait() error { g.running.Wait(); return g.err }
