// Package importer tests errors that arise two and three imports away.
package importer

import (
	"errors"
	"io/fs"
	"net"
	"os"

	"example.com/fixtures/nevermatches/platform"
	"example.com/fixtures/oswithoutnet/job"
	pkgerrors "github.com/pkg/errors"
)

func storedError(j *job.Job) error { return j.Store() }

func Stored(j *job.Job) []func() bool {
	return []func() bool{
		func() bool { return os.IsNotExist(storedError(j)) }, // want
		func() bool { return os.IsNotExist(pkgerrors.Cause(storedError(j))) },
		func() bool { return errors.Is(storedError(j), fs.ErrNotExist) },
	}
}

func Pulled(j *job.Job) bool { _, ok := j.Pull().(net.Error); return ok } // want

func PulledByAs(j *job.Job) bool { return errors.As(j.Pull(), new(net.Error)) }

// The function has another body on another platform.
func Locked(path string) bool { return os.IsNotExist(platform.Lock(path)) }
