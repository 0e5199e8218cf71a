package lint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/errclasslint/errclasslint/internal/gocmd"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

// oldestGo is the first release whose go vet -json prints to standard output and caches it.
const oldestGo = "go1.26"

// A job is one run of go vet: some patterns within one module or workspace.
type job struct {
	gocmd.Go
	workspace workspace.Workspace
	patterns  []string
	packages  []listedPackage
}

// A listedPackage is what go list says of a package.
type listedPackage struct {
	ImportPath   string
	Dir          string
	Match        []string
	GoFiles      []string
	CgoFiles     []string
	TestGoFiles  []string
	XTestGoFiles []string
	Module       *listedModule
}

type listedModule struct {
	Path, Dir string
	Main      bool
}

// plan returns the jobs that cover the packages asked for.
func (l *Linter) plan(ctx context.Context) ([]*job, error) {
	if len(l.Patterns) == 0 {
		return l.planModules(ctx)
	}
	j, _, err := newJob(ctx, l.Dir)
	if err != nil {
		return nil, err
	}
	j.patterns = l.Patterns
	if err := l.list(ctx, j); err != nil {
		// Outside a module only std and single files can be linted.
		if _, failed := errors.AsType[*gocmd.Failure](err); failed && !inModule(l.Dir) && len(j.workspace.Main) == 0 {
			return nil, fmt.Errorf("no go.mod in %s or above it; with no arguments, the modules below it are linted", l.Dir)
		}
		return nil, err
	}
	return []*job{j}, l.checkMatches(ctx, j)
}

// checkMatches returns an error if one of the patterns matches no package. The go command only warns.
func (l *Linter) checkMatches(ctx context.Context, j *job) error {
	for _, pattern := range j.patterns {
		if slices.ContainsFunc(j.packages, func(p listedPackage) bool { return slices.Contains(p.Match, pattern) }) {
			continue
		}
		// Match may spell the pattern in another way, so ask about it alone.
		alone := &job{Go: j.Go, patterns: []string{pattern}}
		if err := l.list(ctx, alone); err != nil {
			return err
		}
		if len(alone.packages) == 0 {
			return fmt.Errorf("the pattern %q matches no packages", pattern)
		}
	}
	return nil
}

// planModules covers every module at or below the directory, and the part of an enclosing module that is.
func (l *Linter) planModules(ctx context.Context) ([]*job, error) {
	dirs, err := workspace.ModulesBelow(l.Dir)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(dirs, l.Dir) && inModule(l.Dir) {
		dirs = slices.Insert(dirs, 0, l.Dir)
	}
	if len(dirs) == 0 {
		return nil, fmt.Errorf("no go.mod in %s, above it or below it", l.Dir)
	}

	var jobs []*job
	byWorkFile := make(map[string]*job)
	for _, dir := range dirs {
		j, settings, err := newJob(ctx, dir)
		if err != nil {
			return nil, err
		}
		if settings.WorkFile != "" && !j.workspace.HasMain(filepath.Dir(settings.ModFile)) {
			// The go command refuses a module that the go.work above it does not use.
			if j, settings, err = newJob(ctx, dir, "GOWORK=off"); err != nil {
				return nil, err
			}
		}
		if shared := byWorkFile[settings.WorkFile]; shared != nil {
			shared.patterns = append(shared.patterns, filepath.Join(dir, "..."))
			continue
		}
		if settings.WorkFile != "" {
			byWorkFile[settings.WorkFile] = j
		}
		j.patterns = []string{"./..."}
		jobs = append(jobs, j)
	}

	for _, j := range jobs {
		if err := l.list(ctx, j); err != nil {
			return nil, l.explain(j, err)
		}
	}
	// A module may well have no packages: one that only pins tools, say.
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return len(j.packages) == 0 })
	if len(jobs) == 0 {
		return nil, fmt.Errorf("no Go packages in %s or below it", l.Dir)
	}
	return jobs, nil
}

func inModule(dir string) bool { return workspace.Enclosing(dir, "go.mod") != "" }

func newJob(ctx context.Context, dir string, env ...string) (*job, gocmd.Settings, error) {
	j := &job{Go: gocmd.Go{Dir: dir, Env: env}}
	settings, err := j.Settings(ctx)
	if err != nil {
		return nil, settings, err
	}
	gowork := settings.WorkFile
	if gowork == "" {
		gowork = "off"
	}
	j.workspace = workspace.Load(dir, gowork)
	return j, settings, gocmd.CheckVersion(settings.Version, oldestGo)
}

// list fills in the packages of a job. With -find it loads no dependencies, and costs little beside go vet.
func (l *Linter) list(ctx context.Context, j *job) error {
	args := []string{"list", "-find", "-json=ImportPath,Dir,Match,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Module"}
	var out bytes.Buffer
	if err := j.Run(ctx, &out, slices.Concat(args, l.buildFlags(), []string{"--"}, j.patterns)...); err != nil {
		return err
	}
	for decoder := json.NewDecoder(&out); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return fmt.Errorf("reading the output of go list: %w", err)
		}
		j.packages = append(j.packages, p)
	}
	return nil
}
