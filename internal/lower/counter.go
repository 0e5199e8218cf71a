package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// tally returns the name of the variable that v adds to, as in diskErrors++, unless that steers a loop.
func tally(v *ssa.BinOp) (name string) {
	if v.Op != token.ADD || !IsBasic(v.Type(), types.IsInteger) {
		return ""
	}
	for _, use := range *v.Referrers() {
		phi, ok := use.(*ssa.Phi)
		if !ok || slices.ContainsFunc(*phi.Referrers(), isComparison) {
			return ""
		}
		name = phi.Comment
	}
	return name
}

func isComparison(instr ssa.Instruction) bool {
	v, ok := instr.(*ssa.BinOp)
	return ok && IsBasic(v.Type(), types.IsBoolean)
}

// countedLoop returns 1 + the header of the loop whose counter v is, or 0.
func (b *builder) countedLoop(v ssa.Value) int {
	if next, ok := v.(*ssa.BinOp); ok {
		v = next.X
	}
	phi, ok := v.(*ssa.Phi)
	if !ok || !IsBasic(phi.Type(), types.IsInteger) {
		return 0
	}
	head := b.order[phi.Block()]
	for i, edge := range phi.Edges {
		// Unrolling ends only if every turn moves the counter.
		if next, ok := edge.(*ssa.BinOp); b.order[phi.Block().Preds[i]] >= head && (!ok || next.X != phi || !isOne(next.Y) || next.Op != token.ADD && next.Op != token.SUB) {
			return 0
		}
	}
	return 1 + head
}

func isOne(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.ExactString() == "1"
}
