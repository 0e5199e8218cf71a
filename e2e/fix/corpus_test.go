package fix_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// markedCases is an optional module beside the repository, whose faulty functions carry //want:RULE.
const markedCases = "../../../shared/cases"

var fixable = []rule.Name{
	rule.OSBeforeNet, rule.OSWithoutNet, rule.NetMatchesLocal, rule.NeverMatches, rule.LostCause, rule.UntypedTransport,
}

// inEveryMode fixes a corpus with and without package classifier and -unsafe-fixes. It returns the module that had both.
func inEveryMode(t *testing.T, path string, fill func(scratch.Module)) (both scratch.Module) {
	for _, required := range []bool{false, true} {
		for _, flags := range [][]string{nil, {"-unsafe-fixes"}} {
			both = scratch.New(t)
			fill(both)
			both.Go(t, "mod", "edit", "-module="+path)
			if !required {
				both.Go(t, "mod", "edit", "-droprequire="+scratch.Classifier)
			}
			t.Run(fmt.Sprintf("classifier=%t,unsafe=%t", required, flags != nil), func(t *testing.T) { fix(t, both, flags...) })
		}
	}
	return both
}

func TestOwnCorpus(t *testing.T) {
	files := map[string]string{}
	forEachExample(t, func(_ *testing.T, e example) {
		for _, file := range e.Files {
			if !isResult(file) && !strings.Contains(string(file.Data), scratch.Classifier) {
				files[file.Name] = string(file.Data)
			}
		}
	})
	fill := func(m scratch.Module) {
		for name, content := range files {
			m.Write(t, name, content)
		}
	}
	faulty := scratch.New(t)
	fill(faulty)
	found, left := map[rule.Name]int{}, map[rule.Name]int{}
	for _, f := range faulty.Lint(t) {
		found[f.Rule]++
	}
	for _, f := range inEveryMode(t, scratch.Path, fill).Lint(t) {
		left[f.Rule]++
	}
	checkCleared(t, found, left)
}

func TestMarkedCases(t *testing.T) {
	if _, err := os.Stat(markedCases); err != nil {
		t.Skip(err)
	}
	files := sources(t, scratch.Module{Dir: markedCases})
	m := inEveryMode(t, "cases", func(m scratch.Module) {
		for name, content := range files {
			m.Write(t, name, content)
		}
	})
	findings := m.Lint(t)
	marked, left := map[rule.Name]int{}, map[rule.Name]int{}
	for name, content := range sources(t, m) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, name, content, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Doc == nil {
				continue
			}
			for _, r := range fixable {
				if !slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return c.Text == "//want:"+string(r) }) {
					continue
				}
				marked[r]++
				if slices.ContainsFunc(findings, func(f scratch.Finding) bool {
					return f.File == name && f.Rule == r && fset.Position(fn.Pos()).Line <= f.Line && f.Line <= fset.Position(fn.End()).Line
				}) {
					left[r]++
					t.Logf("%s remains in %s of %s", r, fn.Name, name)
				}
			}
		}
	}
	checkCleared(t, marked, left)
}

func checkCleared(t *testing.T, faults, left map[rule.Name]int) {
	t.Helper()
	for _, r := range fixable {
		t.Logf("%s: %d of %d cleared", r, faults[r]-left[r], faults[r])
		if faults[r] == 0 || 2*left[r] > faults[r] {
			t.Errorf("%s: %d of %d faults remain, want at most half", r, left[r], faults[r])
		}
	}
}
