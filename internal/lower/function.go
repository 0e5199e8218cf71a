package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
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
	return results.Len() > 0 && isBasic(results.At(results.Len()-1).Type(), types.IsBoolean)
}

// isErrorf reports whether the signature is like that of fmt.Errorf. What such a function returns depends on its format.
func isErrorf(signature *types.Signature) bool {
	params, results := slices.Collect(signature.Params().Variables()), signature.Results()
	if !signature.Variadic() || results.Len() != 1 || !IsError(results.At(0).Type()) {
		return false
	}
	args, ok := params[len(params)-1].Type().(*types.Slice)
	return ok && isEmptyInterface(args.Elem()) && len(params) > 1 && isBasic(params[len(params)-2].Type(), types.IsString) &&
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
		in.Errors, in.Narrow = firstResult, !types.Identical(t, errorType)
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

func (b *builder) instruction(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Call:
		b.call(v, ir.Call)
	case *ssa.Go:
		b.call(v, ir.Go)
	case *ssa.Defer:
		b.call(v, ir.Defer)
	case *ssa.RunDefers:
		b.emit(ir.Instr{Op: ir.RunDefers})
	case *ssa.Store:
		if !b.inLiteral(v.Addr) {
			b.store(v.Addr, v.Val, v.Pos())
		}
	case *ssa.Send:
		b.store(v.Chan, v.X, v.Pos())
	case *ssa.MapUpdate:
		b.emit(ir.Instr{Op: ir.Effect, Name: label(v.Map), Args: b.operands(v.Key, v.Value), Pos: v.Pos()})
	case *ssa.If:
		b.emit(ir.Instr{Op: ir.If, Args: b.operands(v.Cond), Pos: position(v.Cond)})
	case *ssa.Jump:
		b.emit(ir.Instr{Op: ir.Jump})
	case *ssa.Return:
		b.ret(v)
	case *ssa.Panic:
		b.emit(ir.Instr{Op: ir.Effect, Name: "panic", Args: b.operands(v.X), Pos: v.Pos()})
		b.emit(ir.Instr{Op: ir.Stop})
	case ssa.Value:
		b.value(v)
	}
}

func (b *builder) store(addr, value ssa.Value, pos token.Pos) {
	b.emit(ir.Instr{
		Op: ir.Store, Args: []ir.Operand{b.object(addr), b.object(value)},
		Name: label(addr), Place: b.place(addr), Pos: pos,
	})
}

func (b *builder) load(v, addr ssa.Value) {
	b.define(v, ir.Instr{Op: ir.Load, Args: []ir.Operand{b.object(addr)}, Name: label(addr), Place: b.place(addr)})
}

func (b *builder) ret(ret *ssa.Return) {
	in := ir.Instr{Op: ir.Return, Pos: ret.Pos()}
	for i, result := range ret.Results {
		in.Args = append(in.Args, b.object(result))
		if t := b.fn.Signature.Results().At(i).Type(); b.isError(t) {
			var concrete *failure.Type
			if !types.IsInterface(t) {
				concrete = b.Describe(t)
			}
			in.Errors, in.Types = append(in.Errors, i), append(in.Types, concrete)
		}
	}
	b.emit(in)
}

func (b *builder) value(v ssa.Value) {
	simple := func(op ir.Op, args ...ssa.Value) { b.define(v, ir.Instr{Op: op, Args: b.operands(args...)}) }
	switch v := v.(type) {
	case *ssa.Alloc:
		if !b.inLiteral(v) {
			b.emit(ir.Instr{Op: ir.Alloc, Dst: b.reg(v)})
		}
	case *ssa.FieldAddr:
		if !b.inLiteral(v) {
			b.define(v, ir.Instr{Op: ir.FieldAddr, Args: []ir.Operand{b.object(v.X)}, Index: v.Field, Name: label(v)})
		}
	case *ssa.IndexAddr:
		if !b.inLiteral(v) {
			b.define(v, ir.Instr{Op: ir.IndexAddr, Args: []ir.Operand{b.object(v.X), b.operand(v.Index)}})
		}
	case *ssa.Field:
		b.define(v, ir.Instr{Op: ir.Field, Args: b.operands(v.X), Index: v.Field, Name: label(v), Place: b.place(v)})
	case *ssa.Index:
		simple(ir.Index, v.X, v.Index)
	case *ssa.UnOp:
		b.unary(v)
	case *ssa.BinOp:
		b.define(v, ir.Instr{Op: ir.Binary, Name: v.Op.String(), Args: b.operands(v.X, v.Y), Index: b.countedLoop(v.X)})
		if name := tally(v); name != "" {
			b.emit(ir.Instr{Op: ir.Effect, Name: name, Args: b.operands(v.Y), Pos: v.Pos()})
		}
	case *ssa.Extract:
		b.extract(v)
	case *ssa.Select:
		for _, state := range v.States {
			if state.Send != nil {
				b.store(state.Chan, state.Send, state.Pos)
			}
		}
	case *ssa.MakeInterface:
		b.box(v, v.X)
	case *ssa.ChangeInterface:
		simple(ir.Copy, v.X)
	case *ssa.ChangeType:
		b.define(v, ir.Instr{Op: ir.Copy, Args: []ir.Operand{b.object(v.X)}})
	case *ssa.Convert:
		if isBasic(v.Type(), types.IsString) && isBasic(v.X.Type(), types.IsString) {
			simple(ir.Copy, v.X)
		} else {
			simple(ir.Derive, v.X)
		}
	case *ssa.TypeAssert:
		in := ir.Instr{Op: ir.Assert, Args: b.operands(v.X), Type: b.Describe(v.AssertedType)}
		if v.CommaOk {
			in.Results = 2
		}
		b.define(v, in)
	case *ssa.MakeClosure:
		in := ir.Instr{Op: ir.Closure, Args: b.operands(v.Fn)}
		for _, binding := range v.Bindings {
			in.Args = append(in.Args, b.object(binding))
		}
		b.define(v, in)
	case *ssa.Slice:
		if list, ok := b.literal(v); ok {
			b.define(v, ir.Instr{Op: ir.Copy, Args: []ir.Operand{list}})
		} else {
			simple(ir.Derive, v.X)
		}
	case *ssa.MakeChan, *ssa.MakeSlice:
		simple(ir.Derive)
	case *ssa.MakeMap:
	default:
		var args []ssa.Value
		for _, operand := range v.(ssa.Instruction).Operands(nil) {
			if *operand != nil {
				args = append(args, *operand)
			}
		}
		simple(ir.Derive, args...)
	}
}

