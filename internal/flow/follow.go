package flow

import (
	"go/token"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/lower"
)

// A feed is a source, with what has been followed from it so far.
type feed struct {
	*decide.Source
	done     Flow
	followed bool // with an unknown error
	sampled  map[sample]int
	fate
}

// thoroughSteps is the work on one function up to which every failure is followed.
const thoroughSteps = 1_000_000

// A sample is a sort of witness.
type sample struct {
	class       failure.Class
	leaf        string
	typed, bare bool
}

// samples reports whether err is worth following from an open source. Since
// anything may arrive there, only witnesses matter, and a few of each sort will do.
func (f *feed) samples(err *failure.Link, bare bool) bool {
	entry := err.Failure()
	if entry == nil || !entry.Witness && !isOwed(entry) {
		return false
	}
	key := sample{class: entry.Class, typed: err.Typed(), bare: bare}
	for link := err; link != nil; link = link.Next {
		key.leaf = link.Sentinel
	}
	if f.sampled == nil {
		f.sampled = map[sample]int{}
	}
	f.sampled[key]++
	return f.sampled[key] <= maxShapes
}

// A Loss is a place where a network failure is turned into an error that no longer holds it.
type Loss struct {
	// Pos is that of the call or composite literal that makes the new error.
	Pos token.Pos
	// Cause is the failure, and Err the link that replaces it.
	Cause, Err *failure.Link
	Way        *Step
	// Func is the function that the new error leaves, and Source where the failure appears in it.
	Func   *Func
	Source *decide.Source
	// Transport is set if the failure would be owed a typed wrapper, were it kept.
	Transport bool
}

// advance follows whatever is new at each of the function's sources.
func (a *Analysis) advance(f *Func) {
	for _, feed := range f.feeds {
		flow := a.flowAt(f, feed)
		feed.done.Open = feed.done.Open || flow.Open
		for _, bundle := range flow.Bundles {
			if fresh, _ := feed.done.add(bundle); fresh != nil {
				a.followBundle(f, feed, *fresh)
			}
		}
		if feed.done.Open && !feed.followed {
			feed.followed = true
			a.followUnknown(f, feed)
		}
	}
}

// Open reports whether errors of unknown origin may appear at the survey's source number i.
func (f *Func) Open(i int) bool { return f.feeds[i].followed }

// flowAt returns the errors that appear at a source.
func (a *Analysis) flowAt(f *Func, feed *feed) Flow {
	in, pos := feed.Instr, feed.Local.Instr.Pos
	switch {
	case in.Op == ir.Param && feed.Func == f.Body:
		return Flow{Open: !f.Closed || in.Index >= f.Body.Params}
	case feed.Place != "":
		p := a.place(feed.Place)
		p.readers.add(f)
		return Flow{Open: true, Bundles: passed(slices.Concat(p.flow.Bundles, a.facts.known[feed.Place].result(0).Bundles), func(b *Bundle) {
			b.way = b.way.then(pos, "it is read from "+failure.Short(feed.Place))
		})}
	}

	name := feed.name()
	var flow Flow
	if in.Origin != nil && in.Origin.Listed {
		flow.Open = in.Origin.Open
		if !in.Origin.Failures.Empty() {
			flow.Bundles = []Bundle{{Failures: in.Origin.Failures, From: name, way: &Step{Pos: pos, Text: name + " fails here"}}}
		}
	} else {
		flow = a.summary(f, feed)
		flow.Bundles = passed(flow.Bundles, func(b *Bundle) {
			if b.way == nil {
				b.way = b.way.then(pos, name+" returns the error of "+b.From)
			} else {
				b.way = b.way.then(pos, name+" returns it")
			}
		})
	}
	flow.Open = flow.Open || feed.Open
	if in.Origin != nil && in.Origin.Declared && !slices.ContainsFunc(flow.Bundles, func(b Bundle) bool {
		return b.witness((*failure.Failure).IsNetwork) != nil && !b.Wrappers.Typed()
	}) {
		flow.Open = true
		flow.Bundles = append(flow.Bundles, Bundle{Failures: failure.FromLibrary(failure.Declared).Failures, From: name})
	}
	return flow
}

func passed(bundles []Bundle, change func(*Bundle)) []Bundle {
	bundles = slices.Clone(bundles)
	for i := range bundles {
		change(&bundles[i])
	}
	return bundles
}

// name returns what a reader calls the function that the source calls.
func (f *feed) name() string {
	if f.Callee == "" {
		return f.Instr.Name
	}
	if strings.Contains(f.Callee, "$") {
		return "a closure"
	}
	return strings.Replace(failure.Short(f.Callee), "net.conn.", "", 1)
}

// summary returns what the source's callee returns.
func (a *Analysis) summary(f *Func, feed *feed) Flow {
	callee := a.function(feed.Callee)
	if callee == nil {
		known := a.facts.known[feed.Callee]
		flow := known.result(feed.Result)
		flow.Open = flow.Open || known.Platform && !feed.Func.Platform
		return flow
	}
	a.start(callee)
	callee.readers.add(f)
	callee.consulted = true
	if feed.Result >= len(callee.results) {
		return Flow{Open: true}
	}
	flow := callee.results[feed.Result]
	// Another platform's version of the function may return other errors.
	flow.Open = flow.Open || callee.Body.Platform && !feed.Func.Platform
	return flow
}

