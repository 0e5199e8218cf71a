package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/errclasslint/errclasslint/internal/baseline"
	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/lint"
	"github.com/errclasslint/errclasslint/internal/report"
)

// A command is one use of the lint subcommand.
type command struct {
	*options
	linter   lint.Linter
	known    baseline.Baseline
	progress progressLine
}

// An outcome is one analysis, less the findings that the baseline holds.
type outcome struct {
	*lint.Result
	counts report.Counts
}

func lintCommand(ctx context.Context, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	if o.version {
		printVersion()
		return nil
	}
	c, err := newCommand(o)
	if err != nil {
		return err
	}
	out, err := c.analyse(ctx)
	switch {
	case err != nil:
		return err
	case o.writeBaseline != "":
		return c.record(out)
	case o.diff:
		return c.printDiff(out)
	case o.fix:
		if out, err = c.fixAll(ctx, out); err != nil {
			return err
		}
	}
	return c.print(out)
}

func newCommand(o *options) (*command, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	c := &command{
		options: o,
		linter:  lint.Linter{Dir: dir, Patterns: o.patterns, Tags: o.tags, Settings: o.settings, Wrapper: o.wrapper},
	}
	if isTerminal(os.Stderr) {
		c.linter.Progress = c.progress.analysed
	}
	if o.baseline != "" {
		c.known, err = baseline.Read(o.baseline)
	}
	return c, err
}

func (c *command) analyse(ctx context.Context) (*outcome, error) {
	result, err := c.linter.Run(ctx)
	c.progress.clear()
	if err != nil {
		return nil, err
	}
	out := &outcome{Result: result}
	fresh, unused := c.known.Filter(result.Findings)
	out.counts.Findings, out.counts.Known = len(fresh), len(result.Findings)-len(fresh)
	out.Findings = fresh
	for id, count := range unused {
		if !slices.Contains(c.disabled, id.Rule) && result.Covers(id.Package) {
			out.counts.Stale += count
		}
	}
	for _, f := range fresh {
		if _, ok := out.fixFor(f, c.unsafeFixes); ok {
			out.counts.Fixable++
		} else if _, ok := out.fixFor(f, true); ok {
			out.counts.UnsafeFixable++
		}
	}
	return out, nil
}

func (c *command) record(out *outcome) error {
	if err := baseline.Of(out.Findings).Write(c.writeBaseline); err != nil {
		return err
	}
	fmt.Printf("recorded %s in %s\n", report.Count(len(out.Findings), "finding", "findings"), finding.Printable(c.writeBaseline))
	return nil
}

func (c *command) print(out *outcome) error {
	r := &report.Report{Findings: out.Findings, Dir: c.linter.Dir, Version: version(), Colour: wantsColour(os.Stdout)}
	if c.json {
		if !c.unsafeFixes {
			for i := range r.Findings {
				r.Findings[i].Fixes = slices.DeleteFunc(r.Findings[i].Fixes, finding.Fix.Unsafe)
			}
		}
		return r.JSON(os.Stdout)
	}
	if err := formats[c.format](r, os.Stdout); err != nil {
		return err
	}
	if c.format == "text" {
		return conclude(os.Stdout, out.counts)
	}
	return conclude(os.Stderr, out.counts)
}

// conclude prints the closing line, and returns errFindings if there are any.
func conclude(file *os.File, counts report.Counts) error {
	if line := counts.String(); line != "" {
		fmt.Fprintln(file, line)
	}
	if counts.Findings > 0 {
		return errFindings
	}
	return nil
}
