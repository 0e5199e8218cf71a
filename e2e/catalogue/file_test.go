//go:build linux

package catalogue

import (
	"io"
	"io/ioutil" //nolint:staticcheck // deprecated, but the catalogue lists it
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const fullDisk = "/dev/full"

// file returns the path of a new file, alone in its directory.
func (t *trial) file() string {
	path := filepath.Join(t.TempDir(), "file")
	t.setUp(os.WriteFile(path, []byte("text"), 0o600))
	return path
}

func (t *trial) open(path string, flag int) *os.File {
	f, err := os.OpenFile(path, flag, 0)
	t.setUp(err)
	t.closeLater(f)
	return f
}

// eachBadPath calls use with paths that lead nowhere, then with a file and a directory that is not empty.
func (t *trial) eachBadPath(use func(path string)) {
	file := t.file()
	dir := filepath.Dir(file)
	for _, path := range []string{dir + "/no/file", file + "/file", dir + "/" + strings.Repeat("x", 300), dir + "/\x00", t.file(), dir} {
		use(path)
	}
}

func onPaths(use func(path string) error) probe {
	return func(t *trial) { t.eachBadPath(func(path string) { t.saw(use(path)) }) }
}

func opening[T any](open func(path string) (T, error)) probe {
	return onPaths(func(path string) error { return errOf(open(path)) })
}

func writingFile(write func(string, []byte, os.FileMode) error) probe {
	return func(t *trial) {
		onPaths(func(path string) error { return write(path, nil, 0o600) })(t)
		t.saw(write(fullDisk, []byte("text"), 0o600))
	}
}

func makingTemp[T any](create func(dir, pattern string) (T, error)) probe {
	return func(t *trial) {
		opening(func(dir string) (T, error) { return create(dir, "") })(t)
		t.saw(errOf(create(t.TempDir(), "a/b")))
	}
}

func linking(link func(from, to string) error) probe {
	return func(t *trial) { onPaths(func(path string) error { return link(t.file(), path) })(t) }
}

func inRoot[T any](use func(*os.Root, string) (T, error)) probe {
	return func(t *trial) {
		root, err := os.OpenRoot(filepath.Dir(t.file()))
		t.setUp(err)
		for _, name := range []string{"no/file", "file/file", "../file", "", "file"} {
			t.saw(errOf(use(root, name)))
		}
		t.setUp(root.Close())
		t.saw(errOf(use(root, "file")))
	}
}

// usingFiles probes a call on files that cannot be read, written or used at all.
func usingFiles(use func(*os.File) error) probe {
	return func(t *trial) {
		closed := t.open(t.file(), os.O_RDWR)
		closed.Close()
		r, w, err := os.Pipe()
		t.setUp(err)
		for _, end := range []*os.File{r, w} {
			t.closeLater(end)
			t.setUp(end.SetDeadline(time.Now()))
		}
		for _, f := range []*os.File{
			closed, nil, r, w, t.open(t.TempDir(), os.O_RDONLY), t.open(fullDisk, os.O_WRONLY),
			t.open(t.file(), os.O_RDONLY), t.open(t.file(), os.O_WRONLY|os.O_APPEND),
		} {
			t.saw(use(f))
		}
	}
}

func running(run func(*exec.Cmd) error) probe {
	return func(t *trial) {
		onPaths(func(path string) error { return run(exec.Command(path)) })(t)
		t.saw(run(exec.Command("no-such-program")))
	}
}

func fileProbes() map[string]probe {
	const create = os.O_CREATE | os.O_EXCL
	data := make([]byte, 100)
	return map[string]probe{
		"os.Open": opening(os.Open), "os.Create": opening(os.Create), "os.OpenRoot": opening(os.OpenRoot),
		"os.Stat": opening(os.Stat), "os.Lstat": opening(os.Lstat), "os.Readlink": opening(os.Readlink),
		"os.ReadDir": opening(os.ReadDir), "io/ioutil.ReadDir": opening(ioutil.ReadDir),
		"os.ReadFile": opening(os.ReadFile), "io/ioutil.ReadFile": opening(ioutil.ReadFile),
		"os.WriteFile": writingFile(os.WriteFile), "io/ioutil.WriteFile": writingFile(ioutil.WriteFile),
		"os.CreateTemp": makingTemp(os.CreateTemp), "io/ioutil.TempFile": makingTemp(ioutil.TempFile),
		"os.MkdirTemp": makingTemp(os.MkdirTemp), "io/ioutil.TempDir": makingTemp(ioutil.TempDir),
		"os.Remove": onPaths(os.Remove), "os.RemoveAll": onPaths(os.RemoveAll),
		"os.Rename": linking(os.Rename), "os.Link": linking(os.Link), "os.Symlink": linking(os.Symlink),

		"os.OpenFile": onPaths(func(path string) error { return errOf(os.OpenFile(path, create, 0o600)) }),
		"os.Mkdir":    onPaths(func(path string) error { return os.Mkdir(path, 0o700) }),
		"os.MkdirAll": onPaths(func(path string) error { return os.MkdirAll(path, 0o700) }),
		"os.Chmod":    onPaths(func(path string) error { return os.Chmod(path, 0o700) }),
		"os.Chown":    onPaths(func(path string) error { return os.Chown(path, -1, -1) }),
		"os.Lchown":   onPaths(func(path string) error { return os.Lchown(path, -1, -1) }),
		"os.Chtimes":  onPaths(func(path string) error { return os.Chtimes(path, time.Now(), time.Now()) }),
		"os.Truncate": onPaths(func(path string) error { return os.Truncate(path, 0) }),
		"os.Chdir": func(t *trial) {
			t.Chdir(t.TempDir()) // which goes back afterwards
			onPaths(os.Chdir)(t)
		},
		"os.Getwd": func(t *trial) {
			dir := t.TempDir()
			t.Chdir(dir)
			t.setUp(os.Remove(dir))
			t.saw(errOf(os.Getwd()))
		},

		"os.Root.Open": inRoot((*os.Root).Open), "os.Root.Create": inRoot((*os.Root).Create),
		"os.Root.Stat": inRoot((*os.Root).Stat), "os.Root.Lstat": inRoot((*os.Root).Lstat),
		"os.Root.OpenFile": inRoot(func(r *os.Root, name string) (*os.File, error) { return r.OpenFile(name, create, 0o600) }),
		"os.Root.Mkdir":    inRoot(func(r *os.Root, name string) (string, error) { return name, r.Mkdir(name, 0o700) }),
		"os.Root.Remove":   inRoot(func(r *os.Root, name string) (string, error) { return name, r.Remove(name) }),

		"os.File.Close":       usingFiles((*os.File).Close),
		"os.File.Sync":        usingFiles((*os.File).Sync),
		"os.File.Stat":        usingFiles(func(f *os.File) error { return errOf(f.Stat()) }),
		"os.File.Seek":        usingFiles(func(f *os.File) error { return errOf(f.Seek(-1, io.SeekStart)) }),
		"os.File.Truncate":    usingFiles(func(f *os.File) error { return f.Truncate(-1) }),
		"os.File.ReadAt":      usingFiles(func(f *os.File) error { return errOf(f.ReadAt(data, 0)) }),
		"os.File.WriteAt":     usingFiles(func(f *os.File) error { return errOf(f.WriteAt(data, 0)) }),
		"os.File.WriteString": usingFiles(func(f *os.File) error { return errOf(f.WriteString("text")) }),

		"os/exec.Cmd.Run": running((*exec.Cmd).Run), "os/exec.Cmd.Start": running((*exec.Cmd).Start),
		"os/exec.Cmd.Output":         running(func(c *exec.Cmd) error { return errOf(c.Output()) }),
		"os/exec.Cmd.CombinedOutput": running(func(c *exec.Cmd) error { return errOf(c.CombinedOutput()) }),
	}
}
