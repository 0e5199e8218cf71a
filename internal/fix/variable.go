package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// writes reports whether a use of a variable assigns to it, or takes its address.
func writes(use cursor) bool {
	switch use = outsideParens(use); use.ParentEdgeKind() {
	case edge.AssignStmt_Lhs, edge.RangeStmt_Key, edge.RangeStmt_Value:
		return true
	}
	unary, ok := use.Parent().Node().(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

// implies reports whether v is not nil when cond has the given value.
func (f *fixer) implies(cond ast.Expr, value bool, v *types.Var) bool {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return e.Op == token.NOT && f.implies(e.X, !value, v)
	case *ast.CallExpr:
		return value && slices.Contains([]string{"errors.Is", "errors.As", "os.IsTimeout"}, f.callee(e)) && f.variable(e.Args[0]) == v
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND, token.LOR:
			if value == (e.Op == token.LAND) {
				return f.implies(e.X, value, v) || f.implies(e.Y, value, v)
			}
			return f.implies(e.X, value, v) && f.implies(e.Y, value, v)
		case token.EQL, token.NEQ:
			return value == (e.Op == token.NEQ) &&
				(f.variable(e.X) == v && f.info.Types[e.Y].IsNil() || f.variable(e.Y) == v && f.info.Types[e.X].IsNil())
		}
	}
	return false
}

// notNil reports whether a condition on the way to a use of a variable has ruled out nil.
func (f *fixer) notNil(use cursor) bool {
	v := f.variable(use.Node().(ast.Expr))
	if v == nil {
		return false
	}
	holds := func(cond ast.Expr, value bool) bool {
		return f.implies(cond, value, v) && f.unchanged(v, cond.End(), use)
	}
	for at := use; at != function(use); at = at.Parent() {
		switch parent := at.Parent().Node().(type) {
		case *ast.IfStmt:
			if at.Node() == parent.Body && holds(parent.Cond, true) || at.Node() == parent.Else && holds(parent.Cond, false) {
				return true
			}
		case *ast.CaseClause:
			if inList(at) && len(parent.List) == 1 && holds(parent.List[0], true) {
				return true
			}
		}
		for earlier, ok := at.PrevSibling(); ok; earlier, ok = earlier.PrevSibling() {
			switch n := earlier.Node().(type) {
			case *ast.IfStmt:
				if leaves(n.Body) && holds(n.Cond, false) {
					return true
				}
			case *ast.CaseClause:
				if clause, _ := at.Node().(*ast.CaseClause); clause != nil && !branches(at.Parent(), token.FALLTHROUGH) &&
					slices.ContainsFunc(n.List, func(cond ast.Expr) bool { return holds(cond, false) }) {
					return true
				}
			}
		}
	}
	return false
}

// leaves reports whether a block ends in a jump.
func leaves(block *ast.BlockStmt) bool {
	if len(block.List) > 0 {
		switch block.List[len(block.List)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return true
		}
	}
	return false
}

// unchanged reports whether the local variable v still has at use the value that it had at
// since, which must lie on every way to use. It goes by position, and so errs towards no.
func (f *fixer) unchanged(v *types.Var, since token.Pos, use cursor) bool {
	until := use.Node().Pos()
	for loop := range use.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.FuncLit)(nil)) {
		if !within(loop.Node(), since) {
			until = loop.Node().End()
		}
	}
	if v.Kind() == types.PackageVar || branches(function(use), token.GOTO) {
		return false
	}
	for _, other := range f.uses(declaration(use), v) {
		if !writes(other) {
			continue
		}
		if _, deferred := enclosing[*ast.DeferStmt](other); deferred != (cursor{}) && function(deferred) == function(use) {
			continue // it runs after the use
		}
		stmt, assigns := outsideParens(other).Parent().Node().(*ast.AssignStmt)
		if !assigns || function(other) != function(use) || since < stmt.End() && stmt.End() <= until {
			return false
		}
	}
	return true
}