// followUnknown follows an error that may be anything.
func (a *Analysis) followUnknown(f *Func, feed *feed) {
	trail := a.Machine.Probe(feed.Source)
	if trail.Inspected {
		a.way = nil
		trail = a.Machine.Follow(feed.Source, failure.Unknown)
	}
	if feed.Instr.Op == ir.Param && feed.Func == f.Body && feed.Instr.Index < f.Body.Params {
		return // each caller follows its own argument through the function
	}
	for _, exit := range trail.Exits {
		if exit.Result >= 0 {
			a.returns(f, exit, Bundle{Wrappers: failure.Unknown})
		}
	}
}

func (a *Analysis) followBundle(f *Func, feed *feed, bundle Bundle) {
	bundle.bare = a.owes(feed, bundle)
	bundle.Relayed = false
	if probe := a.Machine.Probe(feed.Source); !probe.Inspected {
		// One run stands for the whole bundle.
		a.absorb(f, feed, probe, bundle, func(err *failure.Link) Bundle {
			if !err.Contains(decide.Anything) {
				return Bundle{Wrappers: err}
			}
			if bundle.Failures.Empty() {
				return bundle.holding(err.Replace(decide.Anything, bundle.Wrappers))
			}
			out := bundle
			out.Wrappers = err.Replace(decide.Anything, bundle.Wrappers)
			return out
		})
		return
	}
	for err := range bundle.chains {
		// Past this much work, giving up on "never" for the source is better than giving up on the function.
		feed.done.Open = feed.done.Open || a.Machine.Spent() > thoroughSteps
		if feed.done.Open && !feed.samples(err, bundle.bare) {
			continue
		}
		a.way = bundle.way
		a.arrive(&Arrival{Func: f.Body, Entry: feed.Instr, Source: feed.Source, Err: err}, nil)
		a.absorb(f, feed, a.Machine.Follow(feed.Source, err), bundle.holding(err), bundle.holding)
	}
}

// absorb notes where the errors of the bundle went. become gives the bundle that an exit's error stands for.
func (a *Analysis) absorb(f *Func, feed *feed, trail *decide.Trail, bundle Bundle, become func(*failure.Link) Bundle) {
	owed := bundle.bare && bundle.witness(isOwed) != nil
	if owed {
		feed.note(trail)
	}
	for _, exit := range trail.Exits {
		out := become(exit.Err)
		if !exit.Sure {
			// It cannot be a witness, but it may be there.
			out = Bundle{Wrappers: failure.Unknown}
			feed.excused = feed.excused || owed
		}
		keptBeside := func(other decide.Exit) bool {
			return other.Pos == exit.Pos && other.Result != exit.Result && other.Err.Lost() == nil
		}
		if !exit.Fresh && exit.Err.Lost() != nil && !slices.ContainsFunc(trail.Exits, keptBeside) {
			a.noteLoss(f, feed, out)
		}
		out.bare = out.bare && exit.Result >= 0 && !out.Wrappers.Typed() && out.Wrappers.Lost() == nil
		if out.bare {
			a.pass(f, feed, exit, &out)
		}
		if exit.Result >= 0 {
			a.returns(f, exit, out)
		} else if exit.Place != "" && !out.Failures.Empty() && !a.ranInline(f) && (!exit.Fresh || a.Source.StoredOnce(exit.Place)) &&
			(!a.testing || lower.InTest(a.Pass.Fset, exit.Pos)) {
			out.way = out.way.then(exit.Pos, "it is stored in "+failure.Short(exit.Place))
			p := a.place(exit.Place)
			if _, changed := p.flow.add(out); changed {
				a.wake(&p.readers)
			}
		}
	}
}

func (a *Analysis) returns(f *Func, exit decide.Exit, bundle Bundle) {
	flow := &f.results[exit.Result]
	_, changed := flow.add(bundle)
	if !exit.Exact && flow.open() || changed {
		a.wake(&f.readers)
	}
}

// noteLoss records the places where the bundle's wrappers have just dropped a network failure.
func (a *Analysis) noteLoss(f *Func, feed *feed, bundle Bundle) {
	lost := bundle.Wrappers.Lost()
	if lost == nil || !lost.LostAt.IsValid() || a.losses[lost.LostAt] != nil || a.testing && !lower.InTest(a.Pass.Fset, lost.LostAt) {
		return
	}
	bundle.Wrappers = lost.Next
	if cause := bundle.witness((*failure.Failure).IsNetwork); cause != nil {
		loss := &Loss{
			Pos: lost.LostAt, Cause: cause, Err: lost, Way: bundle.way,
			Func: f, Source: feed.Source, Transport: bundle.bare && !cause.Typed(),
		}
		a.losses[loss.Pos], a.Losses = loss, append(a.Losses, loss)
	}
}
