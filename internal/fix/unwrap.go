package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// unwrapTest rewrites a test that never matches as the errors.Is or errors.As that was meant.
func unwrapTest(d *draft, finding check.Finding) bool {
	if !d.goAtLeast("go1.13") {
		return false
	}
	at, deeper := finding.At, finding.Never != nil
	if at.ParentEdgeKind() == edge.CaseClause_List {
		switch stmt := at.Parent().Parent().Parent(); n := stmt.Node().(type) {
		case *ast.TypeSwitchStmt:
			return (deeper || d.pointee(at.Node().(ast.Expr)) != nil) && d.typeSwitch(stmt, at.Node())
		case *ast.SwitchStmt:
			if n.Tag != nil && d.isError(n.Tag) {
				return deeper && d.valueSwitch(n, at, finding.Never)
			}
		}
	}
	switch n := at.Node().(type) {
	case *ast.BinaryExpr:
		return deeper && !d.shadows(at, finding.Never.Test) && d.comparison(n)
	case *ast.TypeAssertExpr:
		return (deeper || d.pointee(n.Type) != nil) && d.assertion(at)
	case *ast.CallExpr:
		return d.call(at, finding.Never)
	}
	return false
}

// osSentinels gives the variable of package os that each of its predicates stands for.
var osSentinels = map[string]string{"os.IsNotExist": "ErrNotExist", "os.IsExist": "ErrExist", "os.IsPermission": "ErrPermission"}

func (d *draft) call(at cursor, record *flow.TestRecord) bool {
	call := at.Node().(*ast.CallExpr)
	name, pos := d.callee(call), call.Pos()
	if len(call.Args) == 0 || !d.isError(call.Args[0]) {
		return false
	}
	switch {
	case name == "errors.As" || name == "errors.AsType":
		return d.dropStar(at)
	case record == nil:
		return name == "errors.Is" && d.freshPointer(at)
	case name == "errors.Is" && record.Test.Form == failure.Swapped:
		d.title = "Swap the arguments"
		d.swap(call.Args[0], call.Args[1])
		return !d.shadows(at, record.Test)
	case osSentinels[name] != "":
		d.title = "Use errors.Is"
		d.replace(call.Fun.Pos(), call.Fun.End(), d.qualify(pos, "errors", "Is"))
		d.insert(call.Args[0].End(), ", "+d.qualify(pos, "os", osSentinels[name]))
		return !d.shadows(at, record.Test)
	case name == "os.IsTimeout":
		// os.IsTimeout(err)  =>  errors.As(err, &netErr) && netErr.Timeout()
		d.title = "Use errors.As"
		target := d.declare(at, "netErr", d.qualify(pos, "net", "Error"))
		d.replace(call.Fun.Pos(), call.Fun.End(), d.qualify(pos, "errors", "As"))
		d.insert(call.Args[0].End(), ", &"+target)
		return d.conjoin(at, condition{target + ".Timeout()", "!" + target + ".Timeout()"})
	}
	return false
}

func (d *draft) swap(a, b ast.Expr) {
	d.edit(a.Pos(), a.End(), d.text(b))
	d.edit(b.Pos(), b.End(), d.text(a))
}

// comparison turns err == target into errors.Is(err, target).
func (d *draft) comparison(n *ast.BinaryExpr) bool {
	if !d.isError(n.X) || !d.isError(n.Y) || d.isGlobal(n.X) == d.isGlobal(n.Y) {
		return false
	}
	d.title = "Use errors.Is"
	open := d.qualify(n.Pos(), "errors", "Is") + "("
	if n.Op == token.NEQ {
		open = "!" + open
	}
	d.insert(n.Pos(), open)
	if d.isGlobal(n.X) {
		d.swap(n.X, n.Y)
	}
	if d.hasComment(n.X.End(), n.Y.Pos()) {
		d.edit(n.OpPos, n.OpPos+token.Pos(len(n.Op.String())), ",")
	} else {
		d.edit(n.X.End(), n.Y.Pos(), ", ")
	}
	d.insert(n.End(), ")")
	return true
}

// valueSwitch spells out the comparisons of a switch on an error, and makes the one at fault unwrap:
//
//	switch err {          switch {
//	case nil:         =>  case err == nil:
//	case io.EOF:          case errors.Is(err, io.EOF):
func (d *draft) valueSwitch(stmt *ast.SwitchStmt, at cursor, record *flow.TestRecord) bool {
	if !repeatable(stmt.Tag) || !d.isError(at.Node().(ast.Expr)) || d.shadows(at, record.Test) {
		return false
	}
	d.title = "Use errors.Is"
	tag := d.text(stmt.Tag)
	d.replace(stmt.Tag.Pos(), stmt.Body.Lbrace, "")
	for _, clause := range stmt.Body.List {
		for _, value := range clause.(*ast.CaseClause).List {
			if value == at.Node() {
				d.around(value, value, d.qualify(value.Pos(), "errors", "Is")+"("+tag+", ", ")")
			} else {
				d.insert(value.Pos(), tag+" == ")
			}
		}
	}
	return true
}

