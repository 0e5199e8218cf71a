//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A subject is a private copy of the module to be measured.
type subject struct {
	dir       string
	env       []string // for every command that runs in dir
	goVersion string
	packages  int
	lines     int   // of the packages' Go files, tests included
	edit      *edit // nil unless that scenario is wanted
}

// newSubject copies the module below root, and compiles its packages, their
// tests and their dependencies into the build cache at compiled.
func newSubject(ctx context.Context, opts options, root, compiled string) (*subject, error) {
	original, err := filepath.Abs(opts.module)
	if err != nil {
		return nil, err
	}
	if original, err = filepath.EvalSymlinks(original); err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(original, "go.mod")); err != nil {
		return nil, fmt.Errorf("not a module: %w", err)
	}
	copied, err := mirror(original, root)
	if err != nil {
		return nil, err
	}

	// GOWORK=off was meant for this command's module, not for the subject.
	s := &subject{dir: copied, env: []string{"GOWORK=", "GOCACHEPROG="}}
	out, err := goCommand(ctx, s.dir, s.env, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	var goroot string
	s.goVersion, goroot, _ = strings.Cut(strings.TrimSpace(string(out)), "\n")
	if std, err := filepath.EvalSymlinks(filepath.Join(goroot, "src")); err == nil && std == original {
		s.env = append(s.env, "GOROOT="+filepath.Dir(s.dir))
	}

	sources, err := s.list(ctx, opts.patterns)
	if err != nil {
		return nil, err
	}
	if slices.Contains(opts.scenarios, edited) {
		if opts.editFile != "" {
			sources = slices.DeleteFunc(sources, func(src source) bool { return src.name != filepath.Clean(opts.editFile) })
		}
		if s.edit, err = chooseEdit(s.dir, sources); err != nil {
			return nil, err
		}
	}
	compile := slices.Concat([]string{"list", "-export", "-compiled", "-deps", "-test"}, opts.patterns)
	_, err = goCommand(ctx, s.dir, slices.Concat(s.env, []string{"GOCACHE=" + compiled}), compile...)
	return s, err
}

// A source is a Go file of the copy.
type source struct {
	name    string // relative to the module
	content []byte
}

// list counts the packages and lines that patterns match, and returns those of
// their files that are no tests and lie in the copy.
func (s *subject) list(ctx context.Context, patterns []string) ([]source, error) {
	out, err := goCommand(ctx, s.dir, s.env, append([]string{"list", "-json=Dir,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	var sources []source
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); s.packages++ {
		var pkg struct {
			Dir                                          string
			GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		for _, file := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.TestGoFiles, pkg.XTestGoFiles) {
			// A link may lead back to the user's own file, which must not be edited.
			path, err := filepath.EvalSymlinks(filepath.Join(pkg.Dir, file))
			if err != nil {
				return nil, err
			}
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			s.lines += bytes.Count(content, []byte("\n"))
			if name, inCopy := strings.CutPrefix(path, s.dir+"/"); inCopy && !strings.HasSuffix(file, "_test.go") {
				sources = append(sources, source{name, content})
			}
		}
	}
	if s.packages == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	return sources, nil
}
