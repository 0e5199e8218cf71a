package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/report"
	"github.com/errclasslint/errclasslint/internal/rewrite"
)

// maxRounds stops fixes that keep causing each other.
const maxRounds = 10

// A round is the fixes of one analysis that can be applied together.
type round struct {
	changes []rewrite.Change
	fixed   int
	waiting int // fixes that overlap those
}

// fixFor returns the first fix of f that is allowed and stays within the linted modules.
func (out *outcome) fixFor(f finding.Finding, unsafe bool) (finding.Fix, bool) {
	for _, fix := range f.Fixes {
		strays := slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool { return !out.Owns(edit.File) })
		if !strays && (unsafe || !fix.Unsafe()) {
			return fix, true
		}
	}
	return finding.Fix{}, false
}

func (c *command) nextRound(out *outcome) (r round, err error) {
	var batch rewrite.Batch
	for _, f := range out.Findings {
		fix, ok := out.fixFor(f, c.unsafeFixes)
		if ok && batch.Add(fix) {
			r.fixed++
		} else if ok {
			r.waiting++
		}
	}
	r.changes, err = batch.Changes(out.Files)
	return r, err
}

// fixAll applies fixes until none is left, and returns the last analysis.
// If anything fails, the build of the fixed code included, it restores every file.
func (c *command) fixAll(ctx context.Context, out *outcome) (*outcome, error) {
	var journal rewrite.Journal
	out, err := c.fixInRounds(ctx, out, &journal)
	if err == nil || journal.Files() == 0 {
		return out, err
	}
	if undoErr := journal.Undo(); undoErr != nil {
		return nil, fmt.Errorf("fixing failed (%v), and some fixes could not be undone: %w", err, undoErr)
	}
	return nil, fmt.Errorf("no file was changed: with the fixes, %w", err)
}

func (c *command) fixInRounds(ctx context.Context, out *outcome, journal *rewrite.Journal) (*outcome, error) {
	fixed := 0
	for range maxRounds {
		r, err := c.nextRound(out)
		if err != nil {
			return nil, err
		}
		if len(r.changes) == 0 {
			break
		}
		if err := journal.Write(r.changes); err != nil {
			return nil, err
		}
		fixed += r.fixed
		if out, err = c.analyse(ctx); err != nil {
			return nil, err
		}
	}
	out.counts.Fixed, out.counts.FixedFiles = fixed, journal.Files()
	return out, nil
}

// printDiff prints the first round of fixes. Later rounds would need that one on disk.
func (c *command) printDiff(out *outcome) error {
	r, err := c.nextRound(out)
	if err != nil {
		return err
	}
	for _, change := range r.changes {
		name := filepath.ToSlash(finding.ShortPath(c.linter.Dir, change.File))
		if _, err := fmt.Print(udiff.Unified(diffLabel("a/"+name), diffLabel("b/"+name), string(change.Old), string(change.New))); err != nil {
			return err
		}
	}
	if r.waiting > 0 {
		fmt.Fprintf(os.Stderr, "not shown: %s that -fix applies after these\n", report.Count(r.waiting, "fix", "fixes"))
	}
	return conclude(os.Stderr, out.counts)
}

// diffLabel quotes a name that is not plain text, as git and patch expect.
func diffLabel(name string) string {
	if finding.Printable(name) == name {
		return name
	}
	label := []byte{'"'}
	for _, b := range []byte(name) {
		if b < ' ' || b > '~' || b == '"' || b == '\\' {
			label = fmt.Appendf(label, `\%03o`, b)
		} else {
			label = append(label, b)
		}
	}
	return string(label) + `"`
}
