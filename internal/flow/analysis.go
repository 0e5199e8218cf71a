package flow

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// Options are the settings that the analysis depends on.
type Options struct {
	// Tests makes it analyse _test.go files too.
	Tests bool
	// Transport names further calls that need a typed wrapper.
	Transport []symbol.Pattern
}

// Files returns the files that are to be analysed. [Analyse] needs at least one.
func (o Options) Files(pass *analysis.Pass) []*ast.File {
	return slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool { return !o.Tests && lower.InTest(pass.Fset, file.FileStart) })
}

// An Analysis is what is known of the errors in one package.
type Analysis struct {
	Pass *analysis.Pass
	// Files are those that were analysed.
	Files   []*ast.File
	Source  *lower.Package
	Machine *decide.Machine

	// Funcs holds the functions that handle errors, in source order.
	Funcs []*Func
	// Arrivals, Tests and Losses are in the order in which they were found.
	Arrivals []*Arrival
	Tests    []*TestRecord
	Losses   []*Loss

	facts  facts
	funcs  map[string]*Func
	places map[string]*place
	queue  []*Func
	calls  map[token.Pos]*TransportCall
	losses map[token.Pos]*Loss
	observations
}

// A Func is a function of the package, with its summary.
type Func struct {
	SSA    *ssa.Function
	Body   *ir.Func
	Survey *decide.Survey
	// Closed is set if every call is in sight.
	Closed bool
	// Unfinished is set if the function is past the work limit.
	Unfinished bool

	results []Flow
	feeds   []*feed
	readers readers
	started bool
	queued  bool
	debts
}

// readers are the functions to look at again when a flow grows.
type readers []*Func

func (r *readers) add(f *Func) {
	if n := len(*r); n == 0 || (*r)[n-1] != f {
		*r = append(*r, f)
	}
}

// A place is a field or package-level variable. All its instances are taken as one.
type place struct {
	flow    Flow
	readers readers
}

// Analyse follows every error in the package, and exports the facts for its importers.
func Analyse(pass *analysis.Pass, options Options) *Analysis {
	a := &Analysis{
		Pass: pass, Files: options.Files(pass), facts: newFacts(pass), funcs: map[string]*Func{}, places: map[string]*place{},
		calls: map[token.Pos]*TransportCall{}, losses: map[token.Pos]*Loss{}, observations: newObservations(),
	}
	a.Source = lower.New(pass, a.Files, &a.facts, options.Transport)
	a.Machine = decide.New(a.body, a)

	var tests []*Func
	for _, fn := range a.Source.Funcs {
		inTest := lower.InTest(pass.Fset, fn.Pos())
		if !a.Source.HandlesErrors(fn) {
			continue
		}
		f := a.function(a.Source.Name(fn))
		if inTest {
			tests = append(tests, f)
		} else {
			a.Funcs = append(a.Funcs, f)
		}
	}
	a.settle(a.Funcs)
	a.export()

	// Tests come last, so that what they pass around changes nothing for the rest.
	a.testing = true
	a.settle(tests)
	a.Funcs = append(a.Funcs, tests...)
	a.collectDebts()
	return a
}

// body finds a function of this package or, in the facts, of another.
func (a *Analysis) body(name string) *ir.Func {
	if fn := a.Source.Func(name); fn != nil {
		return fn
	}
	return a.facts.known[name].Body
}

// function returns this package's function of that name, or nil.
func (a *Analysis) function(name string) *Func {
	f := a.funcs[name]
	if fn := a.Source.Source(name); f == nil && fn != nil {
		f = &Func{SSA: fn, Closed: a.Source.Closed(fn), results: make([]Flow, fn.Signature.Results().Len())}
		a.funcs[name] = f
	}
	return f
}

// FuncOf returns the function that has the given body, or nil if that is another package's.
func (a *Analysis) FuncOf(body *ir.Func) *Func { return a.funcs[body.Name] }

// settle analyses the functions until no summary grows.
func (a *Analysis) settle(funcs []*Func) {
	for _, f := range funcs {
		a.start(f)
	}
	for len(a.queue) > 0 {
		f := a.queue[0]
		a.queue, f.queued = a.queue[1:], false
		a.Within(f, func() { a.advance(f) })
	}
}

// start analyses f for the first time. Its callees come first, as their summaries are asked for.
func (a *Analysis) start(f *Func) {
	if f.started {
		return
	}
	f.started = true
	f.Body = a.Source.Func(a.Source.Name(f.SSA))
	a.Within(f, func() {
		a.way = nil
		f.Survey = a.Machine.Survey(f.Body)
		for _, exit := range f.Survey.Exits {
			if exit.Result >= 0 {
				a.returns(f, exit, Bundle{Wrappers: exit.Err})
			}
		}
		for _, source := range f.Survey.Sources {
			f.feeds = append(f.feeds, &feed{Source: source})
		}
		a.advance(f)
	})
}

// Within does some work on behalf of f. If that is past the work limit, f is marked as unfinished.
func (a *Analysis) Within(f *Func, work func()) {
	if f.Unfinished || a.Machine.Budget(work) == nil {
		return
	}
	f.Unfinished, f.Survey = true, new(decide.Survey)
	for i := range f.results {
		f.results[i].Open = true
	}
	a.wake(&f.readers)
}

// Complete reports whether every function was analysed, so that "never" and "only" can be said.
func (a *Analysis) Complete() bool {
	return !slices.ContainsFunc(a.Funcs, func(f *Func) bool { return f.Unfinished })
}

func (a *Analysis) wake(r *readers) {
	for _, f := range *r {
		if !f.queued {
			f.queued, a.queue = true, append(a.queue, f)
		}
	}
	*r = nil // each signs up again when it reads
}

func (a *Analysis) place(name string) *place {
	p := a.places[name]
	if p == nil {
		p = new(place)
		a.places[name] = p
	}
	return p
}
