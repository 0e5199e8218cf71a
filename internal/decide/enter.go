package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/ir"
)

type callSite struct {
	context int32
	instr   *ir.Instr
}

// enter runs the callee.
func (r *run) enter(fr *frame, st *state, c invocation, body *ir.Func, inline bool) []returned {
	site := callSite{fr.context, c.in}
	if _, ok := r.contexts[site]; !ok {
		r.contexts[site] = int32(len(r.contexts) + 1)
	}
	callee := &frame{
		fn: body, parent: fr, context: r.contexts[site], depth: fr.depth + 1, nested: fr.nested,
		args: slices.Concat(c.args, c.callee.parts), types: c.callee.types,
		home:    body.Outer == fr.outer && body.Name != body.Outer && !body.Predicate,
		outer:   fr.outer,
		inline:  fr.inline && inline,
		doubted: fr.doubted || len(st.doubts) > 0,
		guessed: fr.guessed || st.guessed || body.Platform && !fr.fn.Platform,
		muted:   fr.muted || fr.home && fr.at == r.suppose.Site,
	}
	callee.owner = body.Local && (inline && body.Captures || slices.ContainsFunc(c.args, func(v *value) bool { return v.is(errorKind) && v.tracked }))
	if callee.indirect = fr.indirect; c.indirect {
		callee.indirect++
	}
	if inline {
		callee.nested++
	} else {
		for i, arg := range callee.args {
			if arg.is(pointerKind) && arg.cell.outside && !st.reaches(arg) {
				callee.args[i] = nil // the callee can name it anew, and the call can then be remembered
			}
		}
	}

	var ends []returned
	entry := r.remembered(callee, st)
	for i, exit := range entry.exits {
		after := st
		if i < len(entry.exits)-1 {
			after = st.clone()
		}
		if !entry.pure {
			after.heap = slices.DeleteFunc(after.heap, func(c cell) bool { _, lent := (&state{heap: entry.lent}).find(c.id); return lent })
			for _, c := range exit.heap {
				after.put(c)
			}
			after.carrying = exit.carrying
			after.atoms, after.decided = exit.atoms, exit.decided
			after.peeked = after.peeked || callee.home && exit.peeked
		}
		if len(exit.doubts) > 0 {
			after.doubts = lasting
		}
		after.guessed = after.guessed || exit.guessed || entry.trail.Inspected && callee.guessed
		ends = append(ends, returned{after, exit.result})
	}
	r.absorb(fr, callee, entry)
	return ends
}

// invoke runs a frame to its end. Its trail is its own, so that it can be remembered.
func (r *run) invoke(callee *frame, start *state) *memoEntry {
	outer := r.trail
	r.trail = Trail{}
	r.active[callee.fn]++
	entry := new(memoEntry)
	for _, exit := range r.blocks(callee, 0, 0, []*state{start}) {
		exit.prune(callee, -1)
		for i := range exit.heap {
			exit.heap[i].depth = min(exit.heap[i].depth, callee.depth-1)
		}
		exit.result = r.finish(callee, exit)
		entry.exits = r.add(entry.exits, exit, maxVariants)
	}
	r.active[callee.fn]--
	entry.trail, r.trail = r.trail, outer
	entry.trail.Hits, entry.trail.Exits = unique(entry.trail.Hits), unique(entry.trail.Exits)
	return entry
}

// finish marks the constants that a callee chose by looking at the failure.
func (r *run) finish(callee *frame, exit *state) *value {
	if !r.trail.Inspected {
		return exit.result
	}
	parts := slices.Clone(exit.result.parts)
	for i, part := range parts {
		if part.isScalar() && part.kind != zeroKind {
			parts[i] = part.from(murky).withMatch(part.matched || exit.peeked && callee.fn.Predicate)
		}
	}
	return tuple(parts...)
}

// absorb adds what happened in a call to the caller's trail.
func (r *run) absorb(fr, callee *frame, entry *memoEntry) {
	inner := &entry.trail
	r.trail.Inspected = r.trail.Inspected || inner.Inspected
	r.trail.Used = r.trail.Used || inner.Used
	r.trail.Wrapped = r.trail.Wrapped || inner.Wrapped
	r.trail.Returned = r.trail.Returned || inner.Returned
	r.trail.Exits = append(r.trail.Exits, inner.Exits...)
	r.trail.Selected = r.trail.Selected || inner.Selected
	r.spend(len(inner.observations) + len(inner.arrivals))
	for _, observation := range inner.observations {
		r.observe(fr, callee.calls, observation)
	}
	for _, arrival := range inner.arrivals {
		r.arrive(fr, callee.calls, arrival)
	}

	// A predicate that matches an errno, looks at it and says no is a narrow test.
	if r.mode == deciding && callee.fn.Predicate && len(entry.exits) == 1 {
		if results := entry.exits[0].result.parts; results[len(results)-1].isMatched() && results[len(results)-1].isScalar() && results[len(results)-1].n == 0 {
			return
		}
	}
	r.spend(len(inner.Hits))
	for _, hit := range inner.Hits {
		if hit.Site.Instr == nil && !callee.fn.Predicate && !callee.fn.Yields {
			if hit.Picker != nil {
				continue // two calls away from the function that picks the outcome
			}
			hit.Picker = callee.fn
		}
		if hit.Site.Instr == nil && fr.home {
			hit.Site = fr.site()
		}
		r.trail.Hits = append(r.trail.Hits, hit)
	}
}
