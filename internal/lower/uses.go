package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// uses is what one pass over the whole package shows about its functions and variables.
// Test files do not count, so that a package gets the same findings with and without them.
type uses struct {
	// called and passed hold the functions that are called directly, and used in any other way.
	called, passed map[*ssa.Function]bool
	// stored holds those of the passed that get out of sight, and relayed those whose results may come back by a way that is not followed.
	stored, relayed map[*ssa.Function]bool
	// invoked holds the names of the methods that are called through interfaces.
	invoked map[string]bool
	// errors holds the functions that handle errors, and tests those that also test them.
	errors, tests map[*ssa.Function]bool

	// initial lists the instructions that start a variable's initialization.
	initial   map[*ssa.Global][]ssa.Instruction
	initOrder map[ssa.Instruction]int
	assigned  map[*ssa.Global]bool
	// stores counts the instructions that store an error in each place.
	stores map[string]int

	// opened holds the error types whose cause is read outside their own methods.
	opened map[*types.TypeName]bool

	hooks map[failure.Hook]bool
}

func (p *Package) scan() {
	p.uses = uses{
		called: map[*ssa.Function]bool{}, passed: map[*ssa.Function]bool{}, invoked: map[string]bool{},
		stored: map[*ssa.Function]bool{}, relayed: map[*ssa.Function]bool{},
		errors: map[*ssa.Function]bool{}, tests: map[*ssa.Function]bool{},
		initial: map[*ssa.Global][]ssa.Instruction{}, initOrder: map[ssa.Instruction]int{},
		assigned: map[*ssa.Global]bool{}, stores: map[string]int{}, hooks: map[failure.Hook]bool{},
		opened: map[*types.TypeName]bool{},
	}
	var operands []*ssa.Value
	initializer := p.ssa.Func("init")
	for _, fn := range p.Funcs {
		inTest := InTest(p.pass.Fset, fn.Pos())
		if slices.ContainsFunc(fn.Params, func(v *ssa.Parameter) bool { return p.isError(v.Type()) }) {
			p.uses.errors[fn] = true
		}
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				p.noteErrors(fn, instr)
				if fn == initializer {
					p.uses.initOrder[instr] = len(p.uses.initOrder)
				}
				if inTest || fn == initializer && InTest(p.pass.Fset, instr.Pos()) && !p.initializes(instr) {
					continue
				}
				p.noteHooks(instr)
				operands = instr.Operands(operands[:0])
				for _, operand := range operands {
					p.noteUse(instr, operand, fn == initializer)
				}
			}
		}
	}
	p.noteOwnTypes()
	delete(p.uses.errors, initializer) // each variable's initializer is run when it is needed
}

// initializes reports whether instr stores straight into a package-level variable.
func (p *Package) initializes(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return false
	}
	_, ok = store.Addr.(*ssa.Global)
	return ok
}

func (p *Package) noteErrors(fn *ssa.Function, instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Field:
		p.noteOpened(fn, v.X.Type(), v.Type())
	case *ssa.UnOp:
		if field, ok := v.X.(*ssa.FieldAddr); ok {
			p.noteOpened(fn, field.X.Type(), v.Type())
		}
	case *ssa.TypeAssert:
		p.uses.tests[fn] = p.uses.tests[fn] || p.isError(v.X.Type())
	case *ssa.Call:
		p.uses.errors[fn] = p.uses.errors[fn] || slices.ContainsFunc(v.Call.Args, takesError)
		p.uses.tests[fn] = p.uses.tests[fn] || v.Call.Signature().Results().Len() > 0 &&
			slices.ContainsFunc(v.Call.Args, func(arg ssa.Value) bool { return arg.Type() == errorType })
	case *ssa.Store:
		if _, isNil := v.Val.(*ssa.Const); !isNil && v.Val.Type() == errorType && !InTest(p.pass.Fset, fn.Pos()) {
			p.uses.stores[Place(v.Addr)]++
		}
	case *ssa.Return:
		p.uses.errors[fn] = p.uses.errors[fn] || slices.ContainsFunc(v.Results, func(r ssa.Value) bool { return p.isError(r.Type()) })
	}
	if v, ok := instr.(ssa.Value); ok && !p.uses.errors[fn] && isErrorInterface(v.Type()) {
		p.uses.errors[fn] = true
	}
}

// takesError reports whether v is a callback that is given errors.
func takesError(v ssa.Value) bool {
	signature, ok := v.Type().Underlying().(*types.Signature)
	return ok && slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(p *types.Var) bool { return p.Type() == errorType })
}

func (p *Package) noteOpened(fn *ssa.Function, owner, field types.Type) {
	if field != errorType {
		return
	}
	named := symbol.Named(owner)
	if receiver := fn.Signature.Recv(); named != nil && !InTest(p.pass.Fset, fn.Pos()) && (receiver == nil || symbol.Named(receiver.Type()) != named) {
		p.uses.opened[named.Obj()] = named.Obj().Pkg() == p.pass.Pkg
	}
}

