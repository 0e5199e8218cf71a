// Package check holds the rules. Each asks packages flow and decide, and words a finding.
package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// A Finding is a diagnostic, with the evidence that a fix needs.
type Finding struct {
	Rule rule.Name
	// At is the test, call or literal that the finding stands at.
	At inspector.Cursor
	// Text is the message, without the rule's name.
	Text    string
	Related []analysis.RelatedInformation

	// Misrouted is set by the three rules on the order of arms.
	Misrouted *Misrouting
	// Never is set by never-matches if a test that unwraps would match.
	Never *flow.TestRecord
	// Loss is set by lost-cause, and Call by untyped-transport.
	Loss *flow.Loss
	Call *flow.TransportCall
}

// Diagnostic returns the finding as drivers take it.
func (f Finding) Diagnostic() analysis.Diagnostic {
	node := f.At.Node()
	if decl, ok := node.(*ast.FuncDecl); ok {
		node = decl.Name
	}
	return analysis.Diagnostic{
		Pos: node.Pos(), End: node.End(), Category: string(f.Rule),
		Message: fmt.Sprintf("%s: %s", f.Rule, f.Text), Related: f.Related,
	}
}

// A checker runs the rules on one package.
type checker struct {
	*flow.Analysis
	syntax   *Syntax
	findings []Finding
}

// Run returns the findings of the enabled rules, in source order. One test or call gets one finding.
func Run(a *flow.Analysis, syntax *Syntax, enabled func(rule.Name) bool) []Finding {
	c := &checker{Analysis: a, syntax: syntax}
	c.misrouted()
	c.shadowedArms()
	c.neverMatches()
	c.lostCauses()
	c.untypedTransports()
	c.notAnalysed()

	findings := slices.DeleteFunc(c.findings, func(f Finding) bool { return !enabled(f.Rule) })
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.At.Index(), b.At.Index()),
			cmp.Compare(slices.Index(rule.All(), a.Rule), slices.Index(rule.All(), b.Rule)),
		)
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.At == b.At })
}

// report adds a finding at an instruction's position. Code that the compiler made up has none, and gets no finding.
func (c *checker) report(pos token.Pos, test failure.Test, finding Finding) {
	if at, ok := c.syntax.At(pos, test); ok {
		finding.At = at
		c.findings = append(c.findings, finding)
	}
}

// notAnalysed reports the functions that are past the work limit.
func (c *checker) notAnalysed() {
	for _, f := range c.Funcs {
		if !f.Unfinished {
			continue
		}
		c.findings = append(c.findings, Finding{
			Rule: rule.NotAnalysed, At: c.syntax.Declaration(f.SSA),
			Text: fmt.Sprintf("%s takes more than %d million steps to analyse, so faults in it may be missed; split it up",
				f.SSA.Name(), decide.WorkLimit/1_000_000),
		})
	}
}

// witness words a failure: "a refused connection (*net.OpError > *os.SyscallError > ECONNREFUSED)".
func witness(err *failure.Link) string { return fmt.Sprintf("%s (%s)", err.Base().Of.Phrase, err) }

// maxSteps caps a trace. The middle of a longer one is left out.
const maxSteps = 10

// trace lists the steps of a way, origin first.
func (c *checker) trace(way *flow.Step) (related []analysis.RelatedInformation) {
	for ; way != nil; way = way.Before {
		if way.Pos.IsValid() {
			related = append(related, c.syntax.related(analysis.RelatedInformation{Pos: way.Pos, Message: way.Text}))
		}
	}
	slices.Reverse(related)
	if len(related) > maxSteps {
		related = slices.Delete(related, maxSteps/2, len(related)-maxSteps/2)
	}
	return related
}
