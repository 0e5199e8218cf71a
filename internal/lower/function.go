package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/ir"
)

// A builder lowers one function.
type builder struct {
	*Package
	fn    *ssa.Function
	out   []ir.Instr
	order map[*ssa.BasicBlock]int
	regs  map[ssa.Value]ir.Reg
	// objects numbers the shared variables, from the same series as regs.
	objects map[objectKey]ir.Reg
	// own is the package-level variable being initialized, which is treated as a local one.
	own    *ssa.Global
	labels map[constantKey]string
}

func (p *Package) newBuilder(fn *ssa.Function) *builder {
	return &builder{Package: p, fn: fn, regs: map[ssa.Value]ir.Reg{}, objects: map[objectKey]ir.Reg{}}
}

func (b *builder) registers() int { return 1 + len(b.regs) + len(b.objects) }

func (b *builder) reg(v ssa.Value) ir.Reg {
	r, ok := b.regs[v]
	if !ok {
		r = ir.Reg(b.registers())
		b.regs[v] = r
	}
	return r
}

func (p *Package) function(fn *ssa.Function) *ir.Func {
	b := p.newBuilder(fn)
	f := &ir.Func{
		Name: p.Name(fn), Outer: p.Name(Outermost(fn)), Local: fn.Pkg != nil, Params: len(fn.Params),
		Predicate: isPredicate(fn.Signature), Platform: p.files.platform(fn.Pos()),
		Yields:   fn.Synthetic == "range-over-func yield",
		Captures: slices.ContainsFunc(fn.FreeVars, func(v *ssa.FreeVar) bool { return p.captures(v.Type()) }),
	}
	f.Captures, f.Predicate = f.Captures || f.Yields, f.Predicate && !f.Yields
	for result := range fn.Signature.Results().Variables() {
		f.Builds = f.Builds || isFunc(result.Type()) || p.holdsError(result.Type()) && !isErrorInterface(result.Type())
	}
	f.Builds = f.Builds || isErrorf(fn.Signature)
	if bound, _ := Contract(fn); bound {
		f.Builds = false // a connection's own error fields are its own business
	}
	if p.uses.tests[fn] {
		b.labels = p.constantNames(fn.Syntax())
	}

	blocks := reversePostorder(fn)
	b.order = make(map[*ssa.BasicBlock]int, len(blocks))
	for i, block := range blocks {
		b.order[block] = i
	}
	b.parameters()
	f.Blocks = make([]ir.Block, len(blocks))
	for i, block := range blocks {
		f.Blocks[i] = b.block(block)
	}
	f.Finish(b.registers())
	return f
}

// Outermost returns the declared function that fn is or lies in.
func Outermost(fn *ssa.Function) *ssa.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

func asks(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && IsBasic(results.At(results.Len()-1).Type(), types.IsBoolean)
}

// isErrorf reports whether the signature is like that of fmt.Errorf. What such a function returns depends on its format.
func isErrorf(signature *types.Signature) bool {
	params, results := slices.Collect(signature.Params().Variables()), signature.Results()
	if !signature.Variadic() || results.Len() != 1 || !IsError(results.At(0).Type()) {
		return false
	}
	args, ok := params[len(params)-1].Type().(*types.Slice)
	return ok && isEmptyInterface(args.Elem()) && len(params) > 1 && IsBasic(params[len(params)-2].Type(), types.IsString) &&
		!slices.ContainsFunc(params, func(v *types.Var) bool { return IsError(v.Type()) })
}

// isPredicate reports whether the results are a bool alone, or the error found and a bool.
func isPredicate(signature *types.Signature) bool {
	results := signature.Results()
	return asks(signature) && (results.Len() == 1 || results.Len() == 2 && IsError(results.At(0).Type()))
}

// captures reports whether a free variable of type t can lead to an error or a function.
func (p *Package) captures(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return isFunc(t) || p.holdsError(t)
}

// reversePostorder puts a branch's first successor first, so that a short
// error path stays next to its test and live ranges stay short.
func reversePostorder(fn *ssa.Function) []*ssa.BasicBlock {
	seen := make([]bool, len(fn.Blocks))
	order := make([]*ssa.BasicBlock, 0, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		for _, succ := range slices.Backward(block.Succs) {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		order = append(order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}

func (b *builder) parameters() {
	emit := func(v ssa.Value, index int) {
		if len(*v.Referrers()) > 0 {
			b.define(v, ir.Instr{Op: ir.Param, Index: index, Name: v.Name()})
		}
	}
	for i, param := range b.fn.Params {
		emit(param, i)
	}
	for i, free := range b.fn.FreeVars {
		emit(free, len(b.fn.Params)+i)
	}
}

func (b *builder) block(block *ssa.BasicBlock) (out ir.Block) {
	b.out = slices.Grow(b.out, len(block.Instrs))
	stopped := false
	for _, instr := range block.Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			out.Phis = append(out.Phis, ir.Phi{Dst: b.reg(phi), Edges: b.operands(phi.Edges...), Name: phi.Comment})
			continue
		}
		b.instruction(instr)
		if stopped = b.stops(instr); stopped {
			b.emit(ir.Instr{Op: ir.Stop})
			break
		}
	}
	out.Instrs, b.out = b.out, nil
	if !stopped {
		for _, succ := range block.Succs {
			out.Succs = append(out.Succs, ir.Edge{To: b.order[succ], From: slices.Index(succ.Preds, block)})
		}
	}
	return out
}

func (b *builder) emit(in ir.Instr) { b.out = append(b.out, in) }

// define emits the instruction that computes v.
func (b *builder) define(v ssa.Value, in ir.Instr) {
	in.Dst = b.reg(v)
	if !in.Pos.IsValid() {
		in.Pos = position(v)
	}
	if t := v.Type(); in.Op != ir.Call && in.Op != ir.Invoke && isErrorInterface(t) {
		in.Errors, in.Narrow = firstResult, !IsPlainError(t)
	}
	b.emit(in)
}

var firstResult = []int{0}

// position finds a position for values that have none of their own, such as implicit conversions.
func position(v ssa.Value) token.Pos {
	for !v.Pos().IsValid() {
		instr, ok := v.(ssa.Instruction)
		if _, phi := v.(*ssa.Phi); !ok || phi {
			break
		}
		operands := instr.Operands(nil)
		if len(operands) == 0 || *operands[0] == nil {
			break
		}
		v = *operands[0]
	}
	return v.Pos()
}
