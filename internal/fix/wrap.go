package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// A transport is a call whose error is to be wrapped.
type transport struct {
	at    cursor
	call  *ast.CallExpr
	value *ssa.Call
	// results counts the call's results, of which the last is the error.
	results int
}

// transportAt returns the call at the cursor, if its last result is a plain error.
func (d *draft) transportAt(at cursor) (transport, bool) {
	call, ok := at.Node().(*ast.CallExpr)
	if !ok || d.calls().at[call.Lparen] == nil {
		return transport{}, false
	}
	value := d.calls().at[call.Lparen]
	results := value.Call.Signature().Results()
	return transport{outsideParens(at), call, value, results.Len()}, results.Len() > 0 && lower.IsPlainError(results.At(results.Len()-1).Type())
}

// assigned returns the statement that stores the call's results, and where the error goes.
func (t transport) assigned() (*ast.AssignStmt, ast.Expr) {
	if assign, ok := t.at.Parent().Node().(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		return assign, assign.Lhs[len(assign.Lhs)-1]
	}
	return nil, nil
}

// trusted reports whether the wrapper is known to leave nil and a bare io.EOF alone.
func (f *fixer) trusted() bool {
	return f.Wrapper == symbol.Func{Path: failure.ClassifierPath, Name: "WrapTransport"}
}

// opening returns the wrapper's call up to its second argument. The step is named after the function that fails.
func (d *draft) opening(pos token.Pos, t transport) string {
	op := "call"
	if callee := typeutil.Callee(d.info, t.call); callee != nil {
		op = callee.Name()
		if selector, ok := ast.Unparen(t.call.Fun).(*ast.SelectorExpr); ok && d.info.Selections[selector] != nil {
			if named := symbol.Named(d.info.TypeOf(selector.X)); named != nil {
				op = named.Obj().Name() + "." + op
			}
		} else if callee.Pkg() != nil && callee.Pkg() != d.pass.Pkg {
			op = callee.Pkg().Name() + "." + op
		}
	}
	if decl, _ := enclosing[*ast.FuncDecl](t.at); decl != nil && symbol.Name(d.info.Defs[decl.Name]) == d.Wrapper.Path+"."+d.Wrapper.Name {
		d.spoiled = true // the wrapper must not call itself
	}
	d.title = "Wrap the error with " + path.Base(d.Wrapper.Path) + "." + d.Wrapper.Name
	return d.qualify(pos, d.Wrapper.Path, d.Wrapper.Name) + "(" + strconv.Quote(op) + ", "
}

// mayEnd reports whether the call can return a bare io.EOF.
func (d *draft) mayEnd(t transport) bool {
	if body := d.flows.Source.Func(d.flows.Source.Name(t.value.Parent())); body != nil {
		for in := range body.Instrs {
			if in.Pos == t.call.Lparen && in.Origin != nil {
				return in.Origin.Declared || slices.ContainsFunc(slices.Collect(in.Origin.Failures.All()), func(f *failure.Failure) bool {
					return f.Chain.Sentinel == failure.EOF
				})
			}
		}
	}
	// What is left are the program's own dial functions, decorators and Read methods.
	_, counts := t.value.Call.Signature().Results().At(0).Type().Underlying().(*types.Basic)
	return counts
}

// holdsOnly reports whether a use of a variable can hold nothing but the call's error.
func (d *draft) holdsOnly(use cursor, t transport) bool {
	assign, target := t.assigned()
	if assign == nil {
		return false
	}
	v := d.variable(target)
	return v != nil && lower.IsPlainError(v.Type()) && d.variable(use.Node().(ast.Expr)) == v && function(use) == function(t.at) &&
		assign.End() <= use.Node().Pos() && within(dominated(t.at.Parent()), use.Node().Pos()) && d.unchanged(v, assign.End(), use)
}

