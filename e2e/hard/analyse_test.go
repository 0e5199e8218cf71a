package hard_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

// load type-checks the module in dir and what it imports. The packages lose
// their links to the standard library, so that analysing them again and again
// costs only their own share.
func load(t testing.TB, dir string) []*packages.Package {
	t.Helper()
	list := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./...")
	list.Dir, list.Env, list.Stderr = dir, scratch.Environ(), t.Output()
	paths, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	config := &packages.Config{Mode: packages.LoadSyntax | packages.NeedModule, Dir: dir, Env: scratch.Environ()}
	pkgs, err := packages.Load(config, strings.Fields(string(paths))...)
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(pkgs) > 0 || len(pkgs) == 0 {
		t.Fatalf("%s does not compile", dir)
	}
	own := make(map[string]*packages.Package)
	for _, pkg := range pkgs {
		own[pkg.ID] = pkg
	}
	for _, pkg := range pkgs {
		for path, imported := range pkg.Imports {
			if pkg.Imports[path] = own[imported.ID]; pkg.Imports[path] == nil {
				delete(pkg.Imports, path)
			}
		}
	}
	return pkgs
}

// analyse runs a in this goroutine, so that a panic fails the test that caused it.
func analyse(t testing.TB, a *analysis.Analyzer, pkgs []*packages.Package) []*checker.Action {
	t.Helper()
	graph, err := checker.Analyze([]*analysis.Analyzer{a}, pkgs, &checker.Options{Sequential: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range graph.Roots {
		if root.Err != nil {
			t.Fatalf("%s: %v", root, root.Err)
		}
	}
	return graph.Roots
}

// A result is all that an analysis produced, in a form that can be compared.
type result struct{ findings, facts []string }

func resultOf(t testing.TB, actions []*checker.Action) (r result) {
	t.Helper()
	addFact := func(owner fmt.Stringer, fact analysis.Fact) {
		var encoded bytes.Buffer
		if err := gob.NewEncoder(&encoded).Encode(fact); err != nil {
			t.Fatalf("the fact of %s: %v", owner, err)
		}
		r.facts = append(r.facts, fmt.Sprintf("%s: %q", owner, &encoded))
	}
	for _, action := range actions {
		at := action.Package.Fset.Position
		for _, d := range action.Diagnostics {
			text := fmt.Sprintf("%s-%s: %s", at(d.Pos), at(d.End), d.Message)
			for _, related := range d.Related {
				text += fmt.Sprintf("\n\t%s: %s", at(related.Pos), related.Message)
			}
			for _, fix := range d.SuggestedFixes {
				for _, edit := range fix.TextEdits {
					text += fmt.Sprintf("\n\t%s: %s-%s: %q", fix.Message, at(edit.Pos), at(edit.End), edit.NewText)
				}
			}
			r.findings = append(r.findings, text)
		}
		for _, f := range action.AllObjectFacts() {
			addFact(f.Object, f.Fact)
		}
		for _, f := range action.AllPackageFacts() {
			addFact(f.Package, f.Fact)
		}
	}
	slices.Sort(r.facts) // the driver keeps them in a map
	return r
}

func (r result) mustEqual(t testing.TB, other result) {
	t.Helper()
	a, b := slices.Concat(r.findings, r.facts), slices.Concat(other.findings, other.facts)
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Fatalf("two runs differ:\n%.2000s\n%.2000s", a[i], b[i])
		}
	}
	if len(a) != len(b) {
		t.Fatalf("one run has %d findings and facts, and the other %d", len(a), len(b))
	}
}
