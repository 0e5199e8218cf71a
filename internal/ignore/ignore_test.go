package ignore_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/ignore"
	"github.com/errclasslint/errclasslint/internal/rule"
)

func TestApply(t *testing.T) {
	const directive = "//errclasslint:ignore lost-cause why"
	// Each call to fault is a lost-cause finding. A body starts on line 2.
	tests := []struct {
		name, body string
		disabled   rule.Name
		want       string
	}{
		{"same line", "fault() " + directive, "", ""},
		{"line above", directive + "\nfault(); fault()", "", ""},
		{"one line only", "fault() " + directive + "\nfault()", "", "3:lost-cause "},
		{"long reason", directive + "\n// and more\nfault()", "", ""},
		{"blank line between", directive + "\n\nfault()", "", "4:lost-cause 2:bad-ignore "},
		{"line below", "fault()\n" + directive, "", "2:lost-cause 3:bad-ignore "},
		{"other rule", "fault() //errclasslint:ignore shadowed-arm why", "", "2:lost-cause 2:bad-ignore "},
		{"one of two rules is stale", "fault() //errclasslint:ignore shadowed-arm,lost-cause why", "", "2:bad-ignore "},
		{"no reason", "fault() //errclasslint:ignore lost-cause", "", "2:lost-cause 2:bad-ignore "},
		{"disabled rule", "//errclasslint:ignore shadowed-arm why", rule.ShadowedArm, ""},
		{"bad-ignore disabled", "//errclasslint:ignore", rule.BadIgnore, ""},
		{"in a string", "fault(`" + directive + "`)", "", "2:lost-cause "},
		{"line directive between", directive + "\n//line other.y:90\nfault()", "", ""},
		{"line directive repeats a number", "fault() " + directive + "\n//line p.go:2\nfault()", "", "4:lost-cause "},
		{"as cgo rewrites it", directive + "\n/*line :3:1*/ fault()", "", ""},
	}
	for _, test := range tests {
		plain := "package p; func _() {\n" + test.body + "\n}\n"
		for _, src := range []string{plain, "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n")} {
			if got := apply(t, src, test.disabled); got != test.want {
				t.Errorf("%s: %q gives %q, want %q", test.name, src, got, test.want)
			}
		}
	}
}

func apply(t *testing.T, src string, disabled rule.Name) string {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	var findings []analysis.Diagnostic
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok {
			findings = append(findings, analysis.Diagnostic{Pos: call.Pos(), Category: string(rule.LostCause)})
		}
	}
	var got strings.Builder
	for _, d := range ignore.Apply(fset, []*ast.File{file}, findings, func(name rule.Name) bool { return name != disabled }) {
		fmt.Fprintf(&got, "%d:%s ", fset.PositionFor(d.Pos, false).Line, d.Category)
	}
	return got.String()
}
