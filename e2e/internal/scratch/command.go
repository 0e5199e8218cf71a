package scratch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// These are kill switches for a run that is out of control, not goals.
const (
	timeCap   = 4 * time.Minute
	memoryCap = 4 << 30 // bytes, for each process
)

var binaryDir string

// Main runs the tests, and then removes the binary that they built.
// A package that lints calls it from TestMain.
func Main(m *testing.M) {
	defer func() { _ = os.RemoveAll(binaryDir) }()
	m.Run()
}

var binary = sync.OnceValues(func() (path string, err error) {
	if binaryDir, err = os.MkdirTemp("", "errclasslint"); err != nil {
		return "", err
	}
	build := exec.Command("go", "build", "-o", binaryDir, "./cmd/errclasslint")
	build.Dir, build.Env = checkout, Environ()
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building errclasslint: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(binaryDir, "errclasslint"))
})

// Environ returns the environment for a go command in a [Module]. It drops
// -race, whose shadow memory would not fit under the cap.
func Environ() []string {
	env := append(os.Environ(), "GOWORK=off")
	if flags := strings.Fields(os.Getenv("GOFLAGS")); slices.Contains(flags, "-race") {
		env = append(env, "GOFLAGS="+strings.Join(append(flags, "-race=false"), " "))
	}
	return env
}

// Go runs the go command, which must succeed.
func (m Module) Go(t testing.TB, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = m.Dir, Environ()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

// Errclasslint runs the binary under the caps, and returns its standard output.
// Any exit status but 0 and 1 ends the test.
func (m Module) Errclasslint(t testing.TB, args ...string) []byte {
	t.Helper()
	path, err := binary()
	if err != nil {
		t.Fatal(err)
	}
	argv := append([]string{path}, args...)
	if runtime.GOOS == "linux" {
		// The limit on data leaves out the address space that Go only reserves.
		// Setting it fails only if a stricter one is in force.
		argv = append([]string{"sh", "-c", `ulimit -d "$0"; exec "$@"`, strconv.Itoa(memoryCap >> 10)}, argv...)
	}

	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = m.Dir, Environ(), &stderr
	// On an interrupt the command stops its own children.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	stdout, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == 1 {
		return stdout
	}
	t.Fatalf("errclasslint %s: %v\n%.4000s", strings.Join(args, " "), errors.Join(err, ctx.Err()), &stderr)
	return nil
}
