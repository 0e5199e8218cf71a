package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

const (
	// maxInlineDepth and maxInlineSize bound the helpers that run as a part of their caller.
	maxInlineDepth = 6
	maxInlineSize  = 300
	maxBuilderSize = 80
	// maxIndirection and maxAccessorSize bound the calls that are followed without being handed the
	// error itself. Once a field holds the failure, every method of its struct is such a call.
	maxIndirection  = 3
	maxAccessorSize = 120
	// maxRecursion is how often a function may be in progress at once. It exceeds the longest chain.
	maxRecursion = 12
)

// An invocation is a call about to be made.
type invocation struct {
	in     *ir.Instr
	callee *value
	args   []*value
	// indirect is set if the callee is not handed the error itself.
	indirect bool
	// summarised is set if the call is a source.
	summarised bool
}

// A returned is one way in which a call can end.
type returned struct {
	state   *state
	results *value
}

func (r *run) call(fr *frame, st *state, in *ir.Instr, out []*state) []*state {
	values := r.evalAll(fr, st, in.Args)
	for i, v := range values {
		if v == nil && in.Args[i].Error && r.mode == surveying && !fr.nameless() {
			values[i] = constantError(failure.Unknown) // the callee's tests must see that anything may arrive
		}
	}
	c := invocation{in: in, callee: values[0], args: values[1:]}
	switch in.Op {
	case ir.Invoke:
		c.callee, c.args = nil, values
	case ir.Defer:
		if body := r.body(c.callee); in.Carries || body != nil && body.Captures {
			if !slices.ContainsFunc(st.defers, func(d deferred) bool { return d.instr == in }) {
				st.defers = append(slices.Clip(st.defers), deferred{in, values})
			}
			return append(out, st)
		}
		c.callee = st.escape(fr, c.callee)
	case ir.Go:
		// The goroutine may run at any time, so the state in which it has not goes on too.
		r.mark(fr, st)
		for _, v := range values {
			st.escape(fr, v)
		}
		out = append(out, st.clone())
	}

	tested := r.trail.Inspected
	r.trail.Inspected = false
	for _, end := range r.dispatch(fr, st, c) {
		if r.trail.Inspected {
			end.state.tested = true
		}
		result := end.results
		if slices.Contains(r.suppose.Denied, in) {
			result = result.with([]step{{index: max(0, in.Results-1)}}, verdict(failure.No))
		}
		if in.Results == 0 {
			result = r.stamp(fr, result.part(step{}))
		} else if result.isTracked() {
			result = r.stampAll(fr, result)
		}
		end.state.set(in.Dst, result)
		out = append(out, end.state)
	}
	r.trail.Inspected = r.trail.Inspected || tested
	return out
}

func (r *run) runDefers(fr *frame, st *state, out []*state) []*state {
	if len(st.defers) == 0 {
		return append(out, st)
	}
	r.mark(fr, st)
	pending, states, at := st.defers, []*state{st}, fr.at
	st.defers = nil
	for _, d := range slices.Backward(pending) {
		var next []*state
		for _, st := range states {
			for _, end := range r.dispatch(fr, st, invocation{in: d.instr, callee: d.values[0], args: d.values[1:]}) {
				next = r.add(next, end.state, maxVariants)
			}
		}
		states = next
	}
	fr.at = at
	return append(out, states...)
}

func (r *run) body(callee *value) *ir.Func {
	if !callee.is(funcKind) {
		return nil
	}
	return r.lookup(callee.text)
}

