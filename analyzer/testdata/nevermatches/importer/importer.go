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

func Stored(j *job.Job) []bool {
	err := j.Store()
	return []bool{
		os.IsNotExist(err), // want
		os.IsNotExist(pkgerrors.Cause(err)),
		errors.Is(err, fs.ErrNotExist),
	}
}

func Pulled(j *job.Job) bool { _, ok := j.Pull().(net.Error); return ok } // want

func PulledByAs(j *job.Job) bool { return errors.As(j.Pull(), new(net.Error)) }

// The function has another body on another platform.
func Locked(path string) bool { return os.IsNotExist(platform.Lock(path)) }
