package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/ir"
)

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
	for i, v := range c.args[:len(operands)] {
		if v == nil && operands[i].Error {
			return true
		}
	}
	return false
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
