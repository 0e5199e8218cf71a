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

func (c *checker) shadowedIn(f *flow.Func) {
	type shadow struct{ hit, by decide.Hit }
	var shadows []shadow
	// A test is shadowed only if that holds for the errors of every source.
	selectable := map[*ir.Instr]bool{}
	for _, source := range f.Survey.Sources {
		var earlier earlierTests
		for _, hit := range c.Machine.Probe(source).Hits {
			by, found := earlier.covering(hit)
			if found && !selectable[hit.Site.Instr] && c.shadows(source, by, hit) {
				shadows = append(shadows, shadow{hit, by})
			} else {
				selectable[hit.Site.Instr] = true
			}
			earlier.add(hit)
		}
	}
	for _, s := range shadows {
		// The arm of err != x is the one for errors that fail the test.
		if record := c.Record(s.hit.Site, s.hit.Site); selectable[s.hit.Site.Instr] || s.hit.Site.Instr.Name == "!=" || record != nil && record.Made {
			continue
		}
		pos, by := s.hit.Site.Instr.Pos, s.by.Site.Instr.Pos
		c.report(pos, s.hit.Test, Finding{
			Rule: rule.ShadowedArm,
			Text: fmt.Sprintf("no error selects %s, because %s takes every %s first; put the narrower test first",
				c.syntax.quote(pos, s.hit.Test), c.syntax.quote(by, s.by.Test), failure.SentinelName(s.hit.Test.Subject())),
			Related: []analysis.RelatedInformation{c.syntax.related(analysis.RelatedInformation{Pos: by, Message: "this test takes it"})},
		})
	}
}

// earlierTests finds an earlier test that passes whenever a later one does, without trying every pair.
type earlierTests struct {
	bySubject map[string][]decide.Hit
	// general holds the tests that more than one type or sentinel passes.
	general []decide.Hit
}

// maxCandidates caps the earlier tests that are tried. Going past it risks only a miss.
const maxCandidates = 16

func (e *earlierTests) add(hit decide.Hit) {
	if !hit.Whole || hit.Picker != nil {
		return
	}
	if e.bySubject == nil {
		e.bySubject = map[string][]decide.Hit{}
	}
	subject := hit.Test.Subject()
	general := hit.Test.Type != nil && hit.Test.Type.Interface || subject == failure.Errno || failure.PackageOf(subject) == "io/fs" && hit.Test.Type == nil
	if general && len(e.general) < maxCandidates {
		e.general = append(e.general, hit)
	} else if len(e.bySubject[subject]) < maxCandidates {
		e.bySubject[subject] = append(e.bySubject[subject], hit)
	}
}

func (e *earlierTests) covering(hit decide.Hit) (decide.Hit, bool) {
	if err := anyPassing(hit.Test); err != nil && hit.Whole && hit.Picker == nil {
		for _, earlier := range slices.Backward(slices.Concat(e.general, e.bySubject[hit.Test.Subject()])) {
			if answer, _ := earlier.Test.Apply(err); answer == failure.Yes && earlier.Site != hit.Site && earlier.Test.Group() != failure.Plumbing {
				return earlier, true
			}
		}
	}
	return decide.Hit{}, false
}

// passing returns an error that passes the test, with the given cause if it can have one. It is nil if there is no such.
func passing(test failure.Test, cause *failure.Link) *failure.Link {
	switch {
	case test.Group() == failure.Plumbing, test.Form == failure.Swapped:
		return nil
	case test.Type == nil && test.Subject() != "":
		return test.Target
	case test.Type == nil:
		return nil
	case test.Type.Interface || test.Type.Has(failure.MethodUnwrap) || test.Type.Has(failure.MethodUnwrapAll):
		return (&failure.Link{Type: test.Type, Field: "Err"}).Over(cause)
	}
	return &failure.Link{Type: test.Type}
}

// anyPassing returns a chain that stands for every error that passes the test, or nil.
func anyPassing(test failure.Test) *failure.Link {
	err := passing(test, failure.Unknown)
	if err == nil || test.Form == failure.Assert || test.Form == failure.Equal {
		return err
	}
	return failure.Unknown.Over(err)
}

// shadows reports whether by keeps every error that would pass hit from it, and gives another outcome.
func (c *checker) shadows(source *decide.Source, by, hit decide.Hit) bool {
	if slices.ContainsFunc(c.Machine.Reach(source, anyPassing(hit.Test)).Hits, func(h decide.Hit) bool { return h.Site == hit.Site }) {
		return false
	}
	decideWith := func(err *failure.Link, s decide.Supposition) []decide.Path {
		return c.Machine.Decide(source, err, s).Paths
	}
	unrelated := failure.Plain("")
	if hit.Inner != hit.Site && slices.ContainsFunc(decideWith(unrelated, decide.Supposition{}), func(p decide.Path) bool { return !p.Sure }) {
		return false // the predicate may have reasons that are out of sight
	}
	err := passing(hit.Test, unrelated)
	real, unshadowed := decideWith(err, decide.Supposition{}), decideWith(err, decide.Supposition{Groups: failure.Every, Site: by.Site.Instr})
	return slices.ContainsFunc(unshadowed, func(p decide.Path) bool { return !includes(real, p) })
}
