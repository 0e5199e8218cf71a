package main

import (
	"bytes"
	"errors"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/errclasslint/errclasslint/internal/gocmd"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"toylint": toyMain, "cacheprog": cacheProgMain})
}

// TestScripts runs every script with the go command that runs the tests.
func TestScripts(t *testing.T) {
	goroot := goEnv(t, "GOROOT")
	binary := build(t, goroot)
	runScripts(t, "testdata/script", goroot, binary)
	runScripts(t, "testdata/toolchain", goroot, binary)
}

// TestToolchains runs the scripts that depend on the go command's release with
// each toolchain in $ERRCLASSLINT_TEST_TOOLCHAINS, such as "go1.25.5,go1.27.3".
func TestToolchains(t *testing.T) {
	toolchains := os.Getenv("ERRCLASSLINT_TEST_TOOLCHAINS")
	if toolchains == "" {
		t.Skip("ERRCLASSLINT_TEST_TOOLCHAINS is not set")
	}
	ourBinary := build(t, goEnv(t, "GOROOT"))
	for toolchain := range strings.SplitSeq(toolchains, ",") {
		t.Run(toolchain, func(t *testing.T) {
			goroot := goEnv(t, "GOROOT", "GOTOOLCHAIN="+toolchain, "GOWORK=off")
			if gocmd.Release(toolchain) < "go1.26" {
				runScripts(t, "testdata/older", goroot, ourBinary)
				return
			}
			runScripts(t, "testdata/toolchain", goroot, build(t, goroot))
			if gocmd.Release(toolchain) > gocmd.Release(runtime.Version()) {
				runScripts(t, "testdata/newer", goroot, ourBinary)
			}
		})
	}
}

func goEnv(t *testing.T, name string, env ...string) string {
	cmd := exec.Command("go", "env", name)
	cmd.Dir, cmd.Env, cmd.Stderr = t.TempDir(), append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// build returns the path of the real command. With no version stamp it stays the
// same from commit to commit, and so does its analysis of std in the build cache.
// The race detector would make that analysis ten times slower; the toy has it.
func build(t *testing.T, goroot string) string {
	dir := t.TempDir()
	cmd := exec.Command(filepath.Join(goroot, "bin", "go"), "build", "-buildvcs=false", "-race=false", "-o", dir, ".")
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=local", "GOROOT="+goroot)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	binary, err := exec.LookPath(filepath.Join(dir, "errclasslint"))
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// runScripts gives the scripts in dir the command as errclasslint and $TOOL,
// the toy as toylint and $TOY, and the files in testdata/shared under $SHARED.
func runScripts(t *testing.T, dir, goroot, binary string) {
	toy, err := exec.LookPath("toylint")
	if err != nil {
		t.Fatal(err)
	}
	shared, err := filepath.Abs("testdata/shared")
	if err != nil {
		t.Fatal(err)
	}
	path := []string{filepath.Dir(binary), filepath.Join(goroot, "bin"), os.Getenv("PATH")}
	vars := []string{
		"PATH=" + strings.Join(path, string(filepath.ListSeparator)),
		"TOOL=" + binary, "TOY=" + toy, "SHARED=" + shared,
		"GOCACHE=" + goEnv(t, "GOCACHE"), "GOMODCACHE=" + goEnv(t, "GOMODCACHE"),
		"GOPROXY=off", "GOTOOLCHAIN=local",
		"GORACE=atexit_sleep_ms=0", // the toy starts once for each package
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "cgo" {
				return false, errors.New("unknown condition " + name)
			}
			return goEnv(t, "CGO_ENABLED") == "1", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "evict": evict, "windowsfile": windowsFile, "mode": mode, "listening": listening,
		},
	})
}

// exits STATUS COMMAND ARG... runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// evict DIR TEXT removes the files below DIR that hold TEXT. There must be one.
func evict(ts *testscript.TestScript, _ bool, args []string) {
	removed := false
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(ts.ReadFile(name), args[1]) {
			return err
		}
		removed = true
		return os.Remove(name)
	}))
	if !removed {
		ts.Fatalf("no file holds %q", args[1])
	}
}

// windowsfile FILE... gives files a byte order mark and CRLF line ends.
func windowsFile(ts *testscript.TestScript, _ bool, args []string) {
	for _, name := range args {
		content := bytes.ReplaceAll([]byte("\ufeff"+ts.ReadFile(name)), []byte("\n"), []byte("\r\n"))
		ts.Check(os.WriteFile(ts.MkAbs(name), content, 0o666))
	}
}

// mode FILE MODE checks a file's mode, as ls prints it.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Lstat(ts.MkAbs(args[0]))
	ts.Check(err)
	if !strings.HasPrefix(info.Mode().String(), args[1]) {
		ts.Fatalf("%s has mode %s, want %s", args[0], info.Mode(), args[1])
	}
}

// [!] listening FILE waits until the toy that wrote its address to FILE is running, or is not.
func listening(ts *testscript.TestScript, not bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		address, _ := os.ReadFile(ts.MkAbs(args[0]))
		conn, err := net.Dial("tcp", string(address))
		if err == nil {
			conn.Close()
		}
		if (err != nil) == not {
			return
		}
	}
	ts.Fatalf("timed out")
}
