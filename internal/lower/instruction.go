package lower

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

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
	case *ssa.Lookup:
		in := ir.Instr{Op: ir.Lookup, Args: b.operands(v.X, v.Index)}
		if v.CommaOk {
			in.Results = 2
		}
		b.define(v, in)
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
		if IsBasic(v.Type(), types.IsString) && IsBasic(v.X.Type(), types.IsString) {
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
