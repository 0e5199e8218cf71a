// Package gocmd runs the go command.
package gocmd

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// A Go runs the go command in one directory.
type Go struct {
	Dir string
	Env []string // added to this process's environment
}

// A Failure is a go command that ran and failed.
type Failure struct {
	Stderr string
}

func (f *Failure) Error() string { return strings.TrimSpace(f.Stderr) }

// Run runs the go command, copying its output to stdout.
// When ctx ends, so do the command and the processes that it started.
func (g Go) Run(ctx context.Context, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.Dir
	cmd.Env = append(cmd.Environ(), g.Env...)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	cmd.WaitDelay = 5 * time.Second
	cancelChildrenToo(cmd)

	err := cmd.Run()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("the go command is not on PATH; install Go from https://go.dev/dl")
	case stderr.Len() > 0:
		return &Failure{stderr.String()}
	}
	return fmt.Errorf("go %s: %w", args[0], err)
}

// Settings holds the go command's view of a directory.
type Settings struct {
	Version  string `json:"GOVERSION"` // after any switch of toolchain
	ModFile  string `json:"GOMOD"`     // empty outside a module
	WorkFile string `json:"GOWORK"`    // empty outside a workspace
}

// Settings asks the go command for its settings.
func (g Go) Settings(ctx context.Context) (Settings, error) {
	var out bytes.Buffer
	if err := g.Run(ctx, &out, "env", "-json", "GOVERSION", "GOMOD", "GOWORK"); err != nil {
		return Settings{}, err
	}
	var s Settings
	if err := json.Unmarshal(out.Bytes(), &s); err != nil {
		return Settings{}, fmt.Errorf("reading the output of go env: %w", err)
	}
	if s.ModFile == os.DevNull {
		s.ModFile = ""
	}
	if s.WorkFile == "off" {
		s.WorkFile = ""
	}
	return s, nil
}

// Release returns the "go1.N" of a version such as "go1.26.8 X:jsonv2" or
// "devel go1.27-abcdef", or "" if it has none.
func Release(goVersion string) string {
	for word := range strings.FieldsSeq(goVersion) {
		if release := version.Lang(word); release != "" {
			return release
		}
	}
	return ""
}

// CheckVersion returns an error if the go command is older than the release
// oldest, or newer than the type checker in this binary.
func CheckVersion(goVersion, oldest string) error {
	return checkVersion(goVersion, oldest, runtime.Version())
}

func checkVersion(goVersion, oldest, builtWith string) error {
	release := Release(goVersion)
	switch {
	case release == "":
		return nil // a custom build, which may well work
	case version.Compare(release, oldest) < 0:
		return fmt.Errorf("the go command is %s, which is too old; install %s or later, or set GOTOOLCHAIN=%s.0", goVersion, oldest, oldest)
	case Release(builtWith) != "" && version.Compare(release, Release(builtWith)) > 0:
		return fmt.Errorf("the go command is %s, which is too new for this binary, built with %s; install errclasslint again with %s", goVersion, builtWith, release)
	}
	return nil
}
