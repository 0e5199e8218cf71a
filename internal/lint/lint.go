// Package lint analyses packages by running go vet with this binary as its tool,
// which brings the build cache, and memory use bounded by the largest package.
package lint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/gocmd"
	"github.com/errclasslint/errclasslint/internal/rewrite"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

// A Linter analyses one set of packages, as often as it is asked to.
type Linter struct {
	Dir      string   // the absolute working directory
	Patterns []string // none means every module at or below Dir
	Tags     string   // build tags, comma-separated
	Settings []string // the analyzer's flags, but for -unsafe-fixes: all fixes are returned
	Wrapper  string   // the value of -wrapper
	// Progress, if set, is told of each package analysed, dependencies too.
	Progress func(importPath string)

	jobs []*job
}

// A Result is the outcome of analysing every package asked for.
type Result struct {
	Findings []finding.Finding           // sorted, each once
	Files    map[string]rewrite.Analysed // those that fixes edit

	packages map[string]bool   // by Finding.Package
	modules  map[string]string // the directories of the main modules that hold those, by path
}

// Run analyses the packages. It returns an error unless all were analysed.
func (l *Linter) Run(ctx context.Context) (*Result, error) {
	if l.jobs == nil {
		jobs, err := l.plan(ctx)
		if err != nil {
			return nil, err
		}
		l.jobs = jobs
	}
	// The go command leaves its work directory behind when it is interrupted.
	scratch, err := os.MkdirTemp(os.Getenv("GOTMPDIR"), "errclasslint")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	result := &Result{
		Files:    make(map[string]rewrite.Analysed),
		packages: make(map[string]bool),
		modules:  make(map[string]string),
	}
	for _, j := range l.jobs {
		if err := l.vet(ctx, j, scratch, result); err != nil {
			return nil, l.explain(j, err)
		}
		for _, p := range j.packages {
			result.packages[p.ImportPath], result.packages[p.ImportPath+"_test"] = true, true
			if p.Module != nil && p.Module.Main {
				result.modules[p.Module.Path] = p.Module.Dir
			}
		}
	}
	finding.Sort(result.Findings)
	return result, nil
}

// Covers reports whether the result holds every finding of a package:
// it was analysed, or is gone from a module that was.
func (r *Result) Covers(importPath string) bool {
	if r.packages[importPath] {
		return true
	}
	gone := false
	for module, dir := range r.modules {
		for _, path := range []string{importPath, strings.TrimSuffix(importPath, "_test")} {
			if !workspace.Provides(module, path) {
				continue
			}
			entries, _ := os.ReadDir(filepath.Join(dir, strings.TrimPrefix(path, module)))
			if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
				return false
			}
			gone = true
		}
	}
	return gone
}

// Owns reports whether file, with symbolic links followed, is the source of a
// main module that was analysed, and not vendored or in a module nested there.
func (r *Result) Owns(file string) bool {
	file, err := filepath.EvalSymlinks(file)
	if err != nil {
		return false
	}
	root := filepath.Dir(workspace.Enclosing(filepath.Dir(file), "go.mod"))
	if strings.HasPrefix(file, filepath.Join(root, "vendor")+string(filepath.Separator)) {
		return false
	}
	for _, dir := range r.modules {
		if dir, err := filepath.EvalSymlinks(dir); err == nil && dir == root {
			return true
		}
	}
	return false
}

// buildFlags returns the flags that both go list and go vet need.
func (l *Linter) buildFlags() []string {
	if l.Tags == "" {
		return nil // leave those in GOFLAGS in force
	}
	return []string{"-tags=" + l.Tags}
}

// explain turns what a failed go command printed into one message, with each
// complaint once, in a stable order, and paths relative to the working directory.
func (l *Linter) explain(j *job, err error) error {
	failure, ok := errors.AsType[*gocmd.Failure](err)
	if !ok {
		return err
	}
	position := regexp.MustCompile(`^(?:errclasslint: )?(\S.*?\.go)(:\d+(?::\d+)?: )`)
	var complaints []string
	cause := "cannot load the packages"
	for line := range strings.Lines(failure.Error() + "\n") {
		if strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "go: downloading ") {
			continue
		}
		if match := position.FindStringSubmatch(line); match != nil {
			file := match[1]
			if !filepath.IsAbs(file) {
				file = filepath.Join(j.Dir, file)
			}
			line = finding.ShortPath(l.Dir, file) + match[2] + line[len(match[0]):]
			cause = "the code does not compile"
		}
		if last := len(complaints) - 1; last >= 0 && (line[0] == '\t' || line[0] == ' ') {
			complaints[last] += line
		} else {
			complaints = append(complaints, line)
		}
	}
	if strings.Contains(failure.Stderr, "\ngoroutine ") {
		return fmt.Errorf("the analysis crashed, which is a bug:\n%w", failure)
	}
	if j.Dir != l.Dir {
		cause += " in " + finding.ShortPath(l.Dir, j.Dir)
	}
	slices.Sort(complaints)
	return fmt.Errorf("%s:\n%s", cause, strings.TrimSpace(strings.Join(slices.Compact(complaints), "")))
}
