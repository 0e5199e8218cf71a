package decide

import (
	"github.com/errclasslint/errclasslint/internal/ir"
)

// callback models the standard functions that call a function they are given.
func (r *run) callback(fr *frame, st *state, c invocation) ([]returned, bool) {
	switch name := c.callee.text; name {
	case "sync.Once.Do":
		return r.callOnce(fr, st, c, c.args[1], nil), true
	case "sync.WaitGroup.Go":
		st.escape(fr, c.args[1])
		return r.callOnce(fr, st, c, c.args[1], nil), true
	case "path/filepath.Walk", "path/filepath.WalkDir", "io/fs.WalkDir":
		return r.callOnce(fr, st, c, c.args[len(c.args)-1], make([]*value, 3)), true
	case "slices.ContainsFunc", "slices.IndexFunc":
		if list := c.args[0]; list.is(listKind) && !list.loose && r.tracking() && c.args[1].is(funcKind) {
			return r.firstMatch(fr, st, list.parts, c.args[1], name == "slices.IndexFunc"), true
		}
	}
	return nil, false
}

func (r *run) isLoopBody(v *value) bool {
	body := r.body(v)
	return body != nil && body.Yields
}

// callOnce models a function that may call fn, and that returns the error of fn or another.
func (r *run) callOnce(fr *frame, st *state, c invocation, fn *value, args []*value) []returned {
	r.mark(fr, st)
	if c.callee.isTracked() {
		st.doubts = lasting // the loop may be over the failure itself
	}
	var ends []returned
	if body := r.body(fn); body != nil && r.active[body] == 0 && fr.nested < maxInlineDepth {
		r.expanded[body] = true
		if args == nil {
			args = make([]*value, body.Params)
		}
		ends = r.enter(fr, st.clone(), invocation{in: c.in, callee: fn, args: args}, body, true)
	}
	for i, end := range ends {
		r.trail.Returned = r.trail.Returned || r.armed && end.results.holdsFailure()
		if c.in.Errors == nil {
			ends[i].results = nil
		}
	}
	if len(ends) == 0 {
		st.escape(fr, fn)
	}
	return r.unknownResults(fr, c.in, returned{state: st}, ends)
}

// firstMatch models slices.ContainsFunc, or slices.IndexFunc if index is set, on a known table.
func (r *run) firstMatch(fr *frame, st *state, table []*value, match *value, index bool) (ends []returned) {
	answer := func(i int) *value {
		if index {
			return tuple(&value{kind: intKind, n: int64(i), tracked: st.tested})
		}
		v := boolean(i >= 0)
		v.tracked = st.tested
		return tuple(v)
	}
	ask := &ir.Instr{Op: ir.Call, Asks: true}
	for i, row := range table {
		inspected := r.trail.Inspected
		next := r.dispatch(fr, st, invocation{in: ask, callee: match, args: []*value{row}})
		if len(next) == 0 {
			return nil
		}
		st = next[0].state
		st.tested = st.tested || inspected || r.trail.Inspected
		switch matched := next[0].results.part(step{}); {
		case len(next) > 1 || !matched.isScalar():
			return []returned{{st, tuple(murky)}}
		case matched.n != 0:
			return []returned{{st, answer(i)}}
		}
	}
	return []returned{{st, answer(-1)}}
}
