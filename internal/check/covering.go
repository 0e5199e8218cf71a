package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// unwrapping returns the hits, with a predicate that repeats one test down the chain taken for errors.As or errors.Is.
// looping marks those.
func unwrapping(hits []decide.Hit) (out []decide.Hit, looping map[decide.Hit]bool) {
	looping = map[decide.Hit]bool{}
	deeper := map[decide.Hit]bool{}
	for _, hit := range hits {
		deeper[hit] = !hit.Whole && hit.Inner != hit.Site
	}
	for _, hit := range hits {
		twin := hit
		twin.Whole = !hit.Whole
		switch _, repeated := deeper[twin]; {
		case repeated && deeper[hit], hit.Narrows && hit.Inner != hit.Site:
			continue
		case deeper[twin] && hit.Test.Form == failure.Assert:
			hit.Test.Form = failure.As
		case deeper[twin] && hit.Test.Form == failure.Equal:
			hit.Test.Form = failure.Is
		}
		if hit.Test.Group() != failure.Plumbing {
			out = append(out, hit)
			looping[hit] = deeper[twin] && hit.Test.Unwraps()
		}
	}
	return out, looping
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
	slices.SortStableFunc(candidates, func(a, b decide.Hit) int { return cmp.Compare(a.Site.Instr.Pos, b.Site.Instr.Pos) })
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
	case test.Type.Interface && cause != failure.Unknown:
		return &failure.Link{Type: &failure.Type{Name: "*some.Error", Methods: test.Type.Methods}}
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
