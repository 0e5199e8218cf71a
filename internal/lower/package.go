// Package lower turns a package's SSA into package ir's form.
//
// All that needs go/types is settled here: which calls the catalogue knows,
// which types are errors, and which variables are constant in effect.
package lower

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// Imports gives access to what is known of other packages.
type Imports interface {
	// Load makes the facts about obj available by name, and reports whether there are any.
	Load(obj types.Object) bool
	// NoReturn reports whether the loaded function never returns.
	NoReturn(name string) bool
}

// A Package lowers its functions on demand.
type Package struct {
	// Funcs lists the functions that have source, closures too, in source order.
	Funcs []*ssa.Function

	pass      *analysis.Pass
	ssa       *ssa.Package
	imports   Imports
	transport []symbol.Pattern

	byName   map[string]*ssa.Function
	names    map[*ssa.Function]string
	globals  map[string]*ssa.Global
	lowered  map[string]*ir.Func
	noReturn map[*ssa.Function]bool

	uses       uses
	files      files
	types      typeutil.Map // of *failure.Type
	carried    typeutil.Map // of bool
	errorTypes map[errorKey]bool
	errnos     map[uint64][]string
}

// New builds the SSA of some of the package's files, which must be all or all but
// the tests. Calls that match transport need a wrapper too.
func New(pass *analysis.Pass, files []*ast.File, imports Imports, transport []symbol.Pattern) *Package {
	p := &Package{
		pass: pass, imports: imports, transport: transport,
		ssa:        buildSSA(pass, files),
		byName:     map[string]*ssa.Function{},
		names:      map[*ssa.Function]string{},
		globals:    map[string]*ssa.Global{},
		lowered:    map[string]*ir.Func{},
		errorTypes: map[errorKey]bool{},
		noReturn:   map[*ssa.Function]bool{},
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				p.add(p.ssa.Prog.FuncValue(pass.TypesInfo.Defs[decl.Name].(*types.Func)))
			}
		}
	}
	p.add(p.ssa.Func("init"))
	p.files = readFiles(pass)
	p.scan()
	return p
}

func (p *Package) add(fn *ssa.Function) {
	if fn == nil || fn.Blocks == nil {
		return
	}
	p.Funcs = append(p.Funcs, fn)
	p.Name(fn)
	for _, closure := range fn.AnonFuncs {
		p.add(closure)
	}
}

// Name returns the name by which ir refers to fn.
func (p *Package) Name(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	name, ok := p.names[fn]
	if ok {
		return name
	}
	switch obj := fn.Object(); {
	case fn.Parent() != nil:
		name = p.Name(fn.Parent()) + fn.Name()[len(fn.Parent().Name()):]
	case obj == nil, fn.Synthetic != "" && fn.Blocks != nil:
		name = fn.String()
	default:
		name = symbol.Scope(obj) + "." + fn.Name()
		if obj.Pkg() != p.pass.Pkg {
			p.imports.Load(obj)
		}
	}
	if fn.Name() == "_" {
		name += strconv.Itoa(len(p.names))
	}
	p.names[fn] = name
	if fn.Blocks != nil {
		p.byName[name] = fn
	}
	return name
}

// Source returns the SSA of this package's function of that name, or nil.
func (p *Package) Source(name string) *ssa.Function { return p.byName[name] }

// Func returns this package's function or initializer of that name, or nil.
func (p *Package) Func(name string) *ir.Func {
	f, ok := p.lowered[name]
	if ok {
		return f
	}
	if fn := p.byName[name]; fn != nil {
		f = p.function(fn)
	} else if global := p.globals[name]; global != nil {
		f = p.initializer(global)
	} else {
		return nil
	}
	p.lowered[name] = f
	return f
}

// Sentinel returns the name of the initializer of a package-level error
// variable that is never assigned again, or "".
func (p *Package) Sentinel(v *types.Var) string {
	global, _ := p.ssa.Members[v.Name()].(*ssa.Global)
	if global == nil || !IsError(v.Type()) {
		return ""
	}
	if op, ok := p.constantGlobal(global); ok && op.Kind == ir.Global {
		return op.Text
	}
	return ""
}

// Shares reports whether a call of fn can be handed an error, or somewhere to put one.
func (p *Package) Shares(fn *ssa.Function) bool {
	makes := false
	for result := range fn.Signature.Results().Variables() {
		makes = makes || p.holdsError(result.Type())
	}
	return slices.ContainsFunc(fn.Params, func(param *ssa.Parameter) bool {
		switch t := param.Type().Underlying().(type) {
		case *types.Signature:
			return slices.ContainsFunc(slices.Collect(t.Results().Variables()), func(v *types.Var) bool { return IsError(v.Type()) })
		case *types.Slice:
			return p.holdsError(t) || makes && isEmptyInterface(t.Elem())
		case *types.Pointer:
			return IsError(param.Type()) || IsError(t.Elem())
		}
		return p.holdsError(param.Type())
	})
}

// Describe returns the catalogue's form of a type.
func (p *Package) Describe(t types.Type) *failure.Type {
	known, ok := p.types.At(t).(*failure.Type)
	if !ok {
		known = p.describe(t)
		p.types.Set(t, known)
	}
	return known
}
