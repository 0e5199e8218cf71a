// Package decide answers one question: what does this function do with this failure?
//
// A [Machine] first surveys a function with no failure in hand, which finds the
// sources: the instructions at which errors appear. It then follows one
// failure at a time from its source. Tests on the failure are decided for
// real. Every other condition goes both ways, and the states merge again where
// the ways meet, so paths are never enumerated.
package decide

import (
	"errors"
	"go/token"
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// WorkLimit is the most steps that one function may take, over all its runs.
const WorkLimit = 50_000_000

// ErrWorkLimit is the error of [Machine.Budget].
var ErrWorkLimit = errors.New("work limit reached")

// A Machine runs the functions of one package and those that it imports.
type Machine struct {
	lookup   func(name string) *ir.Func
	observer Observer

	contexts map[callSite]int32
	globals  map[string]*value
	memo     map[memoKey]*memoEntry
	// running holds the calls in progress, and looped those of them that have called themselves.
	running, looped map[memoKey]bool
	active          map[*ir.Func]int
	expanded        map[*ir.Func]bool
	steps           int
}

// New returns a machine that finds functions by lookup, which gives nil for an unknown one.
func New(lookup func(name string) *ir.Func, observer Observer) *Machine {
	return &Machine{
		lookup: lookup, observer: observer,
		contexts: map[callSite]int32{}, globals: map[string]*value{}, memo: map[memoKey]*memoEntry{},
		running: map[memoKey]bool{}, looped: map[memoKey]bool{},
		active: map[*ir.Func]int{}, expanded: map[*ir.Func]bool{},
	}
}

// Budget calls work, which may run the machine for [WorkLimit] steps in all.
func (m *Machine) Budget(work func()) (err error) {
	outer := m.steps
	m.steps = 0
	defer func() {
		exceeded := m.steps > WorkLimit
		m.steps = outer
		// Unwinding is the one way out of runs that nest as deep as the calls that they follow.
		if exceeded && recover() != nil {
			clear(m.active)
			clear(m.running)
			clear(m.looped)
			err = ErrWorkLimit
		}
	}()
	work()
	return nil
}

// Spent returns the steps taken so far within the current budget.
func (m *Machine) Spent() int { return m.steps }

func (m *Machine) spend(steps int) {
	if m.steps += steps; m.steps > WorkLimit {
		panic(ErrWorkLimit)
	}
}

// Expanded reports whether the machine has run fn as a part of some caller.
func (m *Machine) Expanded(fn *ir.Func) bool { return m.expanded[fn] }

// A Survey is what a function does when no failure is being followed.
type Survey struct {
	Sources []*Source
	// Exits are the errors that the function makes by itself and returns.
	Exits []Exit
}

// A Source is an instruction that gives an error from somewhere else.
type Source struct {
	// Site may lie in a closure or helper that runs as a part of the surveyed function.
	Site
	Local Site
	// Result says which of a call's results is meant.
	Result int
	// Callee names the function that is called, if that is known.
	Callee string
	// Place names the field or variable that is read, if any.
	Place string
	// Open is set if the callee's summary does not cover all that it may return here.
	Open bool

	root         *ir.Func
	block, index int
	before       []*state
	defines      ir.Reg
	probe        *Trail
}

// Root returns the surveyed function.
func (s *Source) Root() *ir.Func { return s.root }

// Outermost returns the root's own instruction in which the source lies.
func (s *Source) Outermost() *ir.Instr { return &s.root.Blocks[s.block].Instrs[s.index] }

// An Exit is an error that leaves the function.
type Exit struct {
	Err *failure.Link
	// Result is the number of the result that it is, or -1 if it leaves in another way.
	Result int
	// Place names the field or variable that it is stored in, if any.
	Place string
	// Fresh is set for a store into a struct that the function has just made.
	Fresh bool
	// Sure is set if no undecided test on the error lies on the way.
	Sure bool
	// Exact is as for an [Observation].
	Exact bool
	Pos   token.Pos
}

// A Hit is a test that the failure passes or, in a probe, meets.
type Hit struct {
	// Site is the test, or the call that leads to it, in the function being run.
	Site Site
	// Inner holds the test itself.
	Inner Site
	// Picker is the called function that picks an outcome by the test, or nil
	// if nothing but predicates lies between Site and Inner.
	Picker *ir.Func
	Test   failure.Test
	// Whole is set if the test is on the failure itself, not on a part of it.
	Whole bool
	// Narrows is set if it is on what another test has matched.
	Narrows bool
}

// A Trail is what became of one failure.
type Trail struct {
	Exits []Exit
	Hits  []Hit
	// Paths are the outcomes. Only [Machine.Decide] gives them.
	Paths []Path
	// Inspected is set if what happened depended on which failure it was.
	Inspected bool
	// Used is set if the failure was handed to code that is out of sight.
	Used bool
	// Wrapped is set if it got a typed wrapper, or may have.
	Wrapped bool
	// Returned is set if a closure or helper that holds the source returned it.
	Returned bool
	// Selected is the answer of [Machine.Selects].
	Selected bool

	// What happens in another package waits here until it is clear which call of this one led to it.
	observations []Observation
	arrivals     []Arrival
}

// Survey finds the sources of fn.
func (m *Machine) Survey(fn *ir.Func) *Survey {
	r := &run{Machine: m, mode: surveying, survey: new(Survey), found: map[sourceKey]*Source{}}
	root := rootFrame(fn)
	for _, st := range r.blocks(root, 0, 0, []*state{{}}) {
		r.leave(root, st)
	}
	r.survey.Exits = r.trail.Exits
	return r.survey
}

// Anything stands for the failure in the trail of [Machine.Probe].
var Anything = &failure.Link{}

// Probe follows a failure about which nothing is known. If the trail is not
// Inspected, it holds for every failure in the place of [Anything].
func (m *Machine) Probe(source *Source) *Trail {
	if source.probe == nil {
		source.probe = m.follow(&run{mode: probing}, source, Anything)
	}
	return source.probe
}

// Follow follows a failure from its source, and tells the observer.
func (m *Machine) Follow(source *Source, err *failure.Link) *Trail {
	return m.follow(&run{mode: following}, source, err)
}

// A Supposition makes some tests fail, to see what would have happened then.
type Supposition struct {
	// Groups fail everywhere, or only at Site if that is set.
	Groups failure.Group
	Site   *ir.Instr
	// Except is a test that is spared. Then says what else passes once it has.
	Except *Hit
	Then   Leniency
	// Denied lists tests, and calls of predicates, that answer false whatever they find.
	Denied []*ir.Instr
}

// A Leniency says which undecided conditions hold after a supposition's exception.
type Leniency uint8

// The leniencies.
const (
	NothingElse Leniency = iota
	OnMatched            // those on the value that it matched
	OnAnything
)

// Decide follows a failure from its source, and records the outcomes that it selects.
func (m *Machine) Decide(source *Source, err *failure.Link, suppose Supposition) *Trail {
	return m.follow(&run{mode: deciding, suppose: suppose}, source, err)
}

// Selects reports whether the test of a hit, passed by err, may have a say in what the function does.
func (m *Machine) Selects(source *Source, err *failure.Link, hit Hit) bool {
	return m.follow(&run{mode: probing, watched: &hit}, source, err).Selected
}

// Definition returns a source at which the failure appears in a register of fn,
// wherever that register's value comes from. Nothing else is known there.
func Definition(fn *ir.Func, reg ir.Reg) *Source {
	source := &Source{root: fn, block: int(fn.Live[reg][0]), defines: reg}
	source.index = slices.IndexFunc(fn.Blocks[source.block].Instrs, func(in ir.Instr) bool { return in.Dst == reg })
	return source
}

func (m *Machine) follow(r *run, source *Source, err *failure.Link) *Trail {
	r.Machine, r.source, r.failure = m, source, err
	root := rootFrame(source.root)

	var started, carrying []*state
	if source.defines != 0 {
		started = []*state{{registers: []register{{source.defines, r.injected()}}, carrying: true, forgetful: true}}
	}
	r.armed = true
	for _, before := range source.before {
		started = r.execute(root, before.clone(), &root.fn.Blocks[source.block].Instrs[source.index], started)
	}
	r.armed = false
	for _, st := range started {
		if st.carrying {
			carrying = r.add(carrying, st, maxVariants)
		}
	}
	for _, st := range r.blocks(root, source.block, source.index+1, carrying) {
		r.leave(root, st)
	}
	r.trail.Hits = unique(r.trail.Hits)
	return &r.trail
}

func unique[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := make(map[T]bool, len(items))
	kept := items[:0]
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
