package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"net"
	"os"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// toyMain is the command with a toy analysis in place of the rules. It lets
// scripts provoke what the rules should never do, such as crash or break the
// build, and on code that needs no analysis of the standard library.
func toyMain() {
	analyzer.Analyzer.Run = runToy
	main()
}

// toyFixes maps the calls that the toy reports to their fixes.
var toyFixes = map[string]struct{ title, callee, imports string }{
	"faulty":      {},
	"fixable":     {"Call fixed", "fixed", ""},
	"risky":       {"Call fixed" + rule.UnsafeSuffix, "fixed", ""},
	"legacy.Wrap": {"Call modern.Wrap", "modern.Wrap", "example.com/m/modern"},
	"breaks":      {"Call what is not there", "missing", ""},
	"stalls":      {"Call hangs", "hangs", ""},
	"ping":        {"Call pong", "pong", ""},
	"pong":        {"Call ping", "ping", ""},
}

func runToy(pass *analysis.Pass) (any, error) {
	if err := logAnalysis(pass.Pkg.Path()); err != nil {
		return nil, err
	}
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			switch types.ExprString(call.Fun) {
			case "fails":
				return nil, errors.New("the toy failed")
			case "crashes":
				panic("the toy crashed")
			case "hangs":
				return nil, hang()
			}
			reportCall(pass, file, call)
		}
	}
	return nil, nil
}

func reportCall(pass *analysis.Pass, file *ast.File, call *ast.CallExpr) {
	callee := types.ExprString(call.Fun)
	fix, faulty := toyFixes[callee]
	if !faulty {
		return
	}
	d := analysis.Diagnostic{
		Pos:      call.Pos(),
		End:      call.End(),
		Category: string(rule.LostCause),
		Message:  fmt.Sprintf("%s: call of %s", rule.LostCause, callee),
		Related:  []analysis.RelatedInformation{{Pos: file.Package, Message: "in this package"}},
	}
	if fix.title != "" {
		// Replacing the whole call makes the fixes of nested calls overlap.
		replacement := &ast.CallExpr{Fun: ast.NewIdent(fix.callee), Args: call.Args}
		edits := []analysis.TextEdit{{Pos: call.Pos(), End: call.End(), NewText: []byte(types.ExprString(replacement))}}
		imported := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"`+fix.imports+`"` })
		if fix.imports != "" && !imported {
			edits = append(edits, analysis.TextEdit{Pos: file.Name.End(), NewText: fmt.Appendf(nil, "\n\nimport %q", fix.imports)})
		}
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: fix.title, TextEdits: edits}}
	}
	pass.Report(d)
}

// logAnalysis adds a package to the file $TOY_LOG, so that scripts can tell analysis from replay.
func logAnalysis(path string) error {
	if os.Getenv("TOY_LOG") == "" {
		return nil
	}
	log, err := os.OpenFile(os.Getenv("TOY_LOG"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	fmt.Fprintln(log, path)
	return log.Close()
}

// hang listens on loopback, as a sign of life, and writes the address to the file $TOY_ADDRESS.
func hang() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	if err := os.WriteFile(os.Getenv("TOY_ADDRESS"), []byte(listener.Addr().String()), 0o666); err != nil {
		return err
	}
	time.Sleep(2 * time.Minute)
	return listener.Close()
}
