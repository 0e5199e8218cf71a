package decide

import (
	"slices"
	"strconv"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A memoKey holds all that a call without pointers depends on.
type memoKey struct {
	fn                      *ir.Func
	args                    string
	mode                    mode
	groups                  failure.Group
	doubted, guessed, whole bool
}

// A memoEntry is how a call ended.
type memoEntry struct {
	exits []*state
	trail Trail
	// pure is set if the call neither saw nor left any of the caller's variables.
	pure bool
	// lent holds the variables that it was given.
	lent []cell
}

// remembered runs a call, or recalls an earlier one with the same arguments.
// That keeps a chain of wrappers, and a graph of predicates, linear.
func (r *run) remembered(callee *frame, st *state) *memoEntry {
	var args []byte
	pure := r.watched == nil && r.suppose.Except == nil && !callee.inline && !callee.home
	for _, arg := range callee.args {
		if pure {
			args, pure = r.appendValue(args, arg)
		}
	}
	if !pure {
		return r.lend(callee, st)
	}
	for _, t := range callee.types {
		args = appendType(args, t)
	}
	key := memoKey{
		fn: callee.fn, args: string(args), mode: r.mode, groups: r.failing(callee),
		doubted: callee.doubted, guessed: callee.guessed,
		whole: slices.ContainsFunc(callee.args, func(v *value) bool { return v.is(errorKind) && v.link == r.failure }),
	}
	r.spend(len(args) / 16)
	if entry, ok := r.memo[key]; ok {
		return entry
	}
	if r.running[key] && callee.parent.returnsAtOnce() {
		// A tail call of a call in progress ends in no way that the latter does not.
		r.looped[key] = true
		return &memoEntry{pure: true}
	}
	outermost := !r.running[key]
	r.running[key] = true
	entry := r.lend(callee, st)
	if outermost {
		delete(r.running, key)
		delete(r.looped, key)
	}
	if !slices.ContainsFunc(entry.exits, func(exit *state) bool { return exit.search(exit.result, 0, isPointer) != nil }) {
		entry.pure = true
	}
	if entry.pure && len(r.looped) == 0 {
		r.memo[key] = entry
	}
	return entry
}

// returnsAtOnce reports whether the function does nothing with the current instruction's result but return it.
func (fr *frame) returnsAtOnce() bool {
	instrs := fr.fn.Blocks[fr.block].Instrs
	last := &instrs[len(instrs)-1]
	return len(instrs) > 1 && fr.at == &instrs[len(instrs)-2] && last.Op == ir.Return && len(last.Args) == 1 && last.Args[0].Reg == fr.at.Dst
}

// lend runs a call on those of the caller's variables that its arguments lead to.
func (r *run) lend(callee *frame, st *state) *memoEntry {
	lent := st.reachable(callee.args, func(cell) bool { return false })
	start := &state{heap: slices.Clone(lent), carrying: st.carrying, forgetful: st.forgetful}
	for i := range start.heap {
		start.heap[i].depth = min(start.heap[i].depth, callee.depth-1)
	}
	start.atoms, start.tested, start.decided = st.atoms, st.tested, st.decided
	entry := r.invoke(callee, start)
	entry.lent = lent
	return entry
}

func isPointer(v *value) bool { return v.kind == pointerKind }

// appendValue spells out v, and reports whether it is free of pointers.
func (r *run) appendValue(b []byte, v *value) (_ []byte, pure bool) {
	if v == nil {
		return append(b, '?'), true
	}
	if v.kind == pointerKind {
		return b, false
	}
	b = append(b, byte(v.kind), flags(v.tracked, v.matched, v.loose))
	b = appendText(strconv.AppendInt(b, v.n, 10), v.text)
	b = r.appendLink(b, v.link)
	for _, t := range v.types {
		b = appendType(b, t)
	}
	for _, part := range v.parts {
		if b, pure = r.appendValue(b, part); !pure {
			return b, false
		}
	}
	return append(b, ')'), true
}

func (r *run) appendLink(b []byte, l *failure.Link) []byte {
	for ; l != nil; l = l.Next {
		if l.Of != nil {
			return append(appendText(b, l.Of.Name), byte(l.Depth))
		}
		b = append(b, byte(l.Loss), flags(l == Anything, l.Partial, l.Settled))
		b = strconv.AppendInt(b, int64(l.LostAt), 10)
		b = appendText(appendText(appendType(b, l.Type), l.Sentinel), l.Op)
		if r.mode != probing { // a probe's text is unknown, whatever is added to it
			b = appendText(b, l.Text)
		}
		b = r.appendLink(b, l.Beside)
	}
	return append(b, ';')
}

func appendType(b []byte, t *failure.Type) []byte {
	if t == nil {
		return append(b, '?')
	}
	return append(appendText(b, t.Name), byte(len(t.Methods)))
}

func appendText(b []byte, s string) []byte {
	return append(append(strconv.AppendInt(append(b, ' '), int64(len(s)), 10), ':'), s...)
}

func flags(bits ...bool) (packed byte) {
	for i, bit := range bits {
		if bit {
			packed |= 1 << i
		}
	}
	return packed
}
