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
}

// A returned is one way in which a call can end.
type returned struct {
	state   *state
	results *value
}

func (r *run) call(fr *frame, st *state, in *ir.Instr, out []*state) []*state {
	values := r.evalAll(fr, st, in.Args)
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
		if c.in.Op != ir.Go && c.in.Op != ir.Defer {
			r.mark(fr, st)
		}
		r.expanded[body] = true
		var ends []returned
		for _, end := range r.enter(fr, st, c, body, true) {
			r.trail.Returned = r.trail.Returned || r.armed && end.results.isTracked()
			ends = r.unknownResults(fr, c.in, end, ends)
		}
		return ends
	}

	var ends []returned
	handed := r.hands(st, c)
	follow := body != nil && (handed == byError || handed != byNothing && body.Size <= maxAccessorSize && fr.indirect < maxIndirection)
	if follow && (r.active[body] >= maxRecursion || r.active[body] > 0 && !c.progresses()) {
		r.observer.Skipped(body)
		follow = false
	}
	known := c.in.Origin != nil || c.callee.is(funcKind) && r.observer.Knows(c.callee.text)
	for _, result := range c.in.Errors {
		if !known && fr.nameless() {
			break
		}
		if source := r.discover(fr, result); source != nil {
			source.Open = source.Open || handed == byError && !follow || c.passesUnknown()
			if c.callee.is(funcKind) {
				source.Open = source.Open || source.Callee != "" && source.Callee != c.callee.text
				source.Callee = c.callee.text
			} else {
				source.Open = source.Open || c.in.Origin == nil
			}
		}
		if carrier := r.inject(fr, st, result); carrier != nil {
			end := r.opaque(fr, carrier, c, false)
			end.results = end.results.with([]step{{index: result}}, r.injected())
			ends = append(ends, end)
		}
	}
	if !follow {
		// A method is not about the failure just because a field of its receiver holds it.
		tracked = slices.ContainsFunc(c.args, func(v *value) bool {
			object := v.is(pointerKind) && v.cell.outside && !v.cell.many
			return !object && st.reaches(v)
		})
		end := r.opaque(fr, st, c, tracked)
		if !known && fr.nameless() && !tracked {
			end.results = nil
		}
		return append(ends, end)
	}
	c.indirect = handed != byError
	for _, end := range r.enter(fr, st, c, body, false) {
		for _, result := range c.in.Errors {
			if v := end.results.part(step{index: result}); !known && fr.nameless() && v.is(elsewhereKind) {
				end.results = end.results.with([]step{{index: result}}, nil)
			} else if v == nil && (known || !fr.nameless()) {
				end.results = end.results.with([]step{{index: result}}, elsewhere)
			}
		}
		ends = append(ends, end)
	}
	return ends
}

// A handover is the way in which a call is given an error.
type handover uint8

const (
	byNothing handover = iota
	// byWayOf covers the error's text, a verdict on it, and a variable that holds it.
	byWayOf
	byError
)

// passesUnknown reports whether an argument is an error that no source accounts for.
func (c invocation) passesUnknown() bool {
	operands := c.operands()
	return len(operands) == len(c.args) && slices.ContainsFunc(c.args, func(v *value) bool {
		operand := operands[0]
		operands = operands[1:]
		return v == nil && operand.Error
	})
}

func (c invocation) concernsErrors() bool {
	return c.in.Carries || c.in.Builds || c.callee != nil && len(c.callee.parts) > 0 ||
		slices.ContainsFunc(c.operands(), func(op ir.Operand) bool { return op.Error })
}

// progresses reports whether a recursive call may tell more than the one in progress.
func (c invocation) progresses() bool {
	return slices.ContainsFunc(c.args, func(v *value) bool {
		return v.is(zeroKind) && len(c.args) == 1 || v.is(errorKind) && (v.link.Type != nil || !slices.ContainsFunc(c.args, func(v *value) bool { return v.is(pointerKind) }))
	})
}

// operands returns the instruction's operands for the arguments.
func (c invocation) operands() []ir.Operand { return c.in.Args[max(0, len(c.in.Args)-len(c.args)):] }

func (r *run) hands(st *state, c invocation) (h handover) {
	operands := c.operands()
	for i, v := range c.args {
		switch {
		case v.is(errorKind) && v.tracked == r.tracking(), v.is(murkyKind) && i < len(operands) && operands[i].Error:
			return byError
		case !r.tracking():
		case v.is(zeroKind) && i < len(operands) && operands[i].Error && c.in.Asks:
			return byError // the end of a recursive walk down the chain
		case !v.is(pointerKind) && !v.is(funcKind) && v.holdsFailure() && st.heldError(v) != nil:
			return byError // in a struct or among variadic arguments
		case st.heldError(v) != nil, (c.in.Makes || c.in.Asks) && st.search(v, 0, func(v *value) bool { return v.tracked && v.kind != murkyKind }) != nil:
			h = byWayOf
		}
	}
	return h
}

// inlines reports whether a call cannot be understood from a summary, because
// errors reach it or leave it through closures, pointers or structs.
func (r *run) inlines(fr *frame, st *state, c invocation, body *ir.Func) bool {
	switch {
	case r.active[body] > 0, body == fr.fn, fr.nested >= maxInlineDepth:
		return false
	case body.Captures, r.mode == initializing && body.Size <= maxBuilderSize:
		return true
	case body.Builds && body.Size <= maxBuilderSize:
		return true
	}
	return c.in.Carries && body.Size <= maxInlineSize && slices.ContainsFunc(c.args, func(v *value) bool {
		return v.is(funcKind) && r.body(v) != nil || v.is(pointerKind)
	})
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
