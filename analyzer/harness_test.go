package analyzer_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/internal/lower"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// The fixtures use analysistest's "// want" comments, but not analysistest: it
// wants a comment for every fact too, and loads the standard library once a run.

const fixtureModule = "example.com/fixtures"

// load type-checks fixtures for a fixed platform, so that errnos mean the same on every host.
func load(goos string, tests bool, patterns ...string) ([]*packages.Package, error) {
	loaded, err := packages.Load(&packages.Config{
		Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: "testdata", Tests: tests,
		Env: append(os.Environ(), "GOWORK=off", "GOFLAGS=", "GOPROXY=off", "CGO_ENABLED=0", "GOOS="+goos, "GOARCH=amd64"),
	}, patterns...)
	if err != nil {
		return nil, err
	}
	var problems []string
	for pkg := range packages.Postorder(loaded) {
		for _, problem := range pkg.Errors {
			problems = append(problems, problem.Error())
		}
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("the fixtures do not compile:\n%s", strings.Join(problems, "\n"))
	}
	return loaded, nil
}

var loadAll = sync.OnceValues(func() ([]*packages.Package, error) { return load("linux", true, "./...") })

// fixtures returns the packages at or below a directory of testdata, each with its tests if it has any.
func fixtures(t *testing.T, dir string) []*packages.Package {
	t.Helper()
	all, err := loadAll()
	if err != nil {
		t.Fatal(err)
	}
	var found []*packages.Package
	for _, pkg := range all {
		hasTests := slices.ContainsFunc(all, func(other *packages.Package) bool {
			return other.PkgPath == pkg.PkgPath && len(other.GoFiles) > len(pkg.GoFiles)
		})
		if strings.HasPrefix(strings.TrimSuffix(pkg.PkgPath, "_test")+"/", fixtureModule+"/"+dir+"/") && !hasTests {
			found = append(found, pkg)
		}
	}
	if len(found) == 0 {
		t.Fatalf("testdata/%s holds no package", dir)
	}
	return found
}

// only returns the settings that turn off all rules but one. A function that is
// too much work is still reported, or its near misses would pass for no reason.
func only(name rule.Name) (config analyzer.Config) {
	for _, other := range rule.All() {
		if other != name && other != rule.NotAnalysed {
			config.Disable = append(config.Disable, string(other))
		}
	}
	return config
}

// A finding is a diagnostic with what is needed to read its positions.
type finding struct {
	analysis.Diagnostic
	pkg *packages.Package
}

// function names the declaration that holds the finding.
func (f finding) function() string { return declarationAt(f.pkg, f.Pos) }

func lint(t *testing.T, config analyzer.Config, pkgs []*packages.Package) []finding {
	t.Helper()
	pass, err := analyzer.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return lintWith(t, pass, pkgs)
}

func lintWith(t *testing.T, pass *analysis.Analyzer, pkgs []*packages.Package) (findings []finding) {
	t.Helper()
	// SanityCheck sends every fact through gob, as go vet does.
	// As in the real drivers, the standard library is not analysed as a dependency.
	quick := *pass
	quick.Run = func(p *analysis.Pass) (any, error) {
		if lower.InStandard(p) {
			return nil, nil
		}
		return pass.Run(p)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{&quick}, pkgs, &checker.Options{SanityCheck: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatalf("%s: %v", action.Package.PkgPath, action.Err)
		}
		for _, diagnostic := range action.Diagnostics {
			findings = append(findings, finding{diagnostic, action.Package})
		}
	}
	return findings
}

// wantComment matches "// want", which asks for one finding on its line, and
// "// want `regexp`", which also says what the message must match.
var wantComment = regexp.MustCompile("^// want(?: `(.*)`)?$")

// checkWants fails unless the findings are exactly those that the packages' comments ask for.
func checkWants(t *testing.T, pkgs []*packages.Package, findings []finding) {
	t.Helper()
	findings = slices.Clone(findings)
	for _, pkg := range pkgs {
		for _, file := range pkg.Syntax {
			for _, group := range file.Comments {
				for _, comment := range group.List {
					want := wantComment.FindStringSubmatch(comment.Text)
					if want == nil {
						continue
					}
					at, message := place(pkg, comment.Pos()), regexp.MustCompile(want[1])
					i := slices.IndexFunc(findings, func(f finding) bool {
						return f.pkg == pkg && place(pkg, f.Pos) == at && message.MatchString(f.Message)
					})
					if i < 0 {
						t.Errorf("%s: %s: missing finding %s", at, declarationAt(pkg, comment.Pos()), want[1])
						continue
					}
					findings = slices.Delete(findings, i, i+1)
				}
			}
		}
	}
	for _, f := range findings {
		t.Errorf("%s: %s: unexpected finding: %s", place(f.pkg, f.Pos), f.function(), f.Message)
	}
}

// place gives a position's file, relative to testdata, and line.
func place(pkg *packages.Package, pos token.Pos) string {
	position := pkg.Fset.PositionFor(pos, false)
	name := filepath.ToSlash(position.Filename)
	return fmt.Sprintf("%s:%d", strings.TrimPrefix(name, filepath.ToSlash(pkg.Module.Dir)+"/"), position.Line)
}

func declarationAt(pkg *packages.Package, pos token.Pos) string {
	name := "package level"
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			// A comment may follow a function that is written on one line.
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Pos() <= pos && (pos <= fn.End() || place(pkg, pos) == place(pkg, fn.End())) {
				name = fn.Name.Name
			}
		}
	}
	return name
}
