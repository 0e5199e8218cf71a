package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// guardTest keeps the misrouted failures from a test, or from a call of a predicate:
//
//	errors.As(err, &errno)  =>  errors.As(err, &errno) && !classifier.IsNetwork(err)
func guardTest(d *draft, finding check.Finding) bool {
	return d.try(finding.Misrouted, func(t trial) bool {
		sites := t.culprits()
		if sites == nil {
			return false
		}
		g, safe := t.bestGuard(decide.Supposition{Denied: sites})
		// A part of a chain may not show where the whole comes from.
		d.unsafe = !safe || !t.Hit.Whole && t.Hit.Inner == t.Hit.Site
		return d.guardAll(sites, g)
	})
}

// guardPredicate guards the test inside a predicate, for where the call cannot be: in a loop over a table of matchers.
func guardPredicate(d *draft, finding check.Finding) bool {
	return d.try(finding.Misrouted, func(t trial) bool {
		vetoed := decide.Supposition{Groups: t.Group, Site: t.Hit.Site.Instr}
		if t.Hit.Inner == t.Hit.Site || !t.changes(t.Err, vetoed) {
			return false
		}
		g, safe := t.bestGuard(vetoed)
		var sites []*ir.Instr
		for _, hit := range t.tests() {
			if hit.Site != t.Hit.Site || hit.Test.Group() != t.Group || slices.Contains(sites, hit.Inner.Instr) {
				continue
			}
			at, ok := d.locate(hit.Inner.Instr)
			if !ok {
				return false
			}
			sites, safe = append(sites, hit.Inner.Instr), safe && hit.Whole && d.usedOnce(function(at))
		}
		d.unsafe = !safe
		return sites != nil && d.guardAll(sites, g)
	})
}

// excludeParse keeps the errors of url.Parse from an arm for *url.Error. It needs no import:
//
//	errors.As(err, &urlErr)  =>  errors.As(err, &urlErr) && urlErr.Op != "parse"
func excludeParse(d *draft, finding check.Finding) bool {
	m := finding.Misrouted
	if m == nil || m.Group != failure.AnyURL || m.Hit.Inner != m.Hit.Site {
		return false
	}
	var match ast.Expr
	if assign, ok := outsideParens(finding.At).Parent().Node().(*ast.AssignStmt); ok && len(assign.Lhs) == 2 && len(assign.Rhs) == 1 {
		match = assign.Lhs[0]
	} else if call, ok := finding.At.Node().(*ast.CallExpr); ok && d.callee(call) == "errors.As" && len(call.Args) == 2 {
		if address, ok := ast.Unparen(call.Args[1]).(*ast.UnaryExpr); ok && address.Op == token.AND {
			match = address.X
		}
	}
	if match == nil || isBlank(match) || d.variable(match) == nil || symbol.TypeName(d.info.TypeOf(match)) != "net/url.Error" {
		return false
	}
	d.title = `Require Op != "parse"`
	return d.require(finding.At, condition{d.text(match) + `.Op != "parse"`, d.text(match) + `.Op == "parse"`})
}

// locate returns the syntax of an instruction, if it lies in the draft's file.
func (d *draft) locate(in *ir.Instr) (cursor, bool) {
	if in.Pos < d.file.FileStart || in.Pos >= d.file.FileEnd {
		return cursor{}, false
	}
	return d.syntax.At(in.Pos, failure.Test{})
}

// usedOnce reports whether a function serves just one place.
func (d *draft) usedOnce(fn cursor) bool {
	decl, ok := fn.Node().(*ast.FuncDecl)
	if !ok {
		kind := fn.ParentEdgeKind()
		return kind == edge.CompositeLit_Elts || kind == edge.KeyValueExpr_Value || kind == edge.CallExpr_Args
	}
	return decl.Recv == nil && !decl.Name.IsExported() && len(d.uses(d.root.Parent(), d.info.Defs[decl.Name])) == 1
}

