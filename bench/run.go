//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// A scenario is the state of the sources and caches that a run starts from.
type scenario string

const (
	firstRun   scenario = "first"     // compile cache warm, analysis caches cold
	unchanged  scenario = "unchanged" // the same run again
	edited     scenario = "edited"    // again, with one function body edited
	emptyCache scenario = "empty"     // no cache at all
)

func (s scenario) String() string { return string(s) }

func allScenarios() []scenario { return []scenario{firstRun, unchanged, edited, emptyCache} }

// A benchmark holds what the runs share.
type benchmark struct {
	options
	subject  *subject
	binaries map[string]string // by main package
	compiled string            // a build cache with all that compiles, and no analysis
	caches   string            // where the running tool keeps its caches
	progress io.Writer
	results  results
}

// run measures what opts asks for and writes the tables to stdout.
func run(ctx context.Context, opts options, stdout, progress io.Writer) (err error) {
	scratch, err := os.MkdirTemp("", "errclasslint-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	b := &benchmark{
		options:  opts,
		compiled: filepath.Join(scratch, "compiled"),
		caches:   filepath.Join(scratch, "caches"),
		progress: progress,
		results:  make(results),
	}
	fmt.Fprintln(progress, "copying and compiling the module")
	if b.subject, err = newSubject(ctx, opts, filepath.Join(scratch, "tree"), b.compiled); err != nil {
		return err
	}
	fmt.Fprintln(progress, "building the tools")
	if b.binaries, err = buildTools(ctx, opts, filepath.Join(scratch, "bin")); err != nil {
		return err
	}
	// The tools take turns, so that a change in the machine's load hits them all.
	for range opts.repeats {
		for _, t := range opts.tools {
			if err := errors.Join(b.measureWarm(ctx, t), b.measureEmpty(ctx, t)); err != nil {
				return fmt.Errorf("%s: %w", t, err)
			}
		}
	}
	_, err = io.WriteString(stdout, report(opts, b.subject, b.results))
	return err
}

func (b *benchmark) wants(s scenario) bool { return slices.Contains(b.scenarios, s) }

// measureWarm runs the scenarios that start from a warm compile cache.
func (b *benchmark) measureWarm(ctx context.Context, t tool) error {
	if !slices.ContainsFunc([]scenario{firstRun, unchanged, edited}, b.wants) {
		return nil
	}
	if err := os.RemoveAll(b.caches); err != nil {
		return err
	}
	// go vet keeps its results in the build cache, so each first run needs its
	// own. Entries never change once written, which makes links as good as copies.
	if err := cloneTree(b.compiled, filepath.Join(b.caches, "go-build"), os.Link); err != nil {
		return err
	}
	// The first run fills the caches for the other two, even if it is not shown.
	if err := b.measure(ctx, t, firstRun); err != nil {
		return err
	}
	if b.wants(unchanged) {
		if err := b.measure(ctx, t, unchanged); err != nil {
			return err
		}
	}
	if !b.wants(edited) {
		return nil
	}
	if err := b.subject.edit.apply(); err != nil {
		return err
	}
	return errors.Join(b.measure(ctx, t, edited), b.subject.edit.revert())
}

func (b *benchmark) measureEmpty(ctx context.Context, t tool) error {
	if !b.wants(emptyCache) {
		return nil
	}
	if err := os.RemoveAll(b.caches); err != nil {
		return err
	}
	return b.measure(ctx, t, emptyCache)
}

func (b *benchmark) measure(ctx context.Context, t tool, s scenario) error {
	env := slices.Concat(b.subject.env, []string{
		"GOCACHE=" + filepath.Join(b.caches, "go-build"),
		"STATICCHECK_CACHE=" + filepath.Join(b.caches, "staticcheck"),
		"XDG_CACHE_HOME=" + b.caches,
	})
	p, err := runProcess(ctx, b.subject.dir, env, t.commandLine(b.binaries[t.pkg], b.patterns))
	if err != nil {
		return err
	}
	if !t.completed(p.status, p.stdout) {
		return fmt.Errorf("exit status %d\n%s%s", p.status, p.stdout, p.stderr)
	}
	fmt.Fprintf(b.progress, "%-17s %-10s %7.2f CPU s %6.0f MB\n", t, s, p.cost.cpuSeconds, p.cost.peakMB)
	b.results[cell{t.name, s}] = append(b.results[cell{t.name, s}], p.cost)
	return nil
}
