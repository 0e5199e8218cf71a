package hard_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strings"
)

// A mutator makes one small change to the source of a type-checked file.
type mutator struct {
	*rand.Rand
	source string
	file   *ast.File
	info   *types.Info
}

// mutate returns the changed source, which need not compile.
func (m mutator) mutate() string {
	statements, values := m.candidates()
	if len(statements) == 0 || len(values) == 0 {
		return m.source
	}
	switch m.IntN(3) {
	case 0:
		return m.changeStatement(statements)
	case 1:
		return m.changeValue(values[m.IntN(len(values))])
	default:
		return m.substitute(values)
	}
}

// candidates returns the members of statement lists, and the expressions that have a value.
func (m mutator) candidates() (statements []ast.Stmt, values []ast.Expr) {
	for node := range ast.Preorder(m.file) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			statements = append(statements, node.List...)
		case *ast.CaseClause:
			statements = append(statements, node.Body...)
		case ast.Expr:
			if m.info.Types[node].IsValue() {
				values = append(values, node)
			}
		}
	}
	return statements, values
}

func (m mutator) offset(pos token.Pos) int { return int(pos - m.file.FileStart) }

func (m mutator) text(n ast.Node) string { return m.source[m.offset(n.Pos()):m.offset(n.End())] }

// replace puts one of the templates in the place of n. In them, $ stands for n.
func (m mutator) replace(n ast.Node, templates ...string) string {
	return m.put(n, strings.ReplaceAll(templates[m.IntN(len(templates))], "$", m.text(n)))
}

func (m mutator) put(n ast.Node, text string) string {
	return m.source[:m.offset(n.Pos())] + text + m.source[m.offset(n.End()):]
}

func (m mutator) changeStatement(statements []ast.Stmt) string {
	i := m.IntN(len(statements))
	s := statements[i]
	if next := statements[(i+1)%len(statements)]; m.IntN(4) == 0 && next.Pos() > s.End() {
		between := m.source[m.offset(s.End()):m.offset(next.Pos())]
		return m.source[:m.offset(s.Pos())] + m.text(next) + between + m.text(s) + m.source[m.offset(next.End()):]
	}
	label := fmt.Sprint("again", m.offset(s.Pos()))
	return m.replace(s,
		"", "$\n$", "panic(0)\n$", "for {\n$\n}", "for range 3 {\n$\n}",
		"func() {\n$\n}()", "defer func() {\n$\n}()", "go func() {\n$\n}()", "defer func() { _ = recover() }()\n$",
		"for range func(yield func() bool) { _ = yield() && yield() } {\n$\n}",
		"select {\ncase <-make(chan error):\n$\ndefault:\n}\n$",
		label+":\n$\nif len(make(chan int)) > 0 {\ngoto "+label+"\n}",
	)
}

func (m mutator) changeValue(e ast.Expr) string {
	typ := m.info.TypeOf(e)
	basic, _ := typ.Underlying().(*types.Basic)
	switch {
	case basic != nil && basic.Info()&types.IsBoolean != 0:
		return m.replace(e, "!($)", "true", "false", "($) == ($)", "func() bool { return $ }()")
	case basic != nil && basic.Info()&types.IsString != 0:
		return m.replace(e, `""`, `"%w %[9]w %"`, `$ + "%w"`, `"%v" + $`, `string([]byte($))`)
	case types.Identical(typ, types.Universe.Lookup("error").Type()):
		return m.replace(e,
			"error(nil)", "any($).(error)", "[]error{$}[0]", "map[int]error{0: $}[0]", "(*new($))",
			"struct{ error }{$}", "struct{ e error }{$}.e", "func(e ...error) error { return e[0] }($)",
			`fmt.Errorf("%w %w", $, $)`, `fmt.Errorf("%v", $)`, "errors.Join($)", "errors.Unwrap($)",
		)
	}
	return m.replace(e, "nil", "($)", "(*new($))")
}

// substitute replaces an expression with another of its type. For a function
// that makes recursion, and for a sentinel or a target another test.
func (m mutator) substitute(values []ast.Expr) string {
	old := values[m.IntN(len(values))]
	for _, i := range m.Perm(len(values)) {
		if e := values[i]; types.Identical(m.info.TypeOf(e), m.info.TypeOf(old)) && m.text(e) != m.text(old) {
			return m.put(old, m.text(e))
		}
	}
	return m.source
}