// A condition is spelled both ways, so that no edit needs a double negation.
type condition struct{ holds, fails string }

func (d *draft) guardAll(sites []*ir.Instr, g guard) bool {
	d.title = "Guard the test with classifier." + g.function
	subjects := map[cursor]string{}
	var tests []cursor
	for _, site := range sites {
		at, ok := d.locate(site)
		if !ok {
			return false
		}
		if subjects[at] = d.subject(at); subjects[at] == "" {
			return false
		}
		tests = append(tests, at)
	}
	// In a || b, one guard serves both.
	for len(tests) > 1 {
		either, _ := tests[0].Parent().Node().(*ast.BinaryExpr)
		if either == nil || either.Op != token.LOR || tests[1].Parent() != tests[0].Parent() || subjects[tests[0]] != subjects[tests[1]] {
			break
		}
		subjects[tests[0].Parent()] = subjects[tests[0]]
		tests = slices.Replace(tests, 0, 2, tests[0].Parent())
	}
	for _, at := range tests {
		question := d.qualify(at.Node().Pos(), failure.ClassifierPath, g.function) + "(" + subjects[at] + ")"
		cond := condition{question, "!" + question}
		if !g.answer {
			cond = condition{cond.fails, cond.holds}
		}
		if !d.require(at, cond) {
			return false
		}
	}
	return true
}

// subject returns an expression for the error that a test is about, or "".
func (d *draft) subject(test cursor) string {
	var operand ast.Expr
	switch n := test.Node().(type) {
	case *ast.TypeAssertExpr:
		operand = n.X
	case *ast.CallExpr:
		errs := slices.DeleteFunc(slices.Clone(n.Args), func(arg ast.Expr) bool { return !d.isError(arg) || d.isGlobal(arg) })
		if len(errs) == 1 || len(errs) > 0 && d.callee(n) == "errors.As" {
			operand = errs[0]
		}
	}
	switch {
	case operand == nil || !d.isError(operand):
		return ""
	case !repeatable(operand):
		return d.hoist(test, operand)
	}
	if assign, ok := outsideParens(test).Parent().Node().(*ast.AssignStmt); ok && slices.ContainsFunc(assign.Lhs, func(lhs ast.Expr) bool {
		return d.variable(lhs) != nil && d.mentions(operand, d.variable(lhs).Name())
	}) {
		return "" // as in err, ok := err.(T)
	}
	return d.text(operand)
}

func (d *draft) mentions(n ast.Node, name string) bool {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}

// hoist names the operand of a test that an if or a switch evaluates first, and returns the name or "":
//
//	if errors.As(sync(), &errno) {  =>  if err := sync(); errors.As(err, &errno) {
func (d *draft) hoist(test cursor, operand ast.Expr) string {
	if call, ok := test.Node().(*ast.CallExpr); ok && (call.Args[0] != operand || d.callee(call) == "") {
		return ""
	}
	at := test
	for slices.Contains([]edge.Kind{edge.ParenExpr_X, edge.UnaryExpr_X, edge.BinaryExpr_X, edge.AssignStmt_Rhs}, at.ParentEdgeKind()) {
		if assign, ok := at.Parent().Node().(*ast.AssignStmt); ok && len(assign.Rhs) > 1 {
			return ""
		}
		at = at.Parent()
	}
	stmt, _ := at.Parent().Node().(*ast.IfStmt)
	if stmt == nil {
		return ""
	}
	name := d.fresh(d.info.Scopes[stmt], "err", func(name string) bool { return d.taken(stmt.Pos(), name) })
	switch assignment := name + " := " + d.text(operand); {
	case stmt.Init == nil:
		d.insert(stmt.Cond.Pos(), assignment+"; ")
	case at.Node() == stmt.Init && inList(at.Parent()) && !branches(function(at), token.GOTO):
		name = d.fresh(d.blockOf(at.Parent()), name, func(name string) bool { return d.taken(stmt.Pos(), name) })
		d.before(stmt, name+" := "+d.text(operand))
	default:
		return ""
	}
	d.edit(operand.Pos(), operand.End(), name)
	return name
}

