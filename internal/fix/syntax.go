package fix

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

type cursor = inspector.Cursor

// enclosing returns the innermost N at or around at, or nil.
func enclosing[N ast.Node](at cursor) (n N, found cursor) {
	for c := range at.Enclosing(n) {
		return c.Node().(N), c
	}
	return n, found
}

// function returns the innermost function around at or, outside any, the file.
func function(at cursor) cursor {
	for c := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return c
	}
	return at
}

// declaration returns the top-level declaration around at.
func declaration(at cursor) cursor {
	for at.ParentEdgeKind() != edge.File_Decls {
		at = at.Parent()
	}
	return at
}

// outsideParens returns at with the parentheses around it.
func outsideParens(at cursor) cursor {
	for at.ParentEdgeKind() == edge.ParenExpr_X {
		at = at.Parent()
	}
	return at
}

// inList reports whether at is a statement that others can be put next to.
func inList(at cursor) bool {
	switch at.Node().(type) {
	case *ast.CaseClause, *ast.CommClause:
		return false
	}
	kind := at.ParentEdgeKind()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

func within(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }

func isBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == "_"
}

// repeatable reports whether evaluating e again does nothing and gives the same.
func repeatable(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.SelectorExpr:
		return repeatable(e.X)
	case *ast.StarExpr:
		return repeatable(e.X)
	case *ast.IndexExpr:
		return repeatable(e.X) && repeatable(e.Index)
	}
	return false
}

// branches reports whether a statement of that kind lies in the subtree.
func branches(in cursor, kind token.Token) bool {
	for c := range in.Preorder((*ast.BranchStmt)(nil)) {
		if c.Node().(*ast.BranchStmt).Tok == kind {
			return true
		}
	}
	return false
}

// callee returns the full name of the function that e calls, or "".
func (f *fixer) callee(e ast.Expr) string {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		return symbol.Name(typeutil.Callee(f.info, call))
	}
	return ""
}

// builtinNew is what callee gives for new(T).
const builtinNew = ".new"

func (f *fixer) isError(e ast.Expr) bool {
	t := f.info.TypeOf(e)
	return t != nil && lower.IsError(t)
}

// variable returns the variable that e names, or nil.
func (f *fixer) variable(e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := f.info.ObjectOf(id).(*types.Var)
	return v
}

// isGlobal reports whether e is a constant or a package-level variable.
func (f *fixer) isGlobal(e ast.Expr) bool {
	if f.info.Types[e].Value != nil {
		return true
	}
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	v := f.variable(e)
	return v != nil && v.Kind() == types.PackageVar
}

// uses lists the identifiers in a subtree that refer to obj.
func (f *fixer) uses(in cursor, obj types.Object) (found []cursor) {
	for c := range in.Preorder((*ast.Ident)(nil)) {
		if obj != nil && f.info.Uses[c.Node().(*ast.Ident)] == obj {
			found = append(found, c)
		}
	}
	return found
}
