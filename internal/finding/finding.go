// Package finding holds findings as they are once they have left the analyzer.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// A Finding is one diagnostic. Its JSON form is that of go vet -json.
type Finding struct {
	Package string    `json:"-"` // the import path, with "_test" for an external test
	Rule    rule.Name `json:"category"`
	Start   Position  `json:"posn"`
	End     Position  `json:"end"`
	Message string    `json:"message"`
	Fixes   []Fix     `json:"suggested_fixes,omitempty"`
	Related []Related `json:"related,omitempty"`
}

// Related is one step of a finding's trace.
type Related struct {
	Start   Position `json:"posn"`
	End     Position `json:"end"`
	Message string   `json:"message"`
}

// A Fix is a set of edits that are applied together or not at all.
type Fix struct {
	Title string `json:"message"`
	Edits []Edit `json:"edits"`
}

// Unsafe reports whether the fix is offered only with -unsafe-fixes.
func (f Fix) Unsafe() bool { return strings.HasSuffix(f.Title, rule.UnsafeSuffix) }

// An Edit replaces the bytes [Start, End) of a file.
type Edit struct {
	File  string `json:"filename"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	New   string `json:"new"`
}

// A Position is a place in a file. Column counts bytes from 1.
// Any part may be unknown, and is then zero.
type Position struct {
	File         string
	Line, Column int
}

// String formats the position as go/token does.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return cmp.Or(p.File, "-")
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// MarshalText returns the position's String.
func (p Position) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads what String writes.
func (p *Position) UnmarshalText(text []byte) error {
	*p = Position{File: string(text)}
	if p.File == "-" {
		p.File = ""
	}
	for range 2 {
		colon := strings.LastIndexByte(p.File, ':')
		n, err := strconv.Atoi(p.File[colon+1:])
		if colon < 0 || err != nil {
			break
		}
		*p = Position{p.File[:colon], n, p.Line}
	}
	return nil
}

// Sort puts findings in order of place, then of message.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Start.File, b.Start.File),
			cmp.Compare(a.Start.Line, b.Start.Line),
			cmp.Compare(a.Start.Column, b.Start.Column),
			cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Package, b.Package),
		)
	})
}