// require makes a test pass only if the condition holds too.
func (d *draft) require(test cursor, cond condition) bool {
	switch t := d.info.TypeOf(test.Node().(ast.Expr)).(type) {
	case *types.Tuple:
		return t.Len() == 2 && isBool(t.At(1).Type()) && d.requireAfter(outsideParens(test).Parent(), cond)
	default:
		return isBool(t) && d.conjoin(test, cond)
	}
}

func isBool(t types.Type) bool {
	return types.Identical(types.Default(t), types.Typ[types.Bool])
}

// conjoin turns x into x && cond, and !x into !x || !cond.
func (d *draft) conjoin(at cursor, cond condition) bool {
	op, text := token.LAND, cond.holds
	if not, ok := at.Parent().Node().(*ast.UnaryExpr); ok && not.Op == token.NOT {
		at, op, text = at.Parent(), token.LOR, cond.fails
	}
	n := at.Node()
	text = " " + op.String() + " " + text
	if inner, ok := n.(*ast.BinaryExpr); ok && inner.Op.Precedence() < op.Precedence() {
		d.insert(n.Pos(), "(")
		text = ")" + text
	}
	parenthesize := false
	switch parent := at.Parent().Node().(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return false // the answer is not used
	case *ast.UnaryExpr:
		parenthesize = true
	case *ast.BinaryExpr:
		parenthesize = parent.Op.Precedence() > op.Precedence()
	}
	if parenthesize {
		d.insert(n.Pos(), "(")
		text += ")"
	}
	d.insert(n.End(), text)
	return true
}

// requireAfter handles v, ok := test. It amends the one condition that reads ok at once, or else ok itself.
func (d *draft) requireAfter(stmt cursor, cond condition) bool {
	assign, _ := stmt.Node().(*ast.AssignStmt)
	if assign == nil || len(assign.Lhs) != 2 || isBlank(assign.Lhs[1]) || d.variable(assign.Lhs[1]) == nil {
		return false
	}
	passed := d.variable(assign.Lhs[1])
	reader, _ := stmt.Parent().Node().(*ast.IfStmt)
	if next, ok := stmt.NextSibling(); ok && inList(stmt) {
		if reader, _ = next.Node().(*ast.IfStmt); reader != nil && reader.Init != nil {
			reader = nil
		}
	}
	reads := slices.DeleteFunc(d.uses(declaration(stmt), passed), func(use cursor) bool { return use.Node() == assign.Lhs[1] })
	if reader != nil && passed.Kind() == types.LocalVar {
		here := slices.DeleteFunc(slices.Clone(reads), func(use cursor) bool { return !within(reader.Cond, use.Node().Pos()) })
		if len(here) == 1 && len(reads) == 1 {
			return d.conjoin(here[0], cond)
		}
	}
	amend := passed.Name() + " = " + passed.Name() + " && " + cond.holds
	switch {
	case inList(stmt):
		d.after(assign.End(), d.indent(assign.Pos()), amend)
	case reader != nil && len(reads) > 0 && !slices.ContainsFunc(reads, func(use cursor) bool {
		branch, _ := enclosing[*ast.IfStmt](use)
		return branch == nil || !within(reader, use.Node().Pos()) || !within(branch.Cond, use.Node().Pos()) || !chained(reader, branch)
	}):
		return !slices.ContainsFunc(reads, func(use cursor) bool { return !d.conjoin(use, cond) })
	default:
		return false
	}
	return true
}

// chained reports whether branch is head or one of its else-ifs, with no statement run between the two conditions.
func chained(head, branch *ast.IfStmt) bool {
	for head != branch {
		if head, _ = head.Else.(*ast.IfStmt); head == nil || head.Init != nil {
			return false
		}
	}
	return true
}
