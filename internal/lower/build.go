package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"
)

// buildSSA builds the SSA of the given files of the pass's package. This is most
// of what the analysis costs, so whatever cannot matter is left out.
func buildSSA(pass *analysis.Pass, files []*ast.File) *ssa.Package {
	program := ssa.NewProgram(pass.Fset, ssa.BareInits)
	program.SetNoReturn(exits)
	declareImports(program, pass)

	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return isData(&info, init.Rhs) || !slices.ContainsFunc(files, func(file *ast.File) bool {
			return file.FileStart <= init.Rhs.Pos() && init.Rhs.Pos() < file.FileEnd
		})
	})
	pkg := program.CreatePackage(pass.Pkg, files, &info, false)
	pkg.Build()
	return pkg
}

// declareImports declares just those functions and variables of other packages
// that are used. Given no syntax, package ssa would declare every member and method.
func declareImports(program *ssa.Program, pass *analysis.Pass) {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	decls := map[*types.Package][]ast.Decl{}
	declared := map[types.Object]bool{}
	for _, obj := range pass.TypesInfo.Uses {
		pkg := obj.Pkg()
		if pkg == nil || pkg == pass.Pkg || obj.Parent() != pkg.Scope() || declared[obj] {
			continue
		}
		name := ast.NewIdent(obj.Name())
		declared[obj], info.Defs[name] = true, obj
		switch obj.(type) {
		case *types.Func:
			decls[pkg] = append(decls[pkg], &ast.FuncDecl{Name: name, Type: new(ast.FuncType)})
		case *types.Var:
			decls[pkg] = append(decls[pkg], &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}})
		}
	}
	for pkg, decls := range decls {
		program.CreatePackage(pkg, []*ast.File{{Decls: decls}}, info, true)
	}
}

// maxData is the length in bytes of the longest literal of plain data that is built.
const maxData = 4096

// isData reports whether expr is a large table with no function or error in it.
// Those decide nothing about errors, and can dwarf a package's code.
func isData(info *types.Info, expr ast.Expr) bool {
	if expr.End()-expr.Pos() <= maxData {
		return false
	}
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.Ident:
			obj := info.Uses[node]
			if _, isFunc := obj.(*types.Func); isFunc || obj != nil && IsError(obj.Type()) {
				return false
			}
		}
	}
	return true
}
