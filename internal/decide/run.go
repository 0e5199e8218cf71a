package decide

import (
	"cmp"
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

type mode uint8

const (
	initializing mode = iota
	surveying
	probing
	following
	deciding
)

// A run is one pass over a function and what it calls.
type run struct {
	*Machine
	mode  mode
	trail Trail

	// While surveying: the sources so far, and the state before the root's current instruction.
	survey     *Survey
	found      map[sourceKey]*Source
	checkpoint *state

	// While following a failure: armed is set until the source has been passed.
	source  *Source
	failure *failure.Link
	armed   bool
	suppose Supposition
	// spared is set once the supposition's exception has been met.
	spared bool
	// watched is the test of [Machine.Selects]. Its result alone then counts as matched.
	watched *Hit
}

func (r *run) tracking() bool { return r.mode >= probing }

// A task is the states that wait at a block.
type task struct {
	// order puts a loop's next turn after the whole of this one.
	order, block int
	states       []*state
}

// An agenda is the work left in one call.
type agenda struct {
	tasks []task // the next is last
	// seen holds the states that have entered each loop.
	seen map[int][]*state
}

// blocks runs fr from an instruction on, and returns the states in which it returns.
func (r *run) blocks(fr *frame, block, index int, states []*state) (exits []*state) {
	var work agenda
	var spare []*state
	for {
		instrs := fr.fn.Blocks[block].Instrs
		for ; index < len(instrs)-1 && len(states) > 0; index++ {
			fr.block, fr.index = block, index
			next := spare[:0]
			for _, st := range states {
				next = r.execute(fr, st, &instrs[index], next)
			}
			if len(next) > len(states) {
				next = r.merged(next)
			}
			states, spare = next, states
		}
		for _, st := range states {
			if fr.at = &instrs[len(instrs)-1]; fr.at.Op == ir.Return {
				exits = append(exits, r.ret(fr, st))
			} else {
				r.branch(fr, &work, block, st)
			}
		}
		if len(work.tasks) == 0 {
			return exits
		}
		next := work.tasks[len(work.tasks)-1]
		work.tasks = work.tasks[:len(work.tasks)-1]
		block, index, states = next.block, 0, next.states
		if fr.fn.Blocks[block].LoopEnd > 0 {
			states = r.enterLoop(fr, &work, next)
		}
	}
}

func (r *run) merged(states []*state) (kept []*state) {
	for _, st := range states {
		kept = r.add(kept, st, maxVariants)
	}
	return kept
}

func (r *run) ret(fr *frame, st *state) *state {
	values := r.evalAll(fr, st, fr.at.Args)
	if fr.home {
		r.record(st, fr.at, "return", values)
	}
	st.result, st.exit = tuple(values...), fr.at
	return st
}

func (r *run) branch(fr *frame, work *agenda, block int, st *state) {
	succs := fr.fn.Blocks[block].Succs
	switch fr.at.Op {
	case ir.Stop:
		if fr.parent == nil {
			r.endPath(st, nil)
		}
	case ir.Jump:
		r.take(fr, work, block, succs[0], st)
	case ir.If:
		condition := r.eval(fr, st, &fr.at.Args[0])
		if condition.isTracked() {
			st.noteBranch(fr, condition)
			r.trail.Selected = r.trail.Selected || fr.home && condition.matched && !slices.ContainsFunc(succs, func(e ir.Edge) bool {
				return slices.ContainsFunc(fr.fn.Blocks[e.To].Phis, isShortCircuit)
			})
		}
		if r.spared && condition.is(murkyKind) && condition.matched {
			condition = boolean(r.suppose.Then != NothingElse)
		}
		// A constant such as runtime.GOOS == "windows" may differ elsewhere, which matters for what can arrive.
		if condition.isScalar() && (fr.at.Args[0].Kind != ir.Bool || r.mode == deciding) {
			r.take(fr, work, block, succs[1-condition.n], st)
			return
		}
		other := st.clone()
		if condition.isTracked() {
			st.doubts, other.doubts = st.doubts.split()
		} else if fr.at.Args[0].Kind == ir.Register {
			// A flag that is tested again has the same value then.
			st.set(fr.at.Args[0].Reg, boolean(true))
			other.set(fr.at.Args[0].Reg, boolean(false))
		}
		r.take(fr, work, block, succs[0], st)
		r.take(fr, work, block, succs[1], other)
	}
}

// isShortCircuit reports whether the phi is the value of a && b or a || b.
func isShortCircuit(phi ir.Phi) bool { return phi.Name == "&&" || phi.Name == "||" }

// take moves st along an edge.
func (r *run) take(fr *frame, work *agenda, from int, edge ir.Edge, st *state) {
	r.spend(1 + len(st.registers) + len(st.heap))
	target := &fr.fn.Blocks[edge.To]
	values := make([]*value, len(target.Phis))
	for i, phi := range target.Phis {
		values[i] = r.eval(fr, st, &phi.Edges[edge.From])
	}
	st.prune(fr, edge.To)
	for i, phi := range target.Phis {
		if r.watched != nil && st.peeked && fr.home && isShortCircuit(phi) {
			values[i], st.peeked = values[i].from(murky).withMatch(true), false
		}
		st.set(phi.Dst, values[i])
		if fr.home && r.mode == deciding {
			st.noteAssignment(phi.Name, values[i])
		}
	}

	order := 2 * edge.To
	if edge.To <= from {
		order = 2*target.LoopEnd - 1
	}
	if fr.parent == nil && r.tracking() && !st.alive() {
		if r.mode != deciding {
			return
		}
		if edge.To <= from && !slices.Contains(st.counting, edge.To) {
			r.endPath(st, &Atom{Key: "again"})
			return
		}
	}
	i, found := slices.BinarySearchFunc(work.tasks, task{order: order, block: edge.To}, func(a, b task) int {
		return cmp.Or(b.order-a.order, a.block-b.block)
	})
	if !found {
		work.tasks = slices.Insert(work.tasks, i, task{order: order, block: edge.To})
	}
	work.tasks[i].states = r.add(work.tasks[i].states, st, maxVariants)
}

// enterLoop returns those of the states at a loop's head that bring something new.
//
// A loop over a known table is unrolled while a failure is followed. Any other
// goes on until its states stop changing.
func (r *run) enterLoop(fr *frame, work *agenda, t task) (fresh []*state) {
	if work.seen == nil {
		work.seen = map[int][]*state{}
	}
	for _, st := range t.states {
		if i := slices.Index(st.counting, t.block); i >= 0 {
			st.counting = slices.Delete(slices.Clone(st.counting), i, i+1)
			if t.order%2 == 1 {
				for head := range work.seen {
					if t.block < head && head < fr.fn.Blocks[t.block].LoopEnd {
						delete(work.seen, head)
					}
				}
				fresh = append(fresh, st)
				continue
			}
		}
		seen := work.seen[t.block]
		switch i := r.like(seen, st, maxLoopVariants); {
		case i < 0:
			work.seen[t.block] = append(seen, st.clone())
			fresh = append(fresh, st)
		case r.merge(seen[i], st):
			fresh = append(fresh, seen[i].clone())
		}
	}
	return fresh
}

// leave notes what the root function returns in st.
func (r *run) leave(root *frame, st *state) {
	root.at = st.exit
	r.endPath(st, nil)
	for i, v := range st.result.parts {
		exit := Exit{Result: i, Sure: len(st.doubts) == 0, Exact: !st.guessed, Pos: st.exit.Pos}
		e := slices.Index(st.exit.Errors, i)
		if e >= 0 && st.exit.Types[e] != nil && !v.is(zeroKind) {
			v = r.stamp(root, r.box(root, st, v, st.exit.Types[e]))
		}
		switch {
		case e < 0:
			exit.Result, exit.Err = -1, st.heldError(v)
		case !v.is(elsewhereKind) && v.isTracked() == r.tracking():
			exit.Err = v.asError()
		case v == stale && !r.tracking():
			exit.Err = failure.Unknown
		}
		if exit.Err != nil {
			r.trail.Exits = append(r.trail.Exits, exit)
		}
	}
}
