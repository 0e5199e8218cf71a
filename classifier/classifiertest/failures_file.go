package classifiertest

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
)

var fileFailures = []Failure{
	local("file/not-found", classifier.KindNotFound, openMissing),
	local("file/exists", classifier.KindExists, func(t testing.TB) error {
		return errOf(os.OpenFile(newFile(t), os.O_CREATE|os.O_EXCL, 0o600))
	}),
	local("file/not-empty", classifier.KindExists, func(t testing.TB) error {
		return os.Remove(filepath.Dir(newFile(t)))
	}),
	local("file/is-directory", classifier.KindIsDirectory, func(t testing.TB) error {
		return errOf(os.OpenFile(newDir(t), os.O_WRONLY, 0))
	}),
	local("file/closed", classifier.KindClosed, func(t testing.TB) error {
		f := open(t, newFile(t), os.O_RDONLY)
		f.Close()
		return readByte(f)
	}),
	local("file/escapes-root", classifier.KindOther, func(t testing.TB) error {
		root, err := os.OpenRoot(newDir(t))
		setUp(t, err)
		closeLater(t, root)
		return errOf(root.Open(filepath.Join("..", Secret)))
	}),
	local("link/not-found", classifier.KindNotFound, func(t testing.TB) error {
		return os.Rename(newPath(t), newPath(t))
	}),
	local("pipe/broken", classifier.KindBrokenPipe, func(t testing.TB) error {
		r, w := pipe(t)
		r.Close()
		return flood(w)
	}),
	local("exec/not-found", classifier.KindNotFound, func(testing.TB) error {
		return exec.Command("no-such-program-" + Secret).Run()
	}),
	// The same value as http/body-truncated, with nothing wrong on the network.
	other("file/short-read", func(t testing.TB) error {
		return errOf(io.ReadFull(open(t, newFile(t), os.O_RDONLY), make([]byte, len(Secret)+1)))
	}),
}

func openMissing(t testing.TB) error { return errOf(os.Open(newPath(t))) }
