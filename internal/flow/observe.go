package flow

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/lower"
)

// An Arrival is a witness that provably reaches a function that inspects it.
type Arrival struct {
	// Func may be another package's. Call is then the call that leaves this one.
	Func *ir.Func
	Call decide.Site
	// Entry is the instruction at which the error appears, and Source the same if it is known.
	Entry  *ir.Instr
	Source *decide.Source
	Err    *failure.Link
	Way    *Step
}

// A TestRecord is all the errors that one test meets.
type TestRecord struct {
	decide.Site
	// Local is Site or, if that lies in another package, the call that leaves this one.
	Local decide.Site
	Test  failure.Test
	// Open is set if an unknown error may arrive, or the test's target varies.
	Open bool
	// Made is set if an error that the function makes by itself passes.
	Made bool
	// Passed is set if some error may pass.
	Passed bool
	// Passing holds the catalogue entries that may pass, and Failing some errors that do not.
	Passing failure.Set
	Failing []Sighting
}

// A Sighting is an error and the way by which it came.
type Sighting struct {
	Err *failure.Link
	Way *Step
}

// observations is the analysis as the machine's observer.
type observations struct {
	// way leads to the source that is being followed.
	way *Step
	// testing is set while the functions of test files are analysed.
	testing bool
	tests   map[[2]*ir.Instr]*TestRecord
	arrived map[arrivalKey][]*failure.Link
	skipped map[*ir.Func]bool
}

type arrivalKey struct {
	entry, call *ir.Instr
	failure     *failure.Failure
}

func newObservations() observations {
	return observations{tests: map[[2]*ir.Instr]*TestRecord{}, arrived: map[arrivalKey][]*failure.Link{}, skipped: map[*ir.Func]bool{}}
}

// ignores reports whether the site is in ordinary code while tests are analysed.
func (a *Analysis) ignores(site decide.Site) bool {
	return !site.Func.Local || a.testing && !lower.InTest(a.Pass.Fset, site.Instr.Pos)
}

// wayThrough extends the current way by the calls in progress.
func (a *Analysis) wayThrough(calls func() []decide.Site) *Step {
	way := a.way
	if calls != nil {
		for _, call := range calls() {
			if call.Instr.Name != "" {
				way = way.then(call.Instr.Pos, "it is passed to "+call.Instr.Name)
			}
		}
	}
	return way
}

// maxShapes is how many differently wrapped forms of one failure are kept for a place.
const maxShapes = 3

// Tested implements [decide.Observer].
func (a *Analysis) Tested(o decide.Observation) {
	if a.ignores(o.Local) {
		return
	}
	key := [2]*ir.Instr{o.Instr, o.Local.Instr}
	record := a.tests[key]
	if record == nil {
		record = &TestRecord{Site: o.Site, Local: o.Local, Test: o.Test}
		a.tests[key], a.Tests = record, append(a.Tests, record)
	}
	record.Open = record.Open || !o.Exact || o.Err.Open() || o.Test.Subject() != record.Test.Subject()
	record.Made = record.Made || o.Made && o.Answer != failure.No
	base := o.Err.Base()
	switch {
	case o.Answer != failure.No:
		record.Passed, record.Failing = true, nil
		if base != nil {
			record.Passing = failure.Union(record.Passing, failure.SetOf(base.Of))
		}
	case !record.Open && !record.Passed && base != nil && a.isNew(arrivalKey{o.Instr, o.Local.Instr, base.Of}, o.Err):
		record.Failing = append(record.Failing, Sighting{o.Err, a.wayThrough(o.Calls)})
	}
}

func (a *Analysis) isNew(key arrivalKey, err *failure.Link) bool {
	shapes := a.arrived[key]
	if len(shapes) == maxShapes || slices.ContainsFunc(shapes, func(old *failure.Link) bool { return failure.Alike(old, err) }) {
		return false
	}
	a.arrived[key] = append(shapes, err)
	return true
}

// Arrived implements [decide.Observer].
func (a *Analysis) Arrived(o decide.Arrival) {
	if a.ignores(o.Local) {
		return
	}
	arrival := &Arrival{Func: o.Func, Entry: o.Instr, Err: o.Err}
	if !o.Func.Local {
		arrival.Call = o.Local
	}
	a.arrive(arrival, o.Calls)
}

func (a *Analysis) arrive(arrival *Arrival, calls func() []decide.Site) {
	key := arrivalKey{arrival.Entry, arrival.Call.Instr, arrival.Err.Failure()}
	if arrival.Source != nil {
		key.call = arrival.Source.Outermost()
	}
	if key.failure != nil && key.failure.Witness && a.isNew(key, arrival.Err) {
		arrival.Way = a.wayThrough(calls)
		a.Arrivals = append(a.Arrivals, arrival)
	}
}

// Knows implements [decide.Observer].
func (a *Analysis) Knows(name string) bool {
	return a.Source.Source(name) != nil || a.facts.known[name].Results != nil
}

// Skipped implements [decide.Observer].
func (a *Analysis) Skipped(fn *ir.Func) { a.skipped[fn] = true }

// Record returns what is known of the test at a site, or nil. local is as in [TestRecord].
func (a *Analysis) Record(site, local decide.Site) *TestRecord {
	return a.tests[[2]*ir.Instr{site.Instr, local.Instr}]
}

// Sealed reports whether every error that reaches the record's test was seen.
func (a *Analysis) Sealed(record *TestRecord) bool { return !record.Open && !a.skipped[record.Func] }
