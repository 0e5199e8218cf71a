package decide

import (
	"github.com/errclasslint/errclasslint/internal/ir"
)

type sourceKey struct {
	root, instr *ir.Instr
	result      int
}

// mark keeps the state before an instruction of the root, from which a failure that appears in it is followed.
func (r *run) mark(fr *frame, st *state) {
	if r.mode == surveying && fr.parent == nil {
		r.checkpoint = st.clone()
	}
}

// settle finishes an instruction other than a call whose result is an error.
// If nothing is known of that error, the instruction is a source.
func (r *run) settle(fr *frame, st *state, in *ir.Instr, result *value, out []*state) []*state {
	reads := in.Op == ir.Param || in.Op == ir.Load || in.Op == ir.Field
	if reads && result.is(errorKind) && result.tracked && fr.parent != nil && r.mode == following &&
		len(st.doubts) == 0 && !fr.doubted {
		r.arrive(fr, fr.calls, Arrival{Site: fr.site(), Err: result.link})
	}
	if (result == nil || result == stale) && fr.nameless() && (in.Place == "" || result == stale) {
		st.set(in.Dst, nil)
		return append(out, st)
	}
	if result != nil && result != stale {
		st.set(in.Dst, result)
		return append(out, st)
	}
	assign := func(st *state, v *value) {
		st.set(in.Dst, v)
		if in.Op != ir.Load {
			return
		}
		// The next read of the variable gives the same error, so that tests on the two add up.
		if pointer := r.eval(fr, st, &in.Args[0]); pointer.is(pointerKind) && !pointer.cell.many {
			st.write(fr, pointer, v)
		}
	}
	if source := r.discover(fr, 0); source != nil && result == nil {
		source.Place = in.Place
	}
	if carrier := r.inject(fr, st, 0); carrier != nil {
		assign(carrier, r.injected())
		out = append(out, carrier)
	}
	assign(st, elsewhere)
	return append(out, st)
}

// nameless reports whether unknown errors stay plain unknown values in this call.
// Following each from inside a helper would tell no more than following the helper's result.
func (fr *frame) nameless() bool { return fr.inline && fr.parent != nil }

// unknownResults makes a source of each error that a call gives and of which nothing is known.
func (r *run) unknownResults(fr *frame, in *ir.Instr, end returned, ends []returned) []returned {
	for _, result := range in.Errors {
		if end.results.part(step{index: result}) != nil || fr.nameless() {
			continue
		}
		if source := r.discover(fr, result); source != nil {
			source.Open = true
		}
		if carrier := r.inject(fr, end.state, result); carrier != nil {
			ends = append(ends, returned{carrier, end.results.with([]step{{index: result}}, r.injected())})
		}
		end.results = end.results.with([]step{{index: result}}, elsewhere)
	}
	return append(ends, end)
}

// discover notes that a result of the current instruction is a source. It returns nil unless surveying.
func (r *run) discover(fr *frame, result int) *Source {
	if r.mode != surveying || !fr.inline {
		return nil
	}
	root := fr
	for root.parent != nil {
		root = root.parent
	}
	key := sourceKey{root.at, fr.at, result}
	source := r.found[key]
	if source == nil {
		source = &Source{Site: fr.site(), Local: fr.local(), Result: result, root: root.fn, block: root.block, index: root.index}
		r.found[key] = source
		r.survey.Sources = append(r.survey.Sources, source)
	}
	source.before = r.add(source.before, r.checkpoint.clone(), maxVariants)
	return source
}

// inject returns a copy of st for the failure to appear in, if this is its source, or else nil.
func (r *run) inject(fr *frame, st *state, result int) *state {
	if !r.armed || st.carrying || !fr.inline || fr.at != r.source.Instr || result != r.source.Result {
		return nil
	}
	carrier := st.clone()
	carrier.carrying = true
	return carrier
}

func (r *run) injected() *value { return &value{kind: errorKind, link: r.failure, tracked: true} }