// freshPointer turns errors.Is(err, &T{}) into errors.As(err, new(*T)). With fields set, what was meant is a guess.
func (d *draft) freshPointer(at cursor) bool {
	call := at.Node().(*ast.CallExpr)
	var typ ast.Expr
	switch target := ast.Unparen(call.Args[1]).(type) {
	case *ast.UnaryExpr:
		if literal, ok := ast.Unparen(target.X).(*ast.CompositeLit); ok && len(literal.Elts) == 0 {
			typ = literal.Type
		}
	case *ast.CallExpr:
		if d.callee(target) == builtinNew && d.info.Types[target.Args[0]].IsType() {
			typ = target.Args[0]
		}
	}
	if typ == nil {
		return false
	}
	t, star := d.info.TypeOf(typ), ""
	if !lower.IsError(t) {
		t, star = types.NewPointer(t), "*"
	}
	d.title = "Use errors.As"
	d.replace(call.Fun.Pos(), call.Fun.End(), d.qualify(call.Pos(), "errors", "As"))
	d.around(call.Args[1], typ, d.builtin(call.Pos(), "new")+"("+star, ")")
	return d.fits(at, t, nil)
}

// pointee returns T if typ is spelled *T and T is a standard error that travels by value, or else nil.
func (d *draft) pointee(typ ast.Expr) ast.Expr {
	star, ok := ast.Unparen(typ).(*ast.StarExpr)
	if !ok || !d.isError(star.X) || types.IsInterface(d.info.TypeOf(star.X)) {
		return nil
	}
	if named := symbol.Named(d.info.TypeOf(star.X)); named == nil || named.Obj().Pkg() == nil || !lower.IsStandard(named.Obj().Pkg().Path()) {
		return nil
	}
	return star.X
}

// dropStar mends the target of errors.As or errors.AsType, where nothing depends on its being a pointer:
//
//	var unknown *x509.UnknownAuthorityError  =>  var unknown x509.UnknownAuthorityError
func (d *draft) dropStar(at cursor) bool {
	call := at.Node().(*ast.CallExpr)
	var typ ast.Expr
	var uses []cursor
	if instance, ok := ast.Unparen(call.Fun).(*ast.IndexExpr); ok {
		assign, _ := outsideParens(at).Parent().Node().(*ast.AssignStmt)
		if assign == nil || !isBlank(assign.Lhs[0]) && d.defined(assign.Lhs[0]) == nil {
			return false
		}
		typ, uses = instance.Index, d.uses(declaration(at), d.defined(assign.Lhs[0]))
	} else if target, ok := ast.Unparen(call.Args[len(call.Args)-1]).(*ast.CallExpr); ok && d.callee(target) == builtinNew {
		typ = target.Args[0]
	} else if address, ok := ast.Unparen(call.Args[len(call.Args)-1]).(*ast.UnaryExpr); ok && d.variable(address.X) != nil {
		v := d.variable(address.X)
		name, found := declaration(at).FindByPos(v.Pos(), v.Pos()+token.Pos(len(v.Name())))
		if !found {
			return false
		}
		if spec, ok := name.Parent().Node().(*ast.ValueSpec); ok && len(spec.Names) == 1 && spec.Values == nil {
			typ = spec.Type
		}
		uses = slices.DeleteFunc(d.uses(declaration(at), v), func(use cursor) bool { return within(address, use.Node().Pos()) })
	}
	if typ == nil || d.pointee(typ) == nil || !onlySelected(uses) {
		return false
	}
	d.title = "Drop the *"
	d.around(typ, d.pointee(typ), "", "")
	return d.fits(at, d.info.TypeOf(d.pointee(typ)), uses)
}

// defined returns the variable that e declares, or nil.
func (d *draft) defined(e ast.Expr) types.Object {
	if id, ok := e.(*ast.Ident); ok && !isBlank(id) {
		return d.info.Defs[id]
	}
	return nil
}

// onlySelected reports whether each use has the form v.f, which suits a value as well as a pointer.
func onlySelected(uses []cursor) bool {
	return !slices.ContainsFunc(uses, func(use cursor) bool { return use.ParentEdgeKind() != edge.SelectorExpr_X })
}
