// Package docs_test checks that what the manual shows is true.
package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/docs"
	"github.com/errclasslint/errclasslint/internal/rule"
)

const (
	checkout      = "../.."
	exampleModule = "example.com/pages"
)

func TestRulePageExamples(t *testing.T) {
	// not-analysed has no example: its smallest would fill many pages.
	rules := slices.DeleteFunc(rule.All(), func(name rule.Name) bool { return name == rule.NotAnalysed })
	sources := make(map[string]string)
	for _, name := range rules {
		sources[string(name)+"/bad"] = codeBlock(t, docs.Page(name), "## Bad example", "go")
		sources[string(name)+"/corrected"] = codeBlock(t, docs.Page(name), "## Corrected example", "go")
	}
	findings := lint(t, sources)

	for _, name := range rules {
		t.Run(string(name), func(t *testing.T) {
			bad := findings[string(name)+"/bad"]
			if !slices.ContainsFunc(bad, func(d analysis.Diagnostic) bool { return d.Category == string(name) }) {
				t.Errorf("the bad example is not reported by its rule; its findings are %v", bad)
			}
			for _, finding := range findings[string(name)+"/corrected"] {
				t.Errorf("the corrected example is reported: %s", finding.Message)
			}
		})
	}
}

// codeBlock returns the first block of the language that follows marker in page.
func codeBlock(t *testing.T, page, marker, language string) string {
	t.Helper()
	_, section, _ := strings.Cut(page, marker)
	_, rest, _ := strings.Cut(section, "```"+language+"\n")
	block, _, found := strings.Cut(rest, "```")
	if !found {
		t.Fatalf("no %s block after %q in\n%s", language, marker, page)
	}
	return block
}

// lint analyses each source as a package of a module that requires classifier.
// Sources and findings are keyed by directory.
func lint(t *testing.T, sources map[string]string) map[string][]analysis.Diagnostic {
	t.Helper()
	classifier, err := filepath.Abs(filepath.Join(checkout, "classifier"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), fmt.Sprintf(
		"module %s\ngo 1.26.0\nrequire %[2]s v0.0.0\nreplace %[2]s => %q\n",
		exampleModule, "github.com/errclasslint/errclasslint/classifier", classifier))
	for name, source := range sources {
		writeFile(t, filepath.Join(dir, name, "example.go"), source)
	}

	pkgs, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax | packages.NeedModule,
		Dir:  dir,
		Env:  append(os.Environ(), "GOWORK=off"),
	}, "./...")
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(pkgs) > 0 || len(pkgs) != len(sources) {
		t.Fatalf("not all of the %d examples compile", len(sources))
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{analyzer.Analyzer}, pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	findings := make(map[string][]analysis.Diagnostic)
	for _, root := range graph.Roots {
		if root.Err != nil {
			t.Fatal(root.Err)
		}
		findings[strings.TrimPrefix(root.Package.PkgPath, exampleModule+"/")] = root.Diagnostics
	}
	return findings
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
