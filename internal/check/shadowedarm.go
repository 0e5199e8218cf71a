package check

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// shadowedArms reports the arms that no error can select:
//
//	case errors.As(err, &netErr): ...
//	case errors.As(err, &opErr): ... // every *net.OpError is a net.Error
func (c *checker) shadowedArms() {
	for _, f := range c.Funcs {
		c.Within(f, func() { c.shadowedIn(f) })
	}
}

// A test is one primitive test or, at the call of a known predicate, all of the predicate's.
type test struct {
	site, inner *ir.Instr
	subject     string
}

func testOf(hit decide.Hit) test {
	if in := hit.Site.Instr; in.Op == ir.Call && in.Args[0].Kind != ir.Function {
		return test{in, hit.Inner.Instr, hit.Test.Subject()} // a row of a table
	}
	return test{site: hit.Site.Instr}
}

func (c *checker) shadowedIn(f *flow.Func) {
	type shadow struct{ hit, by decide.Hit }
	var shadows []shadow
	// A test is shadowed only if that holds for the errors of every source.
	selectable := map[test]bool{}
	derived := c.derivedSources(f)
	for _, source := range slices.Concat(f.Survey.Sources, slices.Collect(derived.all)) {
		hits, looping := unwrapping(slices.DeleteFunc(slices.Clone(c.Machine.Probe(source).Hits), func(hit decide.Hit) bool {
			own := derived.of(hit)
			return own != nil && (own != source || !hit.Whole) || own == nil && source.Instr == nil
		}))
		// Tests may be made in one order and consulted in another, so any may cover any.
		var index testIndex
		for _, hit := range hits {
			index.add(hit)
		}
		for _, hit := range hits {
			if by, ok := c.shadowedBy(source, hit, index.covering(hit), looping); ok && !selectable[testOf(hit)] {
				shadows = append(shadows, shadow{hit, by})
			} else {
				selectable[testOf(hit)] = true
			}
		}
	}
	for _, s := range shadows {
		// The arm of err != x is the one for errors that fail the test.
		if record := c.Record(s.hit.Site, s.hit.Site); selectable[testOf(s.hit)] || s.hit.Site.Instr.Name == "!=" || record != nil && record.Made {
			continue
		}
		pos, by := s.hit.Site.Instr.Pos, s.by.Site.Instr.Pos
		later, first := c.syntax.quote(pos, s.hit.Test), c.syntax.quote(by, s.by.Test)
		if s.hit.Site == s.by.Site {
			later, first = "the test for "+subjectName(s.hit.Test)+" in "+later, "the one for "+subjectName(s.by.Test)
		}
		c.report(pos, s.hit.Test, Finding{
			Rule:    rule.ShadowedArm,
			Text:    fmt.Sprintf("no error selects %s, because %s takes every %s first; put the narrower test first", later, first, subjectName(s.hit.Test)),
			Related: []analysis.RelatedInformation{c.syntax.related(analysis.RelatedInformation{Pos: by, Message: "this test takes it"})},
		})
	}
}

// shadowedBy returns the one of the covering tests that keeps every error from hit's arm, and gives it another outcome.
func (c *checker) shadowedBy(source *decide.Source, hit decide.Hit, covering []decide.Hit, looping map[decide.Hit]bool) (decide.Hit, bool) {
	if len(covering) == 0 {
		return decide.Hit{}, false
	}
	errs := []*failure.Link{anyPassing(hit.Test)}
	if looping[hit] && !slices.ContainsFunc(covering, func(h decide.Hit) bool { return !looping[h] }) {
		// Such loops see only what errors.Unwrap gives, which an unknown wrapper need not.
		errs = []*failure.Link{errs[0].Next, failure.Formatted("", 1).Over(errs[0].Next)}
	}
	if slices.ContainsFunc(errs, func(err *failure.Link) bool { return c.Machine.Selects(source, err, hit) }) {
		return decide.Hit{}, false
	}
	unsure := func(p decide.Path) bool { return !p.Sure }
	unrelated := failure.Plain("")
	if hit.Inner != hit.Site && slices.ContainsFunc(c.Machine.Decide(source, unrelated, decide.Supposition{}).Paths, unsure) {
		return decide.Hit{}, false // the predicate may have reasons that are out of sight
	}
	closed, open := passing(hit.Test, unrelated), passing(hit.Test, failure.Unknown)
	if source.Instr == nil {
		// A derived error may be what a loop leaves when it can unwrap no more.
		closed = passing(hit.Test, nil)
		open = closed
	}
	real := c.Machine.Decide(source, closed, decide.Supposition{})
	by := covering[max(0, slices.IndexFunc(covering, func(h decide.Hit) bool {
		_, narrowed := c.armPaths(source, open, h)
		return !narrowed
	}))]
	given, _ := c.armPaths(source, open, by)
	given = append(given, slices.DeleteFunc(real.Paths, unsure)...)
	own, _ := c.armPaths(source, open, hit)
	return by, slices.ContainsFunc(own, func(p decide.Path) bool { return !includes(given, p) })
}

// armPaths returns the outcomes that hit's arm gives if no other arm comes first, and whether it asks for more than that test.
func (c *checker) armPaths(source *decide.Source, err *failure.Link, hit decide.Hit) (_ []decide.Path, narrowed bool) {
	none := c.Machine.Decide(source, err, decide.Supposition{Groups: failure.Every}).Paths
	// If the arm is narrowed by further tests, it is only reached when those pass too.
	for _, then := range []decide.Leniency{decide.NothingElse, decide.OnMatched, decide.OnAnything} {
		paths := c.Machine.Decide(source, err, decide.Supposition{Groups: failure.Every, Except: &hit, Then: then}).Paths
		if paths = slices.DeleteFunc(paths, func(p decide.Path) bool { return includes(none, p) }); len(paths) > 0 {
			return paths, then != decide.NothingElse
		}
	}
	return none, false
}
