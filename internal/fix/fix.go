// Package fix turns findings into diagnostics that carry suggested fixes.
//
// A fix compiles, keeps comments and edits only its finding's file. Where it
// would have to guess, there is none.
package fix

import (
	"go/ast"
	"go/types"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/rule"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// Options are the settings that fixes depend on.
type Options struct {
	// Wrapper is the func(op string, err error) error to wrap with.
	Wrapper symbol.Func
	// Unsafe also offers the fixes that may change the outcome of other failures.
	Unsafe  bool
	Enabled func(rule.Name) bool
}

// A fixer drafts the fixes of one package.
type fixer struct {
	Options
	pass   *analysis.Pass
	info   *types.Info
	flows  *flow.Analysis
	syntax *check.Syntax

	home    *home
	calls   func() callIndex
	sources map[*ast.File]*source
	// declared holds the names that drafts have added, since any of them may be applied together.
	declared map[scopedName]bool
}

// Diagnose returns a diagnostic for each finding, with one fix or none.
// Messages do not depend on options.Unsafe.
func Diagnose(flows *flow.Analysis, syntax *check.Syntax, findings []check.Finding, options Options) []analysis.Diagnostic {
	f := &fixer{
		Options: options, pass: flows.Pass, info: flows.Pass.TypesInfo, flows: flows, syntax: syntax,
		calls:   sync.OnceValue(func() callIndex { return indexCalls(flows) }),
		sources: map[*ast.File]*source{}, declared: map[scopedName]bool{},
	}
	diagnostics, drafts := make([]analysis.Diagnostic, len(findings)), make([]*draft, len(findings))
	for i, finding := range findings {
		diagnostics[i] = finding.Diagnostic()
		var lacking string
		if drafts[i], lacking = f.choose(finding); lacking != "" {
			diagnostics[i].Message += " (for a fix, add " + lacking + " to go.mod)"
		}
	}
	for i, d := range drafts {
		if d != nil && (f.Unsafe || !d.unsafe) {
			diagnostics[i].SuggestedFixes = []analysis.SuggestedFix{d.finish(drafts)}
		}
	}
	return diagnostics
}

// A recipe writes one kind of fix into a draft, and reports whether it fits the finding.
type recipe func(*draft, check.Finding) bool

// recipes lists the fixes for a rule, best first.
func recipes(name rule.Name) []recipe {
	switch name {
	case rule.OSBeforeNet, rule.OSWithoutNet, rule.NetMatchesLocal:
		return []recipe{excludeParse, guardTest, guardPredicate, reorder}
	case rule.NeverMatches:
		return []recipe{unwrapTest}
	case rule.LostCause:
		return []recipe{keepAndWrapCause, keepCause}
	case rule.UntypedTransport:
		return []recipe{wrapAtReturns, wrapAtCall}
	}
	return nil
}

// choose returns the best fix that can be made, or nil, and the package that a better one lacks.
func (f *fixer) choose(finding check.Finding) (chosen *draft, lacking string) {
	for _, write := range recipes(finding.Rule) {
		src := f.source(finding.At)
		if src == nil {
			break
		}
		d := &draft{fixer: f, source: src, imports: map[string]string{}}
		switch {
		case !write(d, finding) || d.spoiled:
		case d.lacking != "":
			lacking = d.lacking
		default:
			for _, name := range d.names {
				f.declared[name] = true
			}
			return d, lacking
		}
	}
	return nil, lacking
}
