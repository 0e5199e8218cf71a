package decide

import (
	"slices"
)

// maxVariants caps the states that are kept apart at one point because they
// hold different errors. Past it they merge, and what differs becomes unknown.
const (
	maxVariants     = 8
	maxLoopVariants = 24
)

// add puts st in the list, merged with a state that is like it if there is one.
func (r *run) add(list []*state, st *state, limit int) []*state {
	if i := r.like(list, st, limit); i >= 0 {
		r.merge(list[i], st)
		return list
	}
	return append(list, st)
}

// like returns the index of the state that st should merge with, or -1.
func (r *run) like(list []*state, st *state, limit int) int {
	i := slices.IndexFunc(list, func(other *state) bool { return r.compatible(other, st, true) })
	if i >= 0 || len(list) < limit {
		return i
	}
	if i = slices.IndexFunc(list, func(other *state) bool { return r.compatible(other, st, false) }); i >= 0 || len(list) < 2*limit {
		return i
	}
	return len(list) - 1
}

// compatible reports whether merging keeps every error and, if strict, all else that decides an outcome.
func (r *run) compatible(a, b *state, strict bool) bool {
	r.spend(1 + len(a.registers) + len(a.heap))
	// States that an undecided test set apart must merge, for their doubts to cancel.
	strict = strict && slices.Equal(a.doubts, b.doubts)
	if a.carrying != b.carrying || !slices.EqualFunc(a.defers, b.defers, func(x, y deferred) bool {
		return x.instr == y.instr && slices.EqualFunc(x.values, y.values, func(v, w *value) bool { return r.mergeable(v, w, false) })
	}) || strict && !slices.Equal(a.atoms, b.atoms) || !r.mergeable(a.result, b.result, strict) {
		return false
	}
	for _, pair := range [2][2]*state{{a, b}, {b, a}} {
		for _, reg := range pair[0].registers {
			if r.precious(reg.value, strict) && !r.mergeable(reg.value, pair[1].get(reg.reg), strict) {
				return false
			}
		}
		for _, c := range pair[0].heap {
			if r.precious(c.value, strict) && !r.mergeable(c.value, pair[1].cell(c.id, 0).value, strict) {
				return false
			}
		}
	}
	return true
}

func (r *run) mergeable(a, b *value, strict bool) bool {
	if a == b || !r.precious(a, strict) && !r.precious(b, strict) {
		return true
	}
	if a.is(structKind) && b.is(structKind) {
		for i := range max(len(a.parts), len(b.parts)) {
			if !r.mergeable(a.part(step{index: i}), b.part(step{index: i}), strict) {
				return false
			}
		}
		return true
	}
	return equal(a, b)
}

// precious reports whether v would lose something that matters if it merged with another value.
func (r *run) precious(v *value, strict bool) bool {
	switch {
	case v == nil:
		return false
	case r.watched != nil && v.matched:
		return true
	case v.link != nil:
		// While a failure is followed, the survey accounts for the errors that the function makes.
		return v.tracked || !r.tracking() || strict && r.mode == deciding
	case v.isScalar():
		return strict && (v.tracked || r.mode == deciding && v.kind != zeroKind)
	case v.kind == listKind && !v.tracked:
		return false
	}
	return slices.ContainsFunc(v.parts, func(part *value) bool { return r.precious(part, strict) })
}

// merge makes a stand for b as well, and reports whether a changed.
func (r *run) merge(a, b *state) (changed bool) {
	m := merger{run: r, doubtful: !slices.Equal(a.doubts, b.doubts)}
	if !r.compatible(a, b, false) {
		// Errors are being given up, so nothing after this is certain.
		a.doubts, b.doubts, m.changed = lasting, lasting, len(a.doubts) == 0
	}
	if !slices.Equal(a.registers, b.registers) {
		m.joinRegisters(a, b)
	}
	if !slices.Equal(a.heap, b.heap) {
		m.joinHeaps(a, b)
	}
	a.result = m.join(a.result, b.result)
	if len(b.defers) > len(a.defers) {
		a.defers, m.changed = b.defers, true
	}
	for _, pointer := range m.lost {
		a.escape(nil, pointer)
	}

	doubted := len(a.doubts) > 0
	a.doubts = a.doubts.or(b.doubts)
	m.changed = m.changed || doubted && len(a.doubts) == 0 || b.guessed && !a.guessed
	a.guessed, a.carrying, a.touched = a.guessed || b.guessed, a.carrying || b.carrying, a.touched || b.touched
	a.outcome = a.merged(b.outcome, m.doubtful)
	return m.changed
}

type merger struct {
	*run
	// doubtful is set if an undecided test on the failure may be what the states differ by.
	doubtful bool
	changed  bool
	// lost lists the pointers that merging forgot, through which stores would go unseen.
	lost []*value
}

func (m *merger) joinRegisters(a, b *state) {
	mine := state{registers: slices.Clone(a.registers)}
	for _, reg := range mine.registers {
		a.set(reg.reg, m.join(reg.value, b.get(reg.reg)))
	}
	for _, reg := range b.registers {
		if mine.get(reg.reg) == nil {
			a.set(reg.reg, m.join(nil, reg.value))
		}
	}
}

func (m *merger) joinHeaps(a, b *state) {
	for i, c := range b.heap {
		if i >= len(a.heap) || a.heap[i].id != c.id {
			a.put(a.cell(c.id, c.depth))
		}
	}
	next := 0
	for i := range a.heap {
		c := &a.heap[i]
		var theirs cell
		if next < len(b.heap) && b.heap[next].id == c.id {
			theirs, next = b.heap[next], next+1
		} else {
			theirs = b.cell(c.id, c.depth)
		}
		c.value = m.join(c.value, theirs.value)
		m.changed = m.changed || theirs.shared && !c.shared
		c.shared = c.shared || theirs.shared
	}
}

func (m *merger) join(a, b *value) *value {
	joined := m.widest(a, b)
	m.changed = m.changed || !equal(a, joined)
	return joined
}

func (m *merger) widest(a, b *value) *value {
	covered := func(v *value) bool {
		return v.is(zeroKind) || v.is(elsewhereKind) || v.is(errorKind) && !v.tracked && m.tracking()
	}
	fields := func(v *value) bool { return v.is(structKind) || v.is(zeroKind) }
	switch {
	case equal(a, b):
		return a
	case a.isScalar() && b.isScalar() && a.n == b.n && a.text == b.text && a.loose == b.loose:
		return a.from(b)
	case covered(a) && covered(b):
		if a == stale || b == stale {
			return stale
		}
		return elsewhere
	case fields(a) && fields(b):
		parts := make([]*value, max(len(a.parts), len(b.parts)))
		for i := range parts {
			parts[i] = m.widest(a.part(step{index: i}), b.part(step{index: i}))
		}
		return compose(structKind, m.widest(a.part(step{index: -1}), b.part(step{index: -1})), parts...)
	}
	for _, v := range []*value{a, b} {
		if v.is(pointerKind) || v.is(funcKind) {
			m.lost = append(m.lost, v)
		}
	}
	if m.doubtful {
		return murky.from(a, b)
	}
	return unknown(a, b)
}