func (b *builder) unary(v *ssa.UnOp) {
	switch global, _ := v.X.(*ssa.Global); {
	case v.Op == token.NOT:
		b.define(v, ir.Instr{Op: ir.Not, Args: b.operands(v.X)})
	case v.Op == token.ARROW && v.CommaOk: // see extract
	case v.Op == token.MUL && global != nil && b.isConstant(global): // see operand
	case v.Op == token.ARROW, v.Op == token.MUL:
		b.load(v, v.X)
	default:
		b.define(v, ir.Instr{Op: ir.Derive, Args: b.operands(v.X)})
	}
}

// extract makes the value that a select or a "v, ok := <-c" receives a load of its own.
func (b *builder) extract(v *ssa.Extract) {
	switch tuple := v.Tuple.(type) {
	case *ssa.Select:
		received := v.Index - 2
		for _, state := range tuple.States {
			if state.Send != nil {
				continue
			}
			if received--; received == -1 {
				b.load(v, state.Chan)
			}
		}
	case *ssa.UnOp:
		if v.Index == 0 {
			b.load(v, tuple.X)
		}
	default:
		b.define(v, ir.Instr{Op: ir.Extract, Args: b.operands(tuple), Index: v.Index})
	}
}

func (b *builder) box(v, x ssa.Value) {
	in := ir.Instr{Op: ir.Box, Args: []ir.Operand{b.object(x)}, Pos: position(x)}
	pointer, _ := types.Unalias(x.Type()).(*types.Pointer)
	switch {
	case pointer != nil && isEmptyInterface(v.Type()) && (types.IsInterface(pointer.Elem()) || IsError(pointer.Elem())):
		in.Op, in.Type = ir.Target, b.Describe(pointer.Elem())
	case types.IsInterface(x.Type()): // a type parameter
		in.Op = ir.Copy
	case b.isError(x.Type()):
		in.Type = b.Describe(x.Type())
	}
	b.define(v, in)
}

// tally returns the name of the variable that v adds to, as in diskErrors++, unless that steers a loop.
func tally(v *ssa.BinOp) (name string) {
	if v.Op != token.ADD || !isBasic(v.Type(), types.IsInteger) {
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
	return ok && isBasic(v.Type(), types.IsBoolean)
}

// countedLoop returns 1 + the header of the loop whose counter v is, or 0.
func (b *builder) countedLoop(v ssa.Value) int {
	if next, ok := v.(*ssa.BinOp); ok {
		v = next.X
	}
	phi, ok := v.(*ssa.Phi)
	if !ok || !isBasic(phi.Type(), types.IsInteger) {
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

// place names the field or package-level variable that v is the address of, or the channel or slice in.
func (b *builder) place(v ssa.Value) string {
	if !b.holdsError(v.Type()) {
		return ""
	}
	if addr, ok := v.(*ssa.FieldAddr); ok {
		if fields, ok := addr.X.Type().Underlying().(*types.Pointer); ok {
			if fields, ok := fields.Elem().Underlying().(*types.Struct); ok {
				b.imports.Load(fields.Field(addr.Field).Origin())
			}
		}
	}
	return Place(v)
}

// Place names the field or package-level variable behind v, or is "".
func Place(v ssa.Value) string {
	var owner types.Type
	switch v := v.(type) {
	case *ssa.Global:
		return v.Pkg.Pkg.Path() + "." + v.Name()
	case *ssa.UnOp:
		if _, pointer := v.Type().Underlying().(*types.Pointer); v.Op != token.MUL || pointer {
			return ""
		}
		return Place(v.X)
	case *ssa.IndexAddr:
		return Place(v.X)
	case *ssa.ChangeType:
		return Place(v.X)
	case *ssa.FieldAddr:
		owner = v.X.Type()
	case *ssa.Field:
		owner = v.X.Type()
	}
	// An error type's cause varies with each value, so pooling its stores would invent flows.
	if named := symbol.Named(owner); owner != nil && named != nil && !IsError(types.NewPointer(named)) {
		return symbol.Name(named.Obj()) + "." + label(v)
	}
	return ""
}
