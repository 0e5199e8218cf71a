// Package report prints findings for people and for other tools.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
)

// A Report is the findings of one run.
type Report struct {
	Findings []finding.Finding
	Dir      string // paths are printed relative to it
	Version  string // the linter's
	Colour   bool

	sources finding.Sources
}

func (r *Report) path(file string) string { return finding.ShortPath(r.Dir, file) }

// place formats a position with a short path.
func (r *Report) place(p finding.Position) string {
	p.File = r.path(p.File)
	return finding.Printable(p.String())
}

// JSON prints what go vet -json prints: an object for each package with findings.
// If there are none it prints an empty object.
func (r *Report) JSON(w io.Writer) error {
	var packages []string
	byPackage := make(map[string][]finding.Finding)
	for _, f := range r.Findings {
		if byPackage[f.Package] == nil {
			packages = append(packages, f.Package)
		}
		byPackage[f.Package] = append(byPackage[f.Package], f)
	}
	if packages == nil {
		_, err := fmt.Fprintln(w, "{}")
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	for _, path := range packages {
		if err := encoder.Encode(map[string]map[string][]finding.Finding{path: {"errclasslint": byPackage[path]}}); err != nil {
			return err
		}
	}
	return nil
}

// Counts are what a run's closing line tells.
type Counts struct {
	Findings      int
	Fixable       int // findings that -fix would fix
	UnsafeFixable int // further ones that -unsafe-fixes would
	Fixed         int
	FixedFiles    int
	Known         int // findings that the baseline holds
	Stale         int // baseline entries without a finding
}

// String returns the closing line, or "" if there is nothing to tell.
func (c Counts) String() string {
	if c == (Counts{}) {
		return ""
	}
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, text)
		}
	}
	add(c.Fixed, fmt.Sprintf("fixed %d in %s", c.Fixed, Count(c.FixedFiles, "file", "files")))
	parts = append(parts, Count(c.Findings, "finding", "findings"))
	add(c.Fixable, fmt.Sprintf("%d fixable with -fix", c.Fixable))
	add(c.UnsafeFixable, fmt.Sprintf("%d fixable with -fix -unsafe-fixes", c.UnsafeFixable))
	add(c.Known, fmt.Sprintf("%d known from the baseline", c.Known))
	add(c.Stale, Count(c.Stale, "stale baseline entry", "stale baseline entries"))
	return strings.Join(parts, "; ")
}

// Count returns n and the noun that agrees with it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
