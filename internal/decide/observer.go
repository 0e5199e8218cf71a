package decide

import (
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// An Observer is told what happens to failures in the functions that they pass through.
type Observer interface {
	Tested(Observation)
	Arrived(Arrival)
	// Knows reports whether there may be a summary of the named function.
	Knows(name string) bool
	// Skipped reports a call that was not followed because recursion went too deep.
	Skipped(*ir.Func)
}

// A Site is an instruction in a function.
type Site struct {
	Func  *ir.Func
	Instr *ir.Instr
}

// An Observation is one test of one error.
type Observation struct {
	Site
	// Local is Site or, if that lies in another package, the call that leaves this one.
	Local  Site
	Test   failure.Test
	Err    *failure.Link
	Answer failure.Answer
	// Exact is unset if the way here rests on a guess about other errors or platforms.
	Exact bool
	// Made is set if the error comes from no source.
	Made bool
	// Calls returns the calls in this package that lead here, outermost first.
	Calls func() []Site
}

// An Arrival is a failure that surely reaches a source of a called function.
type Arrival struct {
	Site
	Local Site
	Err   *failure.Link
	Calls func() []Site
}

func (r *run) observe(fr *frame, calls func() []Site, o Observation) {
	if o.Local, o.Calls = fr.site(), calls; fr.fn.Local {
		r.observer.Tested(o)
	} else {
		r.trail.observations = append(r.trail.observations, o)
	}
}

func (r *run) arrive(fr *frame, calls func() []Site, a Arrival) {
	if a.Local, a.Calls = fr.site(), calls; fr.fn.Local {
		r.observer.Arrived(a)
	} else {
		r.trail.arrivals = append(r.trail.arrivals, a)
	}
}