func (p *Package) noteUse(instr ssa.Instruction, operand *ssa.Value, initializing bool) {
	call, _ := instr.(ssa.CallInstruction)
	direct := call != nil && operand == &call.Common().Value
	if direct && call.Common().IsInvoke() {
		p.uses.invoked[call.Common().Method.Name()] = true
		return
	}
	value := *operand
	if _, converted := instr.(*ssa.ChangeType); converted && isFunc(value.Type()) {
		return // the uses of the result count
	}
	if converted, ok := value.(*ssa.ChangeType); ok && isFunc(value.Type()) {
		value, direct = converted.X, false
	}
	switch v := value.(type) {
	case *ssa.Function:
		if _, closure := instr.(*ssa.MakeClosure); !closure {
			p.noteFunc(v, instr, direct)
		}
	case *ssa.MakeClosure:
		p.noteFunc(v.Fn.(*ssa.Function), instr, direct)
	case *ssa.Global:
		switch {
		case v.Pkg != p.ssa:
		case initializing && writes(instr, v):
			p.uses.initial[v] = append(p.uses.initial[v], instr)
		case !reads(instr):
			p.uses.assigned[v] = true
		}
	}
}

func (p *Package) noteFunc(fn *ssa.Function, use ssa.Instruction, direct bool) {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if method, ok := fn.Object().(*types.Func); ok && fn.Synthetic != "" && method.Pkg() == p.pass.Pkg {
		// A method value or expression stands for the method.
		if declared := p.ssa.Prog.FuncValue(method.Origin()); declared != nil && declared != fn {
			p.uses.passed[declared] = true
			p.noteFunc(declared, use, direct)
		} else {
			p.uses.invoked[method.Name()] = true
		}
	}
	if direct && use.Parent().Synthetic != "package initializer" {
		p.uses.called[fn] = true
		return
	}
	p.uses.passed[fn] = true
	switch use := use.(type) {
	case ssa.CallInstruction:
		for result := range use.Common().Signature().Results().Variables() {
			p.uses.relayed[fn] = p.uses.relayed[fn] || p.isError(result.Type()) || isFunc(result.Type())
		}
	case *ssa.Phi:
		p.uses.relayed[fn] = true
	case *ssa.Store:
		_, element := use.Addr.(*ssa.IndexAddr)
		p.uses.relayed[fn], p.uses.stored[fn] = p.uses.relayed[fn] || element, p.uses.stored[fn] || !element
	default:
		p.uses.stored[fn] = true
	}
}

func writes(instr ssa.Instruction, global *ssa.Global) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr == global
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return !onlyRead(instr.(ssa.Value))
	}
	return false
}

// reads reports whether instr does no more than read through the address that it is given.
func reads(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return instr.Op == token.MUL && !slices.ContainsFunc(*instr.Referrers(), func(use ssa.Instruction) bool {
			switch use := use.(type) {
			case *ssa.IndexAddr:
				return !onlyRead(use)
			case *ssa.Lookup, *ssa.Range:
				return false
			}
			_, isMap := instr.Type().Underlying().(*types.Map)
			return isMap
		})
	case *ssa.FieldAddr, *ssa.IndexAddr:
		return onlyRead(instr.(ssa.Value))
	}
	return false
}

func onlyRead(addr ssa.Value) bool {
	return !slices.ContainsFunc(*addr.Referrers(), func(use ssa.Instruction) bool { return !reads(use) })
}

// HandlesErrors reports whether any value in fn is an error.
func (p *Package) HandlesErrors(fn *ssa.Function) bool { return p.uses.errors[fn] }

// Closed reports whether every call of fn is in sight: it is unexported or a
// closure, and is called, and only ever directly.
func (p *Package) Closed(fn *ssa.Function) bool {
	if !p.uses.called[fn] || p.uses.passed[fn] {
		return false
	}
	if fn.Parent() != nil {
		return true
	}
	name := fn.Name()
	return !token.IsExported(name) && (fn.Signature.Recv() == nil || !p.uses.invoked[name]) &&
		(!p.files.elsewhere[name] || p.files.platform(fn.Pos()))
}

// Handed reports whether fn is a closure or an unexported function that is used
// as a value, but stays in sight. relayed is set if its error may then come
// back to this package by a way that is not followed.
func (p *Package) Handed(fn *ssa.Function) (handed, relayed bool) {
	if fn.Parent() == nil && token.IsExported(fn.Name()) || p.uses.stored[fn] {
		return false, false
	}
	return p.uses.passed[fn], p.uses.relayed[fn] || fn.Signature.Recv() != nil && p.uses.invoked[fn.Name()]
}

// StoredOnce reports whether just one instruction stores errors in the place.
func (p *Package) StoredOnce(place string) bool { return p.uses.stores[place] == 1 }
