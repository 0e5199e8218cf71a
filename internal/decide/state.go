package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A state is what holds at one point, on one or more ways there.
type state struct {
	// registers and heap are sorted.
	registers []register
	heap      []cell
	defers    []deferred
	// doubts is empty if the failure surely gets here.
	doubts doubts
	// counting lists the loops whose counters have just been compared with a known bound.
	counting []int
	// forgetful is set if the run began in mid-function, knowing nothing of the variables.
	forgetful bool
	// carrying is set once the failure has appeared.
	carrying bool
	// touched is set once code out of sight may have changed the variable that holds the failure.
	touched bool
	// guessed is set if the way here rests on something that may differ for a failure like this one.
	guessed bool

	outcome
	// result holds the results, as a tuple, once the function has returned at exit.
	result *value
	exit   *ir.Instr
}

type register struct {
	reg   ir.Reg
	value *value
}

// A cellID identifies a variable.
type cellID struct {
	context int32
	reg     ir.Reg
	// outside is set for a variable that the function did not make.
	outside bool
	// many is set for a channel or slice, whose elements share one cell.
	many bool
}

type cell struct {
	id    cellID
	value *value
	// shared is set if other code may change the variable. It then keeps only
	// the failure, which may still be there, and the way to other variables.
	shared bool
	// depth is that of the innermost call that may still use it.
	depth int
}

type deferred struct {
	instr  *ir.Instr
	values []*value
}

func (st *state) clone() *state {
	copied := *st
	copied.registers = slices.Clone(st.registers)
	copied.heap = slices.Clone(st.heap)
	return &copied
}

func (st *state) findRegister(reg ir.Reg) (int, bool) {
	return slices.BinarySearchFunc(st.registers, reg, func(r register, reg ir.Reg) int { return int(r.reg - reg) })
}

func (st *state) get(reg ir.Reg) *value {
	if i, ok := st.findRegister(reg); ok {
		return st.registers[i].value
	}
	return nil
}

func (st *state) set(reg ir.Reg, v *value) {
	switch i, ok := st.findRegister(reg); {
	case ok && v == nil:
		st.registers = slices.Delete(st.registers, i, i+1)
	case ok:
		st.registers[i].value = v
	case v != nil && reg != 0:
		st.registers = slices.Insert(st.registers, i, register{reg, v})
	}
}

func (st *state) find(id cellID) (int, bool) {
	return slices.BinarySearchFunc(st.heap, id, func(c cell, id cellID) int {
		if c.id.context != id.context {
			return int(c.id.context - id.context)
		}
		return int(c.id.reg - id.reg)
	})
}

// cell returns the variable's entry, or the one that it starts with.
func (st *state) cell(id cellID, depth int) cell {
	if i, ok := st.find(id); ok {
		return st.heap[i]
	}
	if st.forgetful {
		return cell{id: id, shared: id.outside, depth: depth}
	}
	if id.outside {
		return cell{id: id, shared: true, depth: depth}
	}
	return cell{id: id, value: zero, depth: depth}
}

func (st *state) put(c cell) {
	if i, ok := st.find(c.id); ok {
		st.heap[i] = c
	} else {
		st.heap = slices.Insert(st.heap, i, c)
	}
}

func (st *state) load(pointer *value) *value {
	switch {
	case pointer.is(pointerKind):
		v := st.cell(pointer.cell, 0).value
		for _, s := range pointer.path {
			v = v.part(s)
		}
		return v
	case pointer.is(refKind):
		return pointer.parts[0]
	case pointer.is(errorKind), pointer.is(elsewhereKind):
		return pointer // a copy of an error is as good as the error
	}
	return unknown(pointer)
}

// write sets a variable, however shared it is.
func (st *state) write(fr *frame, pointer, v *value) {
	if pointer.is(pointerKind) {
		c := st.cell(pointer.cell, fr.depthOf(pointer.cell))
		c.value = c.value.with(pointer.path, v)
		st.put(c)
	}
}

func (st *state) store(fr *frame, pointer, v *value) {
	switch {
	case !pointer.is(pointerKind):
		st.escape(fr, v)
	case pointer.cell.many:
		if v.holdsFailure() {
			st.write(fr, pointer, st.escape(fr, v))
		}
	case st.cell(pointer.cell, 0).shared:
		st.write(fr, pointer, st.escape(fr, v))
	default:
		st.write(fr, pointer, v)
	}
}

