// Package sarif_test reads the command's SARIF with another library than the one that writes it.
package sarif_test

import (
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/haya14busa/go-sarif/sarif"
)

const faulty = `package lib

import (
	"errors"
	"net"
	"os"
)

func Line(err error) string {
	var sysErr *os.SyscallError
	var opErr *net.OpError
	switch {
	case /*😀*/ errors.As(err, &sysErr):
		return "disk \"%s\" ::\n\x1b[2J"
	case errors.As(err, &opErr):
		return "network operation failed"
	}
	return "failed"
}
`

func TestReadBack(t *testing.T) {
	bin := t.TempDir()
	build := exec.Command("go", "build", "-buildvcs=false", "-race=false", "-o", bin, "github.com/errclasslint/errclasslint/cmd/errclasslint")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	tool := filepath.Join(bin, "errclasslint")
	name := "a \"b\" 100%::#?\x1b[2J\n.go"
	if runtime.GOOS == "windows" {
		name = "a 100%#.go"
	}

	run := lint(t, tool, name, faulty, 1)
	if len(run.Results) != 1 {
		t.Fatalf("got %d results, want 1", len(run.Results))
	}
	result := run.Results[0]
	rule := run.Tool.Driver.Rules[*result.RuleIndex]
	if *result.RuleID != "os-before-net" || rule.ID != *result.RuleID || !strings.Contains(*rule.Help.Markdown, "# os-before-net") {
		t.Errorf("the result has rule %s, described as %+v", *result.RuleID, rule)
	}
	if text := *result.Message.Text; !strings.HasPrefix(text, "os-before-net: ") {
		t.Errorf("the message is %q", text)
	}
	location := result.Locations[0].PhysicalLocation
	if uri, err := url.Parse(*location.ArtifactLocation.URI); err != nil || uri.IsAbs() || path.Clean(uri.Path) != name {
		t.Errorf("the URI %q does not name %q: %v", *location.ArtifactLocation.URI, name, err)
	}
	if line, column := *location.Region.StartLine, *location.Region.StartColumn; line != 13 || column != 14 {
		t.Errorf("the result is at %d:%d, want 13:14 in UTF-16 code units", line, column)
	}
	if len(result.RelatedLocations) == 0 || *result.RelatedLocations[0].Message.Text == "" {
		t.Errorf("the trace is %+v", result.RelatedLocations)
	}

	const key = "errclasslint/v1"
	moved := lint(t, tool, "moved.go", "\n\n"+faulty, 1).Results[0]
	if was, is := result.PartialFingerprints[key], moved.PartialFingerprints[key]; was == "" || was != is {
		t.Errorf("moving the code changed the fingerprint from %q to %q", was, is)
	}

	// Code scanning closes alerts on an empty list, and takes a missing one for a failed run.
	if results := lint(t, tool, "clean.go", "package lib\n", 0).Results; results == nil || len(results) > 0 {
		t.Errorf("clean code has the results %#v", results)
	}
}

// lint runs the tool on a new module of one file.
func lint(t *testing.T, tool, name, source string, wantStatus int) sarif.Run {
	t.Helper()
	cmd := exec.Command(tool, "-format=sarif")
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOFLAGS=")
	err := errors.Join(
		os.WriteFile(filepath.Join(cmd.Dir, "go.mod"), []byte("module example.com/m\n\ngo 1.24\n"), 0o666),
		os.WriteFile(filepath.Join(cmd.Dir, name), []byte(source), 0o666),
	)
	if err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != wantStatus {
		t.Fatalf("got %v, want exit status %d\n%s", err, wantStatus, &stderr)
	}
	log, err := sarif.UnmarshalSarif(out)
	if err != nil || log.Version != "2.1.0" || len(log.Runs) != 1 {
		t.Fatalf("not a SARIF 2.1.0 log of one run: %v\n%s", err, out)
	}
	return log.Runs[0]
}
