package golangci

import (
	"go/token"
	"go/types"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// adapted returns what the driver is told when an analyzer reports findings in
// a package of two files, at positions 1 to 101 and 102 to 202.
func adapted(t *testing.T, findings ...analysis.Diagnostic) []analysis.Diagnostic {
	t.Helper()
	a := adapt(&analysis.Analyzer{Run: func(pass *analysis.Pass) (any, error) {
		for _, finding := range findings {
			pass.Report(finding)
		}
		return nil, nil
	}})
	fset := token.NewFileSet()
	fset.AddFile("a.go", -1, 100)
	fset.AddFile("b.go", -1, 100)
	var got []analysis.Diagnostic
	if _, err := a.Run(&analysis.Pass{Pkg: types.NewPackage("example.com/p", "p"), Fset: fset, Report: func(d analysis.Diagnostic) { got = append(got, d) }}); err != nil {
		t.Fatal(err)
	}
	if len(got) != len(findings) {
		t.Fatalf("got %d findings, want %d", len(got), len(findings))
	}
	return got
}

func TestRelatedPositionsAreDropped(t *testing.T) {
	got := adapted(t, analysis.Diagnostic{Pos: 10, Message: "fault", Related: []analysis.RelatedInformation{{Pos: 20}}})[0]
	if got.Message != "fault" || got.Related != nil {
		t.Errorf("got %+v, want the message alone", got)
	}
}

func TestOnlyFixesThatApplyWholeAreOffered(t *testing.T) {
	fix := func(title string, pos, end token.Pos, text string) analysis.SuggestedFix {
		return analysis.SuggestedFix{Message: title, TextEdits: []analysis.TextEdit{{Pos: pos, End: end, NewText: []byte(text)}}}
	}
	type fixes = []analysis.SuggestedFix
	for _, test := range []struct {
		name     string
		findings []fixes
		want     []string
	}{
		{"alternatives", []fixes{{fix("a", 10, 20, "x"), fix("b", 30, 40, "y")}}, []string{"a"}},
		{"adjacent", []fixes{{fix("a", 10, 20, "x")}, {fix("b", 20, 30, "y")}}, []string{"a", "b"}},
		{"equal", []fixes{{fix("a", 10, 20, "x")}, {fix("b", 10, 20, "x")}}, []string{"a", "b"}},
		{"overlapping", []fixes{{fix("a", 10, 20, "x")}, {fix("b", 19, 30, "y")}, {fix("c", 25, 30, "z")}}, []string{"a", "c"}},
		{"insertion inside a replacement", []fixes{{fix("a", 10, 20, "x")}, {fix("b", 15, token.NoPos, "y")}}, []string{"a"}},
		{"another file", []fixes{{fix("a", 110, 120, "x")}}, nil},
		{"no fix", []fixes{nil}, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			var findings []analysis.Diagnostic
			for _, fixes := range test.findings {
				findings = append(findings, analysis.Diagnostic{Pos: 10, SuggestedFixes: fixes})
			}
			var got []string
			for _, finding := range adapted(t, findings...) {
				for _, fix := range finding.SuggestedFixes {
					got = append(got, fix.Message)
				}
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("offered %q, want %q", got, test.want)
			}
		})
	}
}
