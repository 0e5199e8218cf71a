package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/ir"
)

func (r *run) element(fr *frame, st *state, in *ir.Instr, x *value) *value {
	index := r.eval(fr, st, &in.Args[1])
	s := step{index: -1}
	if index.isScalar() {
		s.index = int(index.n)
	}
	if x.is(pointerKind) && (x.cell.many || s.index >= 0) {
		if x.cell.many {
			return x
		}
		return address(x, s)
	}
	whole := x
	if x.is(pointerKind) || x.is(refKind) {
		whole = st.load(x)
	}
	var element *value
	switch {
	case whole.is(zeroKind) && !x.is(pointerKind):
	case s.index >= 0 && whole != nil && !whole.loose:
		element = whole.part(s).from(index)
	case whole.holdsFailure() && whole.parts != nil:
		element = whole.parts[slices.IndexFunc(whole.parts, (*value).holdsFailure)]
	default:
		element = unknown(whole, index)
	}
	if in.Op == ir.Index {
		return element
	}
	if x.is(pointerKind) {
		st.escape(fr, x) // a store through the result would go unseen
	}
	if element == nil {
		return nil
	}
	return compose(refKind, nil, element)
}

// lookUp finds a key in a constant map.
func (r *run) lookUp(fr *frame, st *state, in *ir.Instr, pairs *value) *value {
	key := r.eval(fr, st, &in.Args[1])
	if !pairs.is(listKind) || key == nil || !r.tracking() {
		return unknown(pairs, key)
	}
	r.spend(len(pairs.parts))
	found, ok := zero, false
	for _, pair := range pairs.parts {
		same := r.compare(fr, st, key, pair.part(step{index: 0}))
		if !same.isScalar() {
			return unknown(key)
		}
		if ok = same.n != 0; ok {
			found = pair.part(step{index: 1})
			break
		}
	}
	if found.isScalar() {
		found = found.from(key)
	}
	if in.Results == 2 {
		return tuple(found, boolean(ok).from(key))
	}
	return found
}

// maxAppended is the longest list whose growth is followed exactly.
const maxAppended = 16

func appended(list, more *value) *value {
	exact := func(v *value) bool { return v.is(zeroKind) || v.is(listKind) && !v.loose }
	if exact(list) && exact(more) && !list.tracked && len(list.parts)+len(more.parts) <= maxAppended {
		return compose(listKind, nil, slices.Concat(list.parts, more.parts)...)
	}
	for _, v := range []*value{list, more} {
		if v.is(listKind) && v.holdsFailure() {
			bag := compose(listKind, nil, v.parts[slices.IndexFunc(v.parts, (*value).holdsFailure)])
			bag.loose = true
			return bag
		}
	}
	return unknown(list, more)
}
