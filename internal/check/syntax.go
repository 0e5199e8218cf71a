package check

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/lower"
)

// Syntax leads from the positions of instructions back to the source.
type Syntax struct {
	pass     *analysis.Pass
	describe func(types.Type) *failure.Type
	// Most packages have no finding, so the index is built on first use.
	index func() syntaxIndex
}

type syntaxIndex struct {
	root  inspector.Cursor
	nodes map[token.Pos]inspector.Cursor
}

// NewSyntax returns the syntax of the files that were analysed.
func NewSyntax(a *flow.Analysis) *Syntax {
	return &Syntax{a.Pass, a.Source.Describe, sync.OnceValue(func() syntaxIndex {
		index := syntaxIndex{inspector.New(a.Files).Root(), map[token.Pos]inspector.Cursor{}}
		for cursor := range index.root.Preorder() {
			if pos := instructionPos(cursor); pos.IsValid() {
				index.nodes[pos] = cursor
			}
		}
		return index
	})}
}

// instructionPos returns the position that package ssa gives the instruction for a node.
func instructionPos(cursor inspector.Cursor) token.Pos {
	switch n := cursor.Node().(type) {
	case *ast.CallExpr:
		return n.Lparen
	case *ast.BinaryExpr:
		return n.OpPos
	case *ast.TypeAssertExpr:
		return n.Lparen
	case *ast.CompositeLit:
		return n.Lbrace
	case *ast.CaseClause, *ast.ReturnStmt, *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt:
		return n.Pos()
	case *ast.FuncDecl:
		return n.Name.Pos()
	}
	return token.NoPos
}

// At returns the node of the instruction at pos. In a case of a type switch, test picks the type.
func (s *Syntax) At(pos token.Pos, test failure.Test) (inspector.Cursor, bool) {
	cursor, ok := s.index().nodes[pos]
	if !ok {
		if cursor, ok = s.index().root.FindByPos(pos, pos); !ok || !pos.IsValid() {
			return cursor, false
		}
		// The comparison in a case of a switch stands at the start of its value.
		for _, isExpr := cursor.Parent().Node().(ast.Expr); isExpr && cursor.Parent().Node().Pos() == pos; _, isExpr = cursor.Parent().Node().(ast.Expr) {
			cursor = cursor.Parent()
		}
	}
	if clause, ok := cursor.Node().(*ast.CaseClause); ok && len(clause.List) > 0 {
		for i, expr := range clause.List {
			if s.describe(s.pass.TypesInfo.TypeOf(expr)).Name == test.Subject() {
				return cursor.ChildAt(edge.CaseClause_List, i), true
			}
		}
		return cursor.ChildAt(edge.CaseClause_List, 0), true
	}
	return cursor, true
}

// Declaration returns the declaration of fn or, for the package's initialization, its first file's name.
func (s *Syntax) Declaration(fn *ssa.Function) inspector.Cursor {
	if cursor, ok := s.index().nodes[fn.Pos()]; ok {
		return cursor
	}
	file, _ := s.index().root.FirstChild()
	return file.ChildAt(edge.File_Name, -1)
}

// maxQuoted caps the source text in a message.
const maxQuoted = 80

// quote returns the test or call at pos as the reader wrote it.
func (s *Syntax) quote(pos token.Pos, test failure.Test) string {
	cursor, ok := s.At(pos, test)
	if !ok {
		return "this test"
	}
	expr, ok := cursor.Node().(ast.Expr)
	if !ok {
		return "this test"
	}
	text := types.ExprString(expr)
	if call, ok := expr.(*ast.CallExpr); ok && len(text) > maxQuoted {
		text = types.ExprString(call.Fun) + "(…)"
	}
	if cursor.ParentEdgeKind() == edge.CaseClause_List && !lower.IsBasic(s.pass.TypesInfo.TypeOf(expr), types.IsBoolean) {
		text = "case " + text
	}
	return oneLine(text)
}

func oneLine(text string) string {
	if runes := []rune(text); len(runes) > maxQuoted {
		text = string(runes[:maxQuoted]) + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

// related returns a position for Diagnostic.Related that starts where the node does.
func (s *Syntax) related(info analysis.RelatedInformation) analysis.RelatedInformation {
	if cursor, ok := s.index().nodes[info.Pos]; ok {
		if expr, ok := cursor.Node().(ast.Expr); ok {
			info.Pos = expr.Pos()
		}
	}
	return info
}

// alternatives returns the a || b, the !a && !b or the case that the test at pos is one alternative of.
func (s *Syntax) alternatives(pos token.Pos, test failure.Test) ast.Node {
	cursor, ok := s.At(pos, test)
	if !ok {
		return nil
	}
	comparison, _ := cursor.Node().(*ast.BinaryExpr)
	negated := comparison != nil && comparison.Op == token.NEQ
	for ; ; cursor = cursor.Parent() {
		switch parent := cursor.Parent().Node().(type) {
		case *ast.BinaryExpr:
			if parent.Op != token.LOR && !negated || parent.Op != token.LAND && negated {
				return cursor.Node()
			}
		case *ast.UnaryExpr:
			negated = !negated
		case *ast.ParenExpr:
		case *ast.CaseClause:
			return parent
		default:
			return cursor.Node()
		}
	}
}

// callee returns the function or type of the call or literal at pos, as the reader wrote it.
func (s *Syntax) callee(pos token.Pos) string {
	if cursor, ok := s.At(pos, failure.Test{}); ok {
		switch n := cursor.Node().(type) {
		case *ast.CallExpr:
			if _, closure := n.Fun.(*ast.FuncLit); !closure {
				return oneLine(types.ExprString(n.Fun))
			}
		case *ast.CompositeLit:
			return oneLine(types.ExprString(n))
		}
	}
	return "this code"
}

// branch returns the source of the statements that the test at pos guards, if they end in a return, or "".
func (s *Syntax) branch(pos token.Pos, test failure.Test) string {
	cursor, ok := s.At(pos, test)
	if !ok {
		return ""
	}
	var body []ast.Stmt
	for enclosing := range cursor.Enclosing((*ast.IfStmt)(nil), (*ast.CaseClause)(nil)) {
		if clause, ok := enclosing.Node().(*ast.CaseClause); ok && pos < clause.Colon {
			body = clause.Body
		} else if stmt, ok := enclosing.Node().(*ast.IfStmt); ok && pos < stmt.Body.Pos() {
			body = stmt.Body.List
		}
		break
	}
	if len(body) == 0 {
		return ""
	}
	var text strings.Builder
	if _, returns := body[len(body)-1].(*ast.ReturnStmt); !returns || format.Node(&text, s.pass.Fset, body) != nil {
		return ""
	}
	return strings.Join(strings.Fields(text.String()), " ")
}
