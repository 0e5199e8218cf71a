package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/ir"
)

// literal returns the elements of a slice literal or of a call's variadic arguments.
func (b *builder) literal(slice *ssa.Slice) (ir.Operand, bool) {
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || !b.inLiteral(array) || written(slice) {
		return ir.Operand{}, false
	}
	length := array.Type().Underlying().(*types.Pointer).Elem().Underlying().(*types.Array).Len()
	if length > maxLiteral {
		return ir.Operand{}, false
	}
	list := b.contents(array)
	list.Kind = ir.List
	for int64(len(list.Parts)) < length {
		list.Parts = append(list.Parts, ir.Operand{Kind: ir.Zero})
	}
	return list, true
}

// maxLiteral keeps out sparse literals such as []int{1 << 30: 1}.
const maxLiteral = 1 << 16

func written(slice *ssa.Slice) bool {
	return slices.ContainsFunc(*slice.Referrers(), func(use ssa.Instruction) bool {
		element, ok := use.(*ssa.IndexAddr)
		return ok && !onlyRead(element)
	})
}

// inLiteral reports whether addr lies in the array behind a slice literal or variadic arguments.
func (b *builder) inLiteral(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.Alloc:
		return addr.Comment == "slicelit" || addr.Comment == "varargs"
	case *ssa.IndexAddr:
		return b.inLiteral(addr.X)
	case *ssa.FieldAddr:
		return b.inLiteral(addr.X)
	}
	return false
}

// contents gathers what a literal stores at addr.
func (b *builder) contents(addr ssa.Value) ir.Operand {
	whole := ir.Operand{Kind: ir.Composite}
	set := func(index int, part ssa.Value) {
		for len(whole.Parts) <= index {
			whole.Parts = append(whole.Parts, ir.Operand{Kind: ir.Zero})
		}
		whole.Parts[index] = b.contents(part)
	}
	for _, use := range *addr.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			return b.operand(use.Val)
		case *ssa.FieldAddr:
			set(use.Field, use)
		case *ssa.IndexAddr:
			if index, ok := use.Index.(*ssa.Const); ok && index.Int64() < maxLiteral {
				set(int(index.Int64()), use)
			}
		}
	}
	return whole
}

// mapLiteral returns the keys and values of the map, if instr stores a literal one.
func (b *builder) mapLiteral(instr ssa.Instruction) (pairs ir.Operand, ok bool) {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return pairs, false
	}
	literal, ok := store.Val.(*ssa.MakeMap)
	if !ok {
		return pairs, false
	}
	pairs.Kind = ir.List
	for _, use := range *literal.Referrers() {
		if entry, ok := use.(*ssa.MapUpdate); ok {
			pairs.Parts = append(pairs.Parts, ir.Operand{Kind: ir.Composite, Parts: b.operands(entry.Key, entry.Value)})
		}
	}
	return pairs, true
}
