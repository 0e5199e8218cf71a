package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A result is what a test gives: a bool, and for errors.As and assertions the value found.
type result struct{ passed, found *value }

// test applies a test to the error x. Every spelling of a test comes through here.
func (r *run) test(fr *frame, st *state, test failure.Test, x *value) result {
	switch {
	case x.is(elsewhereKind):
		return result{nil, elsewhere}
	case x.is(zeroKind):
		return result{boolean(false), zero}
	}
	err := x.asError()
	answer, link := failure.Maybe, (*failure.Link)(nil)
	known := test.Type != nil || test.Target != nil || test.Form == failure.OSIs
	if known {
		answer, link = test.Apply(err)
		if r.mode == following && x.isTracked() || r.mode == surveying {
			exact := !st.guessed && !fr.guessed && (!test.Unwraps() || !err.Incomplete())
			r.observe(fr, fr.calls, Observation{Site: fr.site(), Test: test, Err: err, Answer: answer, Exact: exact, Made: !x.isTracked()})
		}
	}
	if x.isMatched() && r.spared && answer == failure.Maybe {
		answer = failure.Definitely(r.suppose.Then != NothingElse)
	} else if x.isTracked() {
		subject := part
		if x.matched {
			subject = matchedPart
		} else if known && err == r.failure && !st.touched {
			subject = whole
		}
		answer = r.hit(fr, st, test, answer, subject)
	}

	var res result
	switch {
	case answer == failure.Maybe:
		res.passed = unknown(x).withMatch(false)
	case x.isTracked():
		res.passed = verdict(answer)
	default:
		res.passed = boolean(answer == failure.Yes)
	}
	switch {
	case answer == failure.No:
		res.found = zero
	case answer == failure.Yes && link != nil:
		res.found = constantError(link).from(x)
	default:
		res.found = unknown(x)
	}
	switch {
	case answer == failure.No || !x.isTracked():
	case r.watched == nil && test.Group() != failure.Plumbing:
		res.found = res.found.withMatch(true)
	case fr.isAt(r.watched, test) && err == r.failure:
		res = result{res.passed.withMatch(true), res.found.withMatch(true)}
	}
	if x.isMatched() && test.Type == nil {
		res.passed = res.passed.withMatch(true) // as in errno == syscall.ENOSPC
	}
	return res
}

// A subject is what of the failure a test is applied to.
type subject uint8

const (
	part subject = iota
	matchedPart
	whole
)

// hit notes a test on the failure, and returns its answer under the run's supposition.
func (r *run) hit(fr *frame, st *state, test failure.Test, answer failure.Answer, subject subject) failure.Answer {
	r.trail.Inspected, st.tested = true, true
	if fr.isAt(r.suppose.Except, test) {
		r.spared = true
	} else if test.Group()&r.failing(fr) != 0 {
		return failure.Definitely(r.spared && r.suppose.Then == OnAnything && answer == failure.Maybe)
	}
	sure := answer == failure.Yes && len(st.doubts) == 0 && !fr.doubted
	if r.mode == probing || r.mode == deciding && sure {
		hit := Hit{Inner: fr.site(), Test: test, Whole: subject == whole, Narrows: subject == matchedPart}
		if fr.home {
			hit.Site = hit.Inner
		}
		r.trail.Hits = append(r.trail.Hits, hit)
	}
	return answer
}

// isAt reports whether test, at the current instruction, is that of the hit.
func (fr *frame) isAt(hit *Hit, test failure.Test) bool {
	return hit != nil && fr.at == hit.Inner.Instr && fr.homeSite() == hit.Site && test.Subject() == hit.Test.Subject()
}

// failing returns the groups of tests that the supposition makes fail at this point.
func (r *run) failing(fr *frame) failure.Group {
	if slices.Contains(r.suppose.Denied, fr.at) {
		return failure.Every
	}
	if r.suppose.Site == nil || fr.muted || fr.at == r.suppose.Site {
		return r.suppose.Groups
	}
	return 0
}

// assert runs a type assertion. It returns false if that panics.
func (r *run) assert(fr *frame, st *state, in *ir.Instr) (*value, bool) {
	x, want := r.eval(fr, st, &in.Args[0]), fr.resolve(in.Type)
	var res result
	switch {
	case x == nil:
	case x.kind == errorKind && want != nil && want.Interface && want.Methods == nil:
		res = result{boolean(true), x}
	case x.kind == errorKind, x.kind == murkyKind, x.kind == elsewhereKind, x.kind == zeroKind:
		res = r.test(fr, st, failure.Test{Form: failure.Assert, Type: want}, x)
	case want != nil && want.Interface && want.Error:
		res = result{boolean(false), zero}
	default:
		res = result{unknown(x), x}
	}
	if in.Results == 2 {
		return tuple(res.found, res.passed), true
	}
	return res.found, !res.passed.isScalar() || res.passed.n != 0
}