// dominated returns the node in which all that follows the statement runs after it.
func dominated(stmt cursor) ast.Node {
	if kind := stmt.ParentEdgeKind(); kind == edge.IfStmt_Init && inList(stmt.Parent()) {
		return stmt.Parent().Parent().Node()
	} else if kind == edge.ForStmt_Post {
		return stmt.Node()
	}
	return stmt.Parent().Node()
}

// wrapAtReturns wraps the error where it leaves, so the function's own tests still see it bare:
//
//	return nil, err  =>  return nil, classifier.WrapTransport("http.Get", err)
func wrapAtReturns(d *draft, finding check.Finding) bool {
	t, ok := d.transportAt(finding.At)
	if !ok || len(finding.Call.Returns) == 0 {
		return false
	}
	var returns []ast.Node
	for _, pos := range finding.Call.Returns {
		at, ok := d.syntax.At(pos, failure.Test{})
		if !ok || function(at) != function(t.at) {
			return false
		}
		if _, ok := at.Node().(*ast.ReturnStmt); !ok {
			return false
		}
		returns = append(returns, at.Node())
		wrapped := false
		for use := range at.Preorder((*ast.Ident)(nil)) {
			if !d.passedOn(use) || !d.holdsOnly(use, t) {
				continue
			}
			if !d.trusted() && (!d.notNil(use) || d.mayEnd(t) && d.callee(callAround(use)) != "fmt.Errorf") {
				return false
			}
			d.around(use.Node(), use.Node(), d.opening(pos, t), ")")
			wrapped = true
		}
		if !wrapped {
			return false
		}
	}
	d.unsafe = !d.watch(change{wraps: true, only: returns}, t.value).safe()
	return true
}

// passedOn reports whether a use is a result, or goes into one that is an error.
func (d *draft) passedOn(use cursor) bool {
	for ; use.ParentEdgeKind() != edge.ReturnStmt_Results; use = use.Parent() {
		if use.ParentEdgeKind() != edge.CallExpr_Args || !d.isError(use.Parent().Node().(ast.Expr)) {
			return false
		}
	}
	return true
}

// callAround returns the call that use is an argument of, or nil.
func callAround(use cursor) ast.Expr {
	if use.ParentEdgeKind() == edge.CallExpr_Args {
		return use.Parent().Node().(ast.Expr)
	}
	return nil
}

// wrapAtCall wraps the error as soon as the call has returned it.
func wrapAtCall(d *draft, finding check.Finding) bool {
	t, ok := d.transportAt(finding.At)
	if !ok {
		return false
	}
	seen := d.watch(change{wraps: true}, t.value)
	if slices.Contains(seen.broken, t.value.Parent()) {
		return false // the function's own test would never match again
	}
	d.unsafe = !seen.safe()

	assign, target := t.assigned()
	stmt := t.at.Parent()
	switch _, returned := stmt.Node().(*ast.ReturnStmt); {
	case t.results == 1 && d.trusted():
		d.around(t.call, t.call, d.opening(t.call.Pos(), t), ")")
		return true
	case returned:
		return d.splitReturn(stmt, t)
	case assign == nil || !repeatable(target) || isBlank(target) || !lower.IsPlainError(d.info.TypeOf(target)):
		return false
	}

	branch, _ := stmt.Parent().Node().(*ast.IfStmt)
	if next, ok := stmt.NextSibling(); ok && inList(stmt) {
		if branch, _ = next.Node().(*ast.IfStmt); branch != nil && branch.Init != nil {
			branch = nil
		}
	}
	switch err, indent := d.text(target), d.indent(assign.Pos()); {
	case branch != nil && d.isNilCheck(branch.Cond, target) && d.endsLine(branch.Body.Lbrace+1):
		d.after(branch.Body.Lbrace+1, indent+"\t", d.rewrap(t, err, true)...)
	case inList(stmt):
		d.after(assign.End(), indent, d.rewrap(t, err, false)...)
	case branch != nil && assign.Tok == token.ASSIGN && inList(stmt.Parent()):
		// if _, err = c.Write(b); err == nil {  =>  the assignment, the wrap, and then the if
		d.replace(branch.Pos(), assign.Pos(), "")
		d.replace(assign.End(), branch.Cond.Pos(), d.lines(branch.Pos(), slices.Concat([]string{""}, d.rewrap(t, err, false), []string{"if "})...))
	default:
		return false
	}
	return true
}

