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
)

// reorder moves the greedy arm down, below the arms that it robs. That also moves mixed chains, so it is never safe.
func reorder(d *draft, finding check.Finding) bool {
	d.title, d.unsafe = "Move the arm below those that it robs", true
	return d.try(finding.Misrouted, func(t trial) bool {
		arm, ok := armOf(finding.At)
		last := t.lastRival()
		if !ok || last < ownEnd(arm) {
			return false
		}
		passed := armsUpTo(arm, last)
		if passed == nil || d.entangled(arm, passed) {
			return false
		}
		// An errno is a net.Error, so whichever of the two comes first takes the other's failures.
		end := ownEnd(passed[len(passed)-1])
		if slices.ContainsFunc(t.tests(), func(hit decide.Hit) bool {
			pos := hit.Site.Instr.Pos
			return ownEnd(arm) <= pos && pos < end && hit.Test.Group() != t.Group && takesErrnos(hit.Test)
		}) {
			return false
		}
		return d.moveBelow(arm, passed[len(passed)-1])
	})
}

// lastRival returns the position of the last test that the finding's test robs, or none if some failure has no arm to go to.
func (t trial) lastRival() (last token.Pos) {
	for _, err := range append(check.Usual(), t.Err) {
		m := check.Judge(t.machine, t.Source, err, err == t.Err)
		switch {
		case m == nil || m.Hit.Site != t.Hit.Site:
		case m.Rival == nil || m.Rival.Site.Func != t.Hit.Site.Func:
			return token.NoPos
		default:
			last = max(last, m.Rival.Site.Instr.Pos)
		}
	}
	return last
}

// takesErrnos reports whether every errno passes the test.
func takesErrnos(test failure.Test) bool {
	if test.Type != nil && test.Type.Interface && test.Group() != failure.Plumbing {
		answer, _ := test.Apply(&failure.Link{Type: failure.Standard(failure.Errno)})
		return answer != failure.No
	}
	return test.Group() == failure.BroadOS
}

// armOf returns the case or the if whose head holds the test.
func armOf(test cursor) (cursor, bool) {
	for at := test; !inList(at) && at != function(test); at = at.Parent() {
		switch at.ParentEdgeKind() {
		case edge.CaseClause_List, edge.IfStmt_Init, edge.IfStmt_Cond:
			return at.Parent(), true
		}
	}
	return test, false
}

// ownEnd returns where an arm ends, leaving out its else.
func ownEnd(arm cursor) token.Pos {
	if stmt, ok := arm.Node().(*ast.IfStmt); ok {
		return stmt.Body.End()
	}
	return arm.Node().End()
}

// armsUpTo lists what follows arm, as far as the arm that holds pos. It is nil if anything but arms and bare declarations is in the way.
func armsUpTo(arm cursor, pos token.Pos) (passed []cursor) {
	first, _ := arm.Node().(*ast.IfStmt)
	chain := first != nil && first.Else != nil
	if first == nil && branches(arm.Parent(), token.FALLTHROUGH) || first != nil && !chain && (!inList(arm) || !leaves(first.Body)) {
		return nil
	}
	for at := arm; ownEnd(at) <= pos; passed = append(passed, at) {
		var ok bool
		if !chain {
			at, ok = at.NextSibling()
		} else if _, ok = at.Node().(*ast.IfStmt).Else.(*ast.IfStmt); ok {
			at = at.ChildAt(edge.IfStmt_Else, -1)
		}
		if !ok {
			return nil
		}
		switch n := at.Node().(type) {
		case *ast.CaseClause:
		case *ast.IfStmt:
			// An arm that does not leave would let the moved one run after it.
			if !chain && (n.Else != nil || !leaves(n.Body)) {
				return nil
			}
		case *ast.DeclStmt:
			if slices.ContainsFunc(n.Decl.(*ast.GenDecl).Specs, func(spec ast.Spec) bool {
				value, ok := spec.(*ast.ValueSpec)
				return !ok || value.Values != nil
			}) {
				return nil
			}
		default:
			return nil
		}
	}
	return passed
}

// entangled reports whether moving arm would change what some name refers to, or the order of assignments.
func (d *draft) entangled(arm cursor, passed []cursor) bool {
	own, end := arm.Node(), ownEnd(arm)
	hiding := map[string]bool{}
	for _, at := range append([]cursor{arm}, passed...) {
		var declares ast.Node
		switch n := at.Node().(type) {
		case *ast.DeclStmt:
			declares = n
		case *ast.IfStmt:
			if assign, ok := n.Init.(*ast.AssignStmt); n.Init != nil && (!ok || assign.Tok != token.DEFINE) {
				return true
			}
			if n.Init != nil && at.ParentEdgeKind() == edge.IfStmt_Else {
				declares = n.Init
			}
		}
		if declares == nil || at == arm {
			continue
		}
		for n := range ast.Preorder(declares) {
			if id, ok := n.(*ast.Ident); ok && d.info.Defs[id] != nil {
				hiding[id.Name] = true
			}
		}
	}
	var declared *types.Scope
	if _, ok := own.(*ast.IfStmt); ok {
		declared = d.info.Scopes[own]
	}
	for c := range arm.Preorder((*ast.Ident)(nil)) {
		id := c.Node().(*ast.Ident)
		obj := d.info.Uses[id]
		switch {
		case obj == nil:
		case id.Pos() < end && hiding[id.Name] && !within(own, obj.Pos()):
			return true
		case id.Pos() >= end && declared != nil && declared.Lookup(id.Name) != nil &&
			(obj.Parent() == declared || id.Pos() >= ownEnd(passed[len(passed)-1]) && obj.Pos() < ownEnd(passed[len(passed)-1])):
			return true // an else uses a variable of the arm's, or one that the arm's would hide
		}
	}
	return false
}

// moveBelow moves arm, with its comments, behind last.
func (d *draft) moveBelow(arm, last cursor) bool {
	if stmt, ok := arm.Node().(*ast.IfStmt); ok && stmt.Else != nil {
		d.edit(stmt.Pos(), stmt.Body.End(), "")
		d.replace(stmt.Body.End(), stmt.Else.Pos(), "")
		d.insert(ownEnd(last), " else "+d.between(stmt.Pos(), stmt.Body.End()))
		return true
	}
	from := d.top(arm.Node())
	to, aligned := d.linesEnd(arm)
	target, alignedToo := d.linesEnd(last)
	if !d.startsLine(from) || !aligned || !alignedToo {
		return false
	}
	d.edit(d.lineStart(from), to, "")
	d.insert(target, d.between(d.lineStart(from), to))
	return true
}

// linesEnd returns the start of the first line that is not the arm's, and false if the arm shares its last line.
func (d *draft) linesEnd(arm cursor) (token.Pos, bool) {
	if _, ok := arm.Node().(*ast.CaseClause); !ok {
		return d.nextLine(arm.Node().End()), d.endsLine(arm.Node().End())
	}
	// A case also owns the comments after its last statement.
	next := arm.Parent().Node().(*ast.BlockStmt).Rbrace
	if sibling, ok := arm.NextSibling(); ok {
		next = d.top(sibling.Node())
	}
	return d.lineStart(next), d.startsLine(next)
}
