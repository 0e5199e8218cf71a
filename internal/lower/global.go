package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// constantGlobal returns the value of a package-level variable that is
// constant in effect: a sentinel, or a table that only its declaration writes.
func (p *Package) constantGlobal(global *ssa.Global) (ir.Operand, bool) {
	obj := global.Object()
	if obj == nil {
		return ir.Operand{}, false
	}
	name := symbol.Name(obj)
	op := ir.Operand{Kind: ir.Global, Text: name, Label: obj.Name()}
	if global.Pkg != p.ssa {
		switch {
		case !IsError(obj.Type()):
			return op, false
		case p.imports.Load(obj):
			return op, true
		case !IsStandard(obj.Pkg().Path()) || !types.IsInterface(obj.Type()):
			return ir.Operand{Kind: ir.Error, Link: &failure.Link{Sentinel: name}, Label: obj.Name()}, true
		}
		return ir.Operand{Kind: ir.Error, Link: failure.StandardSentinel(name), Label: obj.Name()}, true
	}
	if p.uses.assigned[global] || len(p.uses.initial[global]) == 0 {
		return op, false
	}
	if !IsError(obj.Type()) {
		switch obj.Type().Underlying().(type) {
		case *types.Signature, *types.Map:
			if obj.Exported() {
				return op, false // a hook or a registry, which importers may change
			}
		case *types.Slice, *types.Array, *types.Struct:
		default:
			return op, false
		}
	}
	p.globals[name] = global
	return op, true
}

// maxInitializer caps the instructions of an initializer that is worth running.
const maxInitializer = 1 << 17

// initializer makes a function of the part of the package's initialization that sets global.
func (p *Package) initializer(global *ssa.Global) *ir.Func {
	needed := map[ssa.Instruction]bool{}
	branches := false
	var need func(ssa.Instruction)
	var needWrites func(addr ssa.Value)
	need = func(instr ssa.Instruction) {
		if needed[instr] {
			return
		}
		needed[instr] = true
		switch v := instr.(type) {
		case *ssa.Phi:
			branches = true
			return
		case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MakeMap:
			needWrites(v.(ssa.Value))
		}
		for _, operand := range instr.Operands(nil) {
			if def, ok := (*operand).(ssa.Instruction); ok {
				need(def)
			}
		}
	}
	needWrites = func(addr ssa.Value) {
		for _, use := range *addr.Referrers() {
			switch use := use.(type) {
			case *ssa.Store:
				if use.Addr == addr {
					need(use)
				}
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.MapUpdate:
				need(use)
			}
		}
	}
	for _, instr := range p.uses.initial[global] {
		need(instr)
	}

	b := p.newBuilder(p.ssa.Func("init"))
	b.own = global
	f := &ir.Func{Name: symbol.Name(global.Object())}
	if !branches && len(needed) <= maxInitializer {
		b.labels = p.constantNames(p.declaration(global.Pos()))
		ordered := make([]ssa.Instruction, 0, len(needed))
		for instr := range needed {
			ordered = append(ordered, instr)
		}
		slices.SortFunc(ordered, func(x, y ssa.Instruction) int { return p.uses.initOrder[x] - p.uses.initOrder[y] })
		for _, instr := range ordered {
			b.instruction(instr)
		}
		result := b.reg(p.ssa.Func("init"))
		if pairs, ok := b.mapLiteral(p.uses.initial[global][0]); ok {
			b.emit(ir.Instr{Op: ir.Copy, Dst: result, Args: []ir.Operand{pairs}})
		} else {
			b.emit(ir.Instr{Op: ir.Load, Dst: result, Args: b.operands(global)})
		}
		if t := global.Object().Type(); IsError(t) && !types.IsInterface(t) {
			b.emit(ir.Instr{Op: ir.Box, Dst: result, Args: []ir.Operand{{Kind: ir.Register, Reg: result}}, Type: p.Describe(t)})
		}
		b.emit(ir.Instr{Op: ir.Return, Args: []ir.Operand{{Kind: ir.Register, Reg: result}}})
	} else {
		b.emit(ir.Instr{Op: ir.Return, Args: []ir.Operand{{}}})
	}
	if IsError(global.Object().Type()) {
		b.out[len(b.out)-1].Errors = firstResult
	}
	f.Blocks = []ir.Block{{Instrs: b.out}}
	f.Finish(b.registers())
	return f
}

// declaration returns the spec of the package-level variable at pos, or nil.
func (p *Package) declaration(pos token.Pos) ast.Node {
	within := func(n ast.Node, pos token.Pos) int {
		switch {
		case n.End() <= pos:
			return -1
		case n.Pos() > pos:
			return 1
		}
		return 0
	}
	for _, file := range p.pass.Files {
		i, found := slices.BinarySearchFunc(file.Decls, pos, func(d ast.Decl, pos token.Pos) int { return within(d, pos) })
		if !found {
			continue
		}
		specs := file.Decls[i].(*ast.GenDecl).Specs
		i, _ = slices.BinarySearchFunc(specs, pos, func(s ast.Spec, pos token.Pos) int { return within(s, pos) })
		return specs[i]
	}
	return nil
}
