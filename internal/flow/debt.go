package flow

import (
	"go/token"
	"maps"
	"slices"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/lower"
)

// A TransportCall is a call that reaches a peer. Its error is owed a typed
// wrapper, and a function that returns it without one passes the debt to its callers.
type TransportCall struct {
	Pos token.Pos
	// Witness is a failure of the call, as it is returned.
	Witness *failure.Link
	// Func is the first function that returns it so, and Returns the statements that do.
	Func    *Func
	Returns []token.Pos
	// Escape says where the debt goes unpaid. It is nil if it is paid or forgiven everywhere.
	Escape *Step
}

// debts is what a function passes to its callers.
type debts struct {
	calls   []*TransportCall
	callees []*Func
	// consulted is set once some caller has taken the debts on.
	consulted bool
	unpaid    bool
}

// A fate sums up what became of the transport failures from one source.
type fate struct {
	// call is the transport call at the source, or callee the function whose debts appear there.
	call   *TransportCall
	callee *Func
	// excused is set if the failures are wrapped or returned, or may be.
	used, returned, excused bool
}

func (f *fate) note(trail *decide.Trail) {
	f.used = f.used || trail.Used || trail.Inspected || len(trail.Exits) > 0
	f.returned = f.returned || trail.Returned
	f.excused = f.excused || trail.Wrapped
}

func isOwed(f *failure.Failure) bool { return f.IsNetwork() || f.Name == failure.Declared }

// owes reports whether the bundle needs a typed wrapper as it appears at the source.
func (a *Analysis) owes(feed *feed, bundle Bundle) bool {
	origin, pos := feed.Instr.Origin, feed.Instr.Pos
	transport := bundle.Relayed || origin != nil && (origin.Transport || origin.Declared)
	switch {
	case !transport && bundle.bare:
		feed.callee = a.function(feed.Callee)
		return feed.callee != nil
	case !transport || !feed.Func.Local || bundle.Wrappers.Typed():
		return false
	}
	if feed.Func != feed.Root() {
		if bound, relays := lower.Contract(a.Source.Source(feed.Func.Name)); relays {
			pos = feed.Outermost().Pos
		} else if bound {
			return false
		}
	}
	witness := bundle.witness(isOwed)
	if witness == nil {
		return false
	}
	if a.calls[pos] == nil {
		a.calls[pos] = &TransportCall{Pos: pos, Witness: witness}
	}
	feed.call = a.calls[pos]
	return true
}

// pass notes that f returns the bundle without a typed wrapper.
func (a *Analysis) pass(f *Func, feed *feed, exit decide.Exit, bundle *Bundle) {
	witness := bundle.witness(isOwed)
	if witness == nil {
		bundle.bare = false
		return
	}
	feed.excused = true
	if bound, relays := lower.Contract(f.SSA); bound {
		bundle.bare, bundle.Relayed = false, relays
		return
	}
	if feed.callee != nil && !slices.Contains(f.callees, feed.callee) {
		f.callees = append(f.callees, feed.callee)
	}
	call := feed.call
	if call == nil {
		return
	}
	if !slices.Contains(f.calls, call) {
		f.calls = append(f.calls, call)
	}
	if call.Func == nil || feed.Func == f.Body && call.Func != f {
		call.Func, call.Witness, call.Returns = f, witness, nil
	}
	if call.Func == f && !slices.Contains(call.Returns, exit.Pos) {
		call.Returns = append(call.Returns, exit.Pos)
	}
}

// collectDebts finds the debts that reach code out of sight, or a caller that uses the error as it is.
func (a *Analysis) collectDebts() {
	for _, f := range a.Funcs {
		inTest := lower.InTest(a.Pass.Fset, f.SSA.Pos())
		if !a.inSight(f) {
			a.leaveUnpaid(f, &Step{}, inTest)
		}
		if a.ranInline(f) {
			continue
		}
		for _, feed := range f.feeds {
			if !feed.used || feed.excused {
				continue
			}
			escape := &Step{Pos: feed.Outermost().Pos, Text: "this caller uses the error without wrapping it"}
			if feed.callee != nil {
				a.leaveUnpaid(feed.callee, escape, inTest)
			}
			if feed.call != nil && feed.returned && feed.call.Escape == nil && inTest == lower.InTest(a.Pass.Fset, feed.call.Pos) {
				feed.call.Escape = escape
			}
		}
	}
}

// ranInline reports whether f is a closure that ran as a part of another function, which saw better where its errors go.
func (a *Analysis) ranInline(f *Func) bool {
	return f.SSA.Parent() != nil && a.Machine.Expanded(f.Body)
}

// inSight reports whether the callers of f have taken on its debts, or may have.
func (a *Analysis) inSight(f *Func) bool {
	followed := f.consulted || a.Machine.Expanded(f.Body)
	handed, relayed := a.Source.Handed(f.SSA)
	return f.Closed || relayed || followed && (handed || f.SSA.Parent() != nil)
}

func (a *Analysis) leaveUnpaid(f *Func, escape *Step, byTest bool) {
	if f.unpaid || byTest && !lower.InTest(a.Pass.Fset, f.SSA.Pos()) {
		return
	}
	f.unpaid = true
	for _, call := range f.calls {
		if call.Escape == nil || call.Func == f && !escape.Pos.IsValid() {
			call.Escape = escape
		}
	}
	if !escape.Pos.IsValid() {
		escape = &Step{Pos: f.SSA.Pos(), Text: "this caller returns the error without wrapping it"}
	}
	for _, callee := range f.callees {
		a.leaveUnpaid(callee, escape, byTest)
	}
}

// Untyped lists the transport calls whose errors get away without a typed wrapper, in source order.
func (a *Analysis) Untyped() (calls []*TransportCall) {
	for _, pos := range slices.Sorted(maps.Keys(a.calls)) {
		if call := a.calls[pos]; call.Escape != nil && call.Func != nil {
			calls = append(calls, call)
		}
	}
	return calls
}