// isNilCheck reports whether cond is exactly "target != nil".
func (d *draft) isNilCheck(cond, target ast.Expr) bool {
	comparison, ok := cond.(*ast.BinaryExpr)
	return ok && comparison.Op == token.NEQ && d.variable(target) != nil && d.implies(cond, true, d.variable(target))
}

// rewrap returns the lines that wrap the variable err in place. Another's wrapper is given neither nil nor io.EOF.
func (d *draft) rewrap(t transport, err string, notNil bool) []string {
	pos := t.call.End()
	assignment := err + " = " + d.opening(pos, t) + err + ")"
	var conditions []string
	if !d.trusted() && !notNil {
		conditions = append(conditions, err+" != "+d.builtin(pos, "nil"))
	}
	if !d.trusted() && d.mayEnd(t) {
		conditions = append(conditions, err+" != "+d.qualify(pos, "io", "EOF"))
	}
	if conditions == nil {
		return []string{assignment}
	}
	return []string{"if " + strings.Join(conditions, " && ") + " {", "\t" + assignment, "}"}
}

// splitReturn gives a tail call's results names:
//
//	return c.Do(req)  =>  resp, err := c.Do(req)
//	                      return resp, classifier.WrapTransport("Client.Do", err)
func (d *draft) splitReturn(stmt cursor, t transport) bool {
	ret := stmt.Node().(*ast.ReturnStmt)
	if len(ret.Results) != 1 || !inList(stmt) || branches(function(stmt), token.GOTO) {
		return false
	}
	scope, results := d.blockOf(stmt), t.value.Call.Signature().Results()
	inUse := func(name string) bool {
		_, imported := d.lookup(ret.Pos(), name).(*types.PkgName)
		return imported || scope.Lookup(name) != nil || name == path.Base(d.Wrapper.Path) || name == d.Wrapper.Name
	}
	var names []string
	for i := range t.results - 1 {
		names = append(names, d.fresh(scope, resultName(results.At(i)), inUse))
	}
	err, define := "err", " := "
	if !d.reusable(scope.Lookup(err), stmt) {
		err = d.fresh(scope, err, inUse)
	} else if names == nil {
		define = " = "
	}
	d.replace(ret.Pos(), t.at.Node().Pos(), strings.Join(append(names, err), ", ")+define)
	var lines []string
	if d.trusted() {
		err = d.opening(ret.Pos(), t) + err + ")"
	} else {
		lines = d.rewrap(t, err, false)
	}
	lines = append(lines, "return "+strings.Join(append(names, err), ", "))
	if d.endsLine(ret.End()) {
		d.after(ret.End(), d.indent(ret.Pos()), lines...)
	} else {
		d.insert(ret.End(), d.lines(ret.Pos(), append([]string{""}, lines...)...))
	}
	return true
}

// reusable reports whether obj is an error variable that nothing can see once the statement has returned.
func (d *draft) reusable(obj types.Object, stmt cursor) bool {
	v, ok := obj.(*types.Var)
	return ok && lower.IsPlainError(v.Type()) && (v.Kind() == types.ResultVar || !slices.ContainsFunc(d.uses(function(stmt), v), func(use cursor) bool {
		return function(use) != function(stmt) || outsideParens(use).ParentEdgeKind() == edge.UnaryExpr_X
	}))
}

func resultName(result *types.Var) string {
	switch {
	case result.Name() != "" && result.Name() != "_" && result.Name() != "err":
		return result.Name()
	case symbol.TypeName(result.Type()) == "net/http.Response":
		return "resp"
	case symbol.Named(result.Type()) != nil:
		return nameFor(result.Type())
	}
	return "result"
}