// escape shares all that v leads to, and returns what a shared variable keeps of v.
func (st *state) escape(fr *frame, v *value) *value {
	switch {
	case v == nil:
		return nil
	case v.kind == pointerKind:
		c := st.cell(v.cell, fr.depthOf(v.cell))
		if c.shared {
			return v
		}
		if len(v.path) > 0 {
			// Only the part is forgotten: a mutex in a struct does not give away its other fields.
			old := st.load(v)
			st.write(fr, v, nil)
			st.write(fr, v, st.escape(fr, old))
			return v
		}
		c.shared = true
		st.put(c)
		c.value = st.escape(fr, c.value)
		st.put(c)
		return v
	case v.kind == structKind:
		parts := make([]*value, len(v.parts))
		for i, part := range v.parts {
			parts[i] = st.escape(fr, part)
		}
		return compose(structKind, st.escape(fr, v.rest), parts...)
	case v.kind == elsewhereKind:
		return stale
	}
	for _, part := range v.parts {
		st.escape(fr, part)
	}
	if v.tracked || v.kind == funcKind {
		return v
	}
	return nil
}

// holdsFailure reports whether v is, or has a part that is, the failure or its text.
func (v *value) holdsFailure() bool {
	return v.isTracked() && (v.link != nil || slices.ContainsFunc(v.parts, (*value).holdsFailure))
}

// maxPointerDepth bounds the walks through variables, which may form cycles.
const maxPointerDepth = 4

// search returns the first value that satisfies match among v, its parts and the variables that they point to.
func (st *state) search(v *value, depth int, match func(*value) bool) *value {
	switch {
	case v == nil:
		return nil
	case match(v):
		return v
	case v.kind == pointerKind && depth < maxPointerDepth:
		return st.search(st.load(v), depth+1, match)
	}
	for _, part := range v.parts {
		if found := st.search(part, depth, match); found != nil {
			return found
		}
	}
	return nil
}

// reaches reports whether any of the values leads to something tracked.
func (st *state) reaches(values ...*value) bool {
	return slices.ContainsFunc(values, func(v *value) bool { return st.search(v, 0, (*value).isTracked) != nil })
}

// heldError returns the failure if v leads to it, or nil.
func (st *state) heldError(v *value) *failure.Link {
	if found := st.search(v, 0, func(v *value) bool { return v.tracked && v.kind == errorKind }); found != nil {
		return found.link
	}
	return nil
}

// freeze returns v with each pointer replaced by what it points to now.
func (st *state) freeze(v *value, depth int) *value {
	switch {
	case v.is(pointerKind) && (depth == maxPointerDepth || st.cell(v.cell, 0).shared):
		return nil
	case v.is(pointerKind):
		return compose(refKind, nil, st.freeze(st.load(v), depth+1))
	case v.is(elsewhereKind):
		return nil
	case v == nil || v.parts == nil:
		return v
	}
	frozen := *v
	frozen.parts = make([]*value, len(v.parts))
	for i, part := range v.parts {
		frozen.parts[i] = st.freeze(part, depth)
	}
	return &frozen
}

// prune drops what is dead on entry to a block of fr, or, for block -1, once fr has returned.
// What the block itself defines is dead too: it is left over from a loop's last turn.
func (st *state) prune(fr *frame, block int) {
	live := func(reg ir.Reg) bool {
		return int(fr.fn.Live[reg][0]) < block && block <= int(fr.fn.Live[reg][1])
	}
	st.registers = slices.DeleteFunc(st.registers, func(r register) bool { return !live(r.reg) })

	rooted := func(c cell) bool { return c.depth < fr.depth || c.id.context == fr.context && live(c.id.reg) }
	if !slices.ContainsFunc(st.heap, func(c cell) bool { return !rooted(c) }) {
		return
	}
	roots := []*value{st.result}
	for _, r := range st.registers {
		roots = append(roots, r.value)
	}
	for _, d := range st.defers {
		roots = append(roots, d.values...)
	}
	st.heap = st.reachable(roots, rooted)
}

// reachable returns the variables that are rooted, and those that they or the values lead to.
func (st *state) reachable(values []*value, rooted func(cell) bool) (cells []cell) {
	if len(st.heap) == 0 {
		return nil
	}
	kept := make([]bool, len(st.heap))
	var mark func(*value)
	mark = func(v *value) {
		if v.is(pointerKind) {
			if i, ok := st.find(v.cell); ok && !kept[i] {
				kept[i] = true
				mark(st.heap[i].value)
			}
		} else if v != nil {
			for _, part := range v.parts {
				mark(part)
			}
		}
	}
	for _, v := range values {
		mark(v)
	}
	for i, c := range st.heap {
		if rooted(c) && !kept[i] {
			kept[i] = true
			mark(c.value)
		}
	}
	for i, c := range st.heap {
		if kept[i] {
			cells = append(cells, c)
		}
	}
	return cells
}

// alive reports whether anything still depends on the failure.
func (st *state) alive() bool {
	return slices.ContainsFunc(st.registers, func(r register) bool { return r.value.tracked }) ||
		slices.ContainsFunc(st.heap, func(c cell) bool { return c.value.isTracked() }) ||
		slices.ContainsFunc(st.defers, func(d deferred) bool { return slices.ContainsFunc(d.values, (*value).isTracked) })
}
