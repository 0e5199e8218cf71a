// Package hard_test gives the linter code that is huge, deep, cyclic or mutated.
package hard_test

import (
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

func TestMain(m *testing.M) { scratch.Main(m) }

func TestLargeCode(t *testing.T) {
	for _, test := range []struct {
		name     string
		generate generator
		size     int
	}{
		{"arms", manyArms, 5000},
		{"conditions-on-error", conditionsOnError, 60},
		{"conditions-on-options", conditionsOnOptions, 60},
		{"conditional-wrappers", conditionalWrappers, 60},
		{"deep-calls", deepCalls, 1000},
		{"deep-helpers", deepHelpers, 1000},
		{"packages", manyPackages, 20},
		{"100000-lines", manyFunctions, 5000},
	} {
		t.Run(test.name, func(t *testing.T) {
			m := scratch.New(t)
			test.generate(t, m, "large", test.size)
			checkPlanted(t, m, "large", m.Lint(t, "./..."))
		})
	}
}

func TestTangledCode(t *testing.T) {
	m := scratch.New(t)
	m.Copy(t, "testdata/tangles")
	findings := m.Lint(t, "./...")
	dirs, err := os.ReadDir("testdata/tangles")
	if err != nil {
		t.Fatal(err)
	}
	for _, dir := range dirs {
		t.Run(dir.Name(), func(t *testing.T) { checkPlanted(t, m, dir.Name(), findings) })
	}
}

func TestCgo(t *testing.T) {
	// The go command turns cgo off when it finds no C compiler.
	enabled, err := exec.Command("go", "env", "CGO_ENABLED").Output()
	if err != nil {
		t.Fatal(err)
	}
	if strings.TrimSpace(string(enabled)) != "1" {
		t.Skip("cgo is not available")
	}
	m := scratch.New(t)
	m.Copy(t, "testdata/cgo")
	checkPlanted(t, m, "foreign", m.Lint(t, "./..."))
}

// checkPlanted requires the findings below dir to be its planted fault. That
// may be missing only if the linter says that it gave up.
func checkPlanted(t *testing.T, m scratch.Module, dir string, findings []scratch.Finding) {
	t.Helper()
	want := planted(t, m, dir)
	var found, gaveUp int
	for _, f := range findings {
		switch {
		case !strings.HasPrefix(f.File, dir+"/"):
		case f.Rule == rule.NotAnalysed:
			gaveUp++
			t.Log(f)
		case f.File == want.File && f.Line == want.Line && f.Rule == want.Rule:
			found++
		default:
			t.Errorf("false finding: %.400s", f)
		}
	}
	if found > 1 || found+gaveUp == 0 {
		t.Errorf("%s at %s:%d is reported %d times, want once", want.Rule, want.File, want.Line, found)
	}
}

// planted returns the finding that a comment in dir/p.go asks for.
func planted(t testing.TB, m scratch.Module, dir string) scratch.Finding {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, filepath.Join(m.Dir, dir, "p.go"), nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range file.Comments {
		if name, ok := strings.CutPrefix(group.Text(), "planted "); ok {
			at := fset.Position(group.Pos()) // obeys //line, as findings do
			return scratch.Finding{File: dir + "/" + filepath.Base(at.Filename), Line: at.Line, Rule: rule.Name(strings.TrimSpace(name))}
		}
	}
	t.Fatalf("%s has no planted fault", dir)
	return scratch.Finding{}
}
