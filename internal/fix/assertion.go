package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// sought returns the type that an assertion to typ is after, and whether errors.As can look for it.
// uses are those of the value that it gives.
func (d *draft) sought(typ ast.Expr, uses []cursor) (ast.Expr, bool) {
	if value := d.pointee(typ); value != nil {
		return value, onlySelected(uses)
	}
	_, generic := types.Unalias(d.info.TypeOf(typ)).(*types.TypeParam)
	return typ, d.isError(typ) || types.IsInterface(d.info.TypeOf(typ)) && !generic
}

// assertion rewrites v, ok := err.(T) as errors.AsType or, before Go 1.26, as
//
//	var v T
//	ok := errors.As(err, &v)
func (d *draft) assertion(at cursor) bool {
	n := at.Node().(*ast.TypeAssertExpr)
	assign, _ := outsideParens(at).Parent().Node().(*ast.AssignStmt)
	if assign == nil || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 || !d.isError(n.X) {
		return false // the form with one result panics, and a fix cannot tell what should happen instead
	}
	match, passed := assign.Lhs[0], assign.Lhs[1]
	var uses []cursor
	if v := d.variable(match); v != nil {
		uses = d.uses(declaration(at), v)
	}
	typ, ok := d.sought(n.Type, uses)
	if !ok || !d.fits(at, d.info.TypeOf(typ), uses) || !isBool(d.info.Types[n].Type.(*types.Tuple).At(1).Type()) {
		return false
	}
	declares := d.defined(match)
	if d.goAtLeast("go1.26") && d.isError(typ) && (typ == n.Type || declares != nil || isBlank(match)) {
		d.title = "Use errors.AsType"
		d.around(n, n.X, d.qualify(n.Pos(), "errors", "AsType")+"["+d.text(typ)+"](", ")")
		return true
	}

	var target string
	switch {
	case isBlank(match):
		target = d.builtin(n.Pos(), "new") + "(" + d.text(typ) + ")"
	case declares == nil:
		return false // an assertion that fails clears the variable, and errors.As does not
	default:
		name := d.declare(at, declares.Name(), d.text(typ), declares)
		d.rename(uses, name)
		target = "&" + name
	}
	d.title = "Use errors.As"
	d.replace(match.Pos(), passed.Pos(), "")
	if assign.Tok == token.DEFINE && d.defined(passed) == nil {
		d.replace(assign.TokPos, assign.TokPos+token.Pos(len(":=")), "=")
	}
	d.around(n, n.X, d.qualify(n.Pos(), "errors", "As")+"(", ", "+target+")")
	return true
}

// rename spoils the draft if name would mean something else at one of the uses.
func (d *draft) rename(uses []cursor, name string) {
	for _, use := range uses {
		id := use.Node().(*ast.Ident)
		if id.Name == name {
			continue
		}
		other := d.lookup(id.Pos(), name)
		d.spoiled = d.spoiled || other != nil && other.Pos() > d.info.Uses[id].Pos() && within(declaration(use).Node(), other.Pos())
		d.edit(id.Pos(), id.End(), name)
		d.renamed = append(d.renamed, id)
	}
}

// typeSwitch rewrites a whole type switch, since its cases cannot be mixed with calls:
//
//	switch e := err.(type) {      var opErr *net.OpError
//	case *net.OpError:        =>  switch {
//		use(e)                    case errors.As(err, &opErr):
//	                                  use(opErr)
//
// It is safe if no case matched before, as then each is at fault.
func (d *draft) typeSwitch(at cursor, faulty ast.Node) bool {
	stmt := at.Node().(*ast.TypeSwitchStmt)
	var operand ast.Expr
	switch head := stmt.Assign.(type) {
	case *ast.ExprStmt:
		operand = ast.Unparen(head.X).(*ast.TypeAssertExpr).X
	case *ast.AssignStmt:
		operand = ast.Unparen(head.Rhs[0]).(*ast.TypeAssertExpr).X
	}
	if !repeatable(operand) || !d.isError(operand) {
		return false
	}
	d.title = "Use errors.As"
	d.replace(stmt.Assign.Pos(), stmt.Body.Lbrace, "")
	for _, clause := range stmt.Body.List {
		clause := clause.(*ast.CaseClause)
		uses := d.uses(at, d.info.Implicits[clause])
		typed := len(clause.List) == 1 && !d.info.Types[clause.List[0]].IsNil()
		if !typed {
			// Here the switch's variable is a copy of the operand.
			v := d.variable(operand)
			if len(uses) > 0 && (v == nil || slices.ContainsFunc(uses, func(use cursor) bool { return writes(use) || !d.unchanged(v, stmt.Body.Pos(), use) })) {
				return false
			}
			d.rename(uses, d.text(operand))
			uses = nil
		}
		for _, typ := range clause.List {
			place, _ := at.FindNode(typ)
			if !d.typeCase(place, d.text(operand), uses) {
				return false
			}
			record := d.record(place)
			d.unsafe = d.unsafe || typ != faulty && !d.info.Types[typ].IsNil() && (record == nil || record.Passed || record.Open)
		}
	}
	return true
}

func (d *draft) typeCase(at cursor, operand string, uses []cursor) bool {
	spelled := at.Node().(ast.Expr)
	if d.info.Types[spelled].IsNil() {
		d.insert(spelled.Pos(), operand+" == ")
		return true
	}
	typ, ok := d.sought(spelled, uses)
	if !ok || d.endangers(at, d.lookingFor(d.info.TypeOf(typ)), uses) {
		return false
	}
	open := d.qualify(spelled.Pos(), "errors", "As") + "(" + operand + ", "
	if len(uses) == 0 {
		d.around(spelled, typ, open+d.builtin(spelled.Pos(), "new")+"(", "))")
		return true
	}
	name := d.declare(at, nameFor(d.info.TypeOf(typ)), d.text(typ))
	d.rename(uses, name)
	d.replace(spelled.Pos(), spelled.End(), open+"&"+name+")")
	return true
}
