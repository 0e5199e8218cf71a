package check

import (
	"fmt"
	"maps"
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
		hits := unwrapping(slices.DeleteFunc(slices.Clone(c.Machine.Probe(source).Hits), func(hit decide.Hit) bool {
			own := derived.of(hit)
			return own != nil && (own != source || !hit.Whole) || own == nil && source.Instr == nil
		}))
		// Tests may be made in one order and consulted in another, so any may cover any.
		var index testIndex
		for _, hit := range hits {
			index.add(hit)
		}
		for _, hit := range hits {
			if by, ok := c.shadowedBy(source, hit, index.covering(hit)); ok && !selectable[testOf(hit)] {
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

// unwrapping returns the hits, with a predicate that repeats one test down the chain taken for errors.As or errors.Is.
func unwrapping(hits []decide.Hit) (out []decide.Hit) {
	deeper := map[decide.Hit]bool{}
	for _, hit := range hits {
		deeper[hit] = !hit.Whole && hit.Inner != hit.Site
	}
	for _, hit := range hits {
		twin := hit
		twin.Whole = !hit.Whole
		switch _, repeated := deeper[twin]; {
		case repeated && deeper[hit]:
			continue
		case deeper[twin] && hit.Test.Form == failure.Assert:
			hit.Test.Form = failure.As
		case deeper[twin] && hit.Test.Form == failure.Equal:
			hit.Test.Form = failure.Is
		}
		if hit.Test.Group() != failure.Plumbing {
			out = append(out, hit)
		}
	}
	return out
}

// derived holds sources for the errors that a function gets from another and
// then tests: the leaf after an unwrap loop, or urlErr.Err.
type derived struct {
	fn      *ir.Func
	sources map[ir.Reg]*decide.Source
}

func (c *checker) derivedSources(f *flow.Func) derived {
	d := derived{f.Body, map[ir.Reg]*decide.Source{}}
	original := map[ir.Reg]bool{0: true}
	for _, source := range f.Survey.Sources {
		original[source.Outermost().Dst] = true
	}
	for _, source := range f.Survey.Sources {
		for _, hit := range c.Machine.Probe(source).Hits {
			if reg := operand(hit); !hit.Whole && !original[reg] && hit.Site.Func == f.Body && d.sources[reg] == nil {
				d.sources[reg] = decide.Definition(f.Body, reg)
			}
		}
	}
	return d
}

func (d derived) all(yield func(*decide.Source) bool) {
	for _, reg := range slices.Sorted(maps.Keys(d.sources)) {
		if !yield(d.sources[reg]) {
			return
		}
	}
}

// of returns the source that answers for the hit, or nil.
func (d derived) of(hit decide.Hit) *decide.Source {
	if hit.Site.Func != d.fn {
		return nil
	}
	return d.sources[operand(hit)]
}

// operand returns the register that holds the error at the hit's site, or 0.
func operand(hit decide.Hit) ir.Reg {
	in := hit.Site.Instr
	for _, arg := range in.Args {
		if arg.Kind == ir.Register && (arg.Error || in.Op == ir.Assert || in.Op == ir.Binary) {
			return arg.Reg
		}
	}
	return 0
}

// A testIndex finds the tests that pass whenever a given one does, without trying every pair.
type testIndex struct {
	bySubject map[string][]decide.Hit
	// general holds the tests that more than one type or sentinel passes.
	general []decide.Hit
}

// maxCandidates caps the tests that are tried. Going past it risks only a miss.
const maxCandidates = 16

func (e *testIndex) add(hit decide.Hit) {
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

// covering returns the other tests that pass whenever that of hit does.
func (e *testIndex) covering(hit decide.Hit) []decide.Hit {
	err := anyPassing(hit.Test)
	if err == nil || !hit.Whole || hit.Picker != nil {
		return nil
	}
	candidates := slices.Concat(e.bySubject[hit.Test.Subject()], e.general)
	if target := hit.Test.Target; target != nil {
		// A sentinel may wrap a more general one.
		for cause := target.Next; cause != nil; cause = cause.Next {
			candidates = append(candidates, e.bySubject[cause.Sentinel]...)
		}
	}
	return slices.DeleteFunc(candidates, func(earlier decide.Hit) bool {
		answer, _ := earlier.Test.Apply(err)
		return answer != failure.Yes || testOf(earlier) == testOf(hit) ||
			// These have a second name, which on other platforms is another errno.
			earlier.Test.Subject() == hit.Test.Subject() && slices.Contains([]string{"EAGAIN", "EOPNOTSUPP", "EDEADLK"}, hit.Test.Subject())
	})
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

// shadowedBy returns the one of the covering tests that keeps every error from hit's arm, and gives it another outcome.
func (c *checker) shadowedBy(source *decide.Source, hit decide.Hit, covering []decide.Hit) (decide.Hit, bool) {
	if len(covering) == 0 || c.Machine.Selects(source, anyPassing(hit.Test), hit) {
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
	by := covering[0]
	for _, passed := range real.Hits {
		if i := slices.IndexFunc(covering, func(h decide.Hit) bool { return testOf(h) == testOf(passed) }); i >= 0 {
			by = covering[i]
		}
	}
	given := slices.Concat(real.Paths, c.armPaths(source, open, by))
	return by, slices.ContainsFunc(c.armPaths(source, open, hit), func(p decide.Path) bool { return !includes(given, p) })
}

// armPaths returns the outcomes that hit's arm gives if no other arm comes first.
func (c *checker) armPaths(source *decide.Source, err *failure.Link, hit decide.Hit) []decide.Path {
	none := c.Machine.Decide(source, err, decide.Supposition{Groups: failure.Every}).Paths
	// If the arm is narrowed by further tests, it is only reached when those pass too.
	for _, then := range []bool{false, true} {
		paths := c.Machine.Decide(source, err, decide.Supposition{Groups: failure.Every, Except: &hit, Then: then}).Paths
		if paths = slices.DeleteFunc(paths, func(p decide.Path) bool { return includes(none, p) }); len(paths) > 0 {
			return paths
		}
	}
	return none
}