// dispatch makes a call in one of four ways: by a model of a known function,
// inline as a part of the caller, by following the failure into it, or not at all.
func (r *run) dispatch(fr *frame, st *state, c invocation) []returned {
	if ends, ok := r.model(fr, st, c); ok {
		return ends
	}
	tracked := st.reaches(c.args...)
	var body *ir.Func
	// Looking a function up lowers it, which most calls do not need.
	if (c.in.Origin == nil || !c.in.Origin.Listed) && (tracked || r.mode == initializing || c.concernsErrors()) {
		body = r.body(c.callee)
	}
	if isTest := c.in.Asks && tracked; fr.home && !isTest {
		r.record(st, c.in, c.in.Name, c.args)
	}
	if body != nil && c.in.Origin == nil && r.inlines(fr, st, c, body) {
		return r.inline(fr, st, c, body)
	}

	handed := r.hands(st, c)
	follow := body != nil && (handed == byError || handed != byNothing && body.Size <= maxAccessorSize && fr.indirect < maxIndirection)
	if follow && (r.active[body] >= maxRecursion || r.active[body] > 0 && !c.progresses()) {
		r.observer.Skipped(body)
		follow = false
	}
	// The callee's own errors come from its summary, whether or not the call is followed.
	var ends []returned
	c.summarised = !fr.nameless() || c.in.Origin != nil || c.callee.is(funcKind) && r.observer.Knows(c.callee.text)
	if c.summarised {
		ends = r.callSources(fr, st, c, handed == byError && !follow || c.passesUnknown())
	}
	if !follow {
		return append(ends, r.skip(fr, st, c))
	}
	c.indirect = handed != byError
	for _, end := range r.enter(fr, st, c, body, false) {
		ends = append(ends, c.account(end))
	}
	return ends
}

func (r *run) inline(fr *frame, st *state, c invocation, body *ir.Func) (ends []returned) {
	if c.in.Op != ir.Go && c.in.Op != ir.Defer {
		r.mark(fr, st)
	}
	r.expanded[body] = true
	for _, end := range r.enter(fr, st, c, body, true) {
		r.trail.Returned = r.trail.Returned || r.armed && end.results.isTracked()
		ends = r.unknownResults(fr, c.in, end, ends)
	}
	return ends
}

// callSources makes a source of each error that the call returns, and returns the
// ends in which the failure appears. open says that the summary is not the whole story.
func (r *run) callSources(fr *frame, st *state, c invocation, open bool) (ends []returned) {
	for _, result := range c.in.Errors {
		if source := r.discover(fr, result); source != nil {
			if c.callee.is(funcKind) {
				open = open || source.Callee != "" && source.Callee != c.callee.text
				source.Callee = c.callee.text
			}
			source.Open = source.Open || open || !c.callee.is(funcKind) && c.in.Origin == nil
		}
		if carrier := r.inject(fr, st, result); carrier != nil {
			end := r.opaque(fr, carrier, c, false)
			end.results = end.results.with([]step{{index: result}}, r.injected())
			ends = append(ends, end)
		}
	}
	return ends
}

// skip makes a call without following it.
func (r *run) skip(fr *frame, st *state, c invocation) returned {
	// A method is not about the failure just because a field of its receiver holds it.
	tracked := slices.ContainsFunc(c.args, func(v *value) bool {
		object := v.is(pointerKind) && v.cell.outside && !v.cell.many
		return !object && st.reaches(v)
	})
	return c.account(r.opaque(fr, st, c, tracked))
}

// account marks the callee's own errors as elsewhere if the call is a source, and as unknown if it is not.
func (c invocation) account(end returned) returned {
	var own *value
	if c.summarised {
		own = elsewhere
	}
	for _, result := range c.in.Errors {
		if v := end.results.part(step{index: result}); v == nil || v.is(elsewhereKind) {
			end.results = end.results.with([]step{{index: result}}, own)
		}
	}
	return end
}

// opaque makes a call whose effects are out of sight.
func (r *run) opaque(fr *frame, st *state, c invocation, tracked bool) returned {
	st.touched = st.touched || slices.ContainsFunc(st.heap, func(c cell) bool { return c.shared && c.value.isTracked() })
	st.escape(fr, c.callee)
	for _, arg := range c.args {
		st.escape(fr, arg)
		if arg.is(pointerKind) && st.load(arg).is(errorKind) && st.load(arg).tracked {
			st.write(fr, arg, murky) // as in wrap(&err)
			r.trail.Wrapped = true
		}
	}
	var result *value
	if tracked {
		r.trail.Used = true
		r.trail.Wrapped = r.trail.Wrapped || c.in.Errors != nil
		result = murky.from(c.args...)
		if text := textFrom(c.args, c.in.Makes && c.in.Errors == nil && c.in.Results == 0); text != nil {
			result = text
		}
	}
	results := make([]*value, max(1, c.in.Results))
	for i := range results {
		if results[i] = result; result == nil && slices.Contains(c.in.Errors, i) {
			results[i] = elsewhere
		}
	}
	return returned{st, tuple(results...)}
}
