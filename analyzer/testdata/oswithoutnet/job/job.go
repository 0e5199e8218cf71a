// Package job passes on the errors of package wire.
package job

import (
	"fmt"

	"example.com/fixtures/oswithoutnet/wire"
)

type Job struct {
	Name string
	Err  error
}

func (j *Job) Pull() error {
	if err := wire.Fetch(j.Name); err != nil {
		return fmt.Errorf("pull: %w", err)
	}
	return nil
}

func (j *Job) Store() error { return wire.Save(j.Name) }

func Start(name string) *Job { return &Job{Name: name, Err: wire.Fetch(name)} }
