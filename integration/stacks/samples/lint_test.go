package samples_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	mark    = regexp.MustCompile(`// want ([a-z-]+)$`)
	finding = regexp.MustCompile(`(?m)^\S*?(\w+[/\\]\w+[/\\]\w+\.go):(\d+):\d+: ([a-z]+(?:-[a-z]+)+): `)
)

// libraries holds the -transport pattern for each sample that has an unwrapped package.
var libraries = map[string]string{
	"grpc": "google.golang.org/grpc",
	"pgx":  "github.com/jackc/pgx/v5",
	"s3":   "github.com/aws/aws-sdk-go-v2",
	"sql":  "database/sql",
}

func TestLint(t *testing.T) {
	linter := filepath.Join(t.TempDir(), "errclasslint.exe")
	if out, err := exec.Command("go", "build", "-C", "../../..", "-o", linter, "./cmd/errclasslint").CombinedOutput(); err != nil {
		t.Fatalf("building the linter: %v\n%s", err, out)
	}
	for name, driver := range map[string][]string{"command": {linter}, "vet": {"go", "vet", "-vettool=" + linter}} {
		t.Run(name+"/default", func(t *testing.T) {
			// The twins, and the calls that need no wrapper unless a pattern says so.
			expect(t, lint(t, driver, "./..."), marks(t, "*/faulty/*.go"))
		})
		t.Run(name+"/transport", func(t *testing.T) {
			var patterns, packages []string
			for dir, pattern := range libraries {
				patterns, packages = append(patterns, pattern), append(packages, "./"+dir+"/unwrapped")
			}
			slices.Sort(patterns) // go vet's cache goes by the flags
			expect(t, lint(t, driver, append([]string{"-transport=" + strings.Join(patterns, ",")}, packages...)...), marks(t, "*/unwrapped/*.go"))
		})
	}
}

func expect(t *testing.T, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// lint returns the findings as "file:line rule", sorted.
func lint(t *testing.T, driver []string, args ...string) (findings []string) {
	cmd := exec.CommandContext(t.Context(), driver[0], slices.Concat(driver[1:], args)...)
	out, err := cmd.CombinedOutput()
	t.Logf("%s\n%s", cmd, out)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Errorf("got %v, want the exit status for findings", err)
	}
	for _, m := range finding.FindAllSubmatch(out, -1) {
		findings = append(findings, fmt.Sprintf("%s:%s %s", filepath.ToSlash(string(m[1])), m[2], m[3]))
	}
	slices.Sort(findings)
	return findings
}

// marks returns the findings that the files expect, in the form of lint.
func marks(t *testing.T, pattern string) (findings []string) {
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range bytes.Split(source, []byte("\n")) {
			if m := mark.FindSubmatch(bytes.TrimSpace(line)); m != nil {
				findings = append(findings, fmt.Sprintf("%s:%d %s", filepath.ToSlash(file), i+1, m[1]))
			}
		}
	}
	slices.Sort(findings)
	return findings
}
