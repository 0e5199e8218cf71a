// Package rewrite applies suggested fixes to source files.
package rewrite

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
)

// Analysed describes a file as the analyzer saw it.
type Analysed struct {
	Sum          string            // the [Sum] of its content
	PackageNames map[string]string // by import path
}

// Sum returns a hash of a file's content.
func Sum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// A Batch is a set of fixes that can be applied together. The zero value is empty.
type Batch struct {
	edits map[string][]finding.Edit // by file
}

// Add adds fix and returns true, unless it overlaps a fix in the batch.
// An edit that the batch already has, such as a new import, is made once.
func (b *Batch) Add(fix finding.Fix) bool {
	var added []finding.Edit
	unbalanced := 0
	for _, edit := range fix.Edits {
		if slices.Contains(b.edits[edit.File], edit) {
			unbalanced += strings.Count(edit.New, "(") - strings.Count(edit.New, ")")
			continue
		}
		if slices.ContainsFunc(b.edits[edit.File], func(other finding.Edit) bool { return conflict(edit, other) }) {
			return false
		}
		added = append(added, edit)
	}
	if unbalanced != 0 && added != nil {
		return false // two wraps that end at one place need a parenthesis each
	}
	if b.edits == nil {
		b.edits = make(map[string][]finding.Edit)
	}
	for _, edit := range added {
		b.edits[edit.File] = append(b.edits[edit.File], edit)
	}
	return true
}

// conflict reports whether two edits overlap, or start at one place, where their order would be a guess.
func conflict(a, b finding.Edit) bool {
	return a.Start == b.Start || a.Start < b.End && b.Start < a.End
}

// A Change is a file's content before and after a batch of fixes.
type Change struct {
	File     string
	Old, New []byte
}

// Changes returns what the batch does to each file, in order of name. It writes nothing.
func (b *Batch) Changes(analysed map[string]Analysed) ([]Change, error) {
	var changes []Change
	for _, file := range slices.Sorted(maps.Keys(b.edits)) {
		old, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if Sum(old) != analysed[file].Sum {
			return nil, fmt.Errorf("%s changed while it was analysed; run again", file)
		}
		fixed, err := tidy(old, splice(old, b.edits[file]), analysed[file].PackageNames)
		if err != nil {
			return nil, fmt.Errorf("the fixes for %s do not parse: %w", file, err)
		}
		if !slices.Equal(old, fixed) {
			changes = append(changes, Change{file, old, fixed})
		}
	}
	return changes, nil
}

// splice applies edits that lie within content and do not overlap.
func splice(content []byte, edits []finding.Edit) []byte {
	slices.SortStableFunc(edits, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var out []byte
	done := 0
	for _, edit := range edits {
		out = append(append(out, content[done:edit.Start]...), edit.New...)
		done = edit.End
	}
	return append(out, content[done:]...)
}
