package vettool

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/errclasslint/errclasslint/internal/gocmd"
)

// cacheLosesFindings reports whether the go command gives a package the same
// cache key as a dependency, when it prints nothing, and as a root.
// Earlier releases do not cache roots, and later ones tell the two apart.
func cacheLosesFindings() bool {
	return gocmd.Release(os.Getenv("GOVERSION")) == "go1.26"
}

// keepFindings keeps a dependency that was promoted to report from doing so twice.
func keepFindings(unit *analysis.Analyzer, promoted bool) {
	run := unit.Run
	unit.Requires = append(slices.Clip(unit.Requires), builtForTest)
	unit.Run = func(pass *analysis.Pass) (any, error) {
		if promoted && pass.ResultOf[builtForTest].(bool) {
			pass.Report = func(analysis.Diagnostic) {} // the package itself reports these
		}
		return run(pass)
	}
}

// builtForTest tells whether a unit has test files or depends on one that has.
// If lib's external test imports app, which imports lib, the go command
// analyses a second copy of app, and its configuration does not say so.
var builtForTest = &analysis.Analyzer{
	Name:       "builtfortest",
	Doc:        "find the copies of packages that are built for a test",
	FactTypes:  []analysis.Fact{new(testFact)},
	ResultType: reflect.TypeFor[bool](),
	Run: func(pass *analysis.Pass) (any, error) {
		forTest := hasTestFiles(pass) || len(pass.AllPackageFacts()) > 0
		if forTest {
			pass.ExportPackageFact(new(testFact))
		}
		return forTest, nil
	},
}

type testFact struct{}

func (*testFact) AFact() {}

// replayedAsRoot reports whether this run on a dependency may be replayed
// when the user asks for the package itself.
func replayedAsRoot(config *unitchecker.Config) bool {
	if config.ModulePath == "" || config.ModuleVersion != "" {
		return false // not in a main module
	}
	if hasFlag("-fix") && !hasFlag("-diff") {
		// A root also needs an archive of fixes from the cache. This unit has
		// none, and would write its fixes straight to the source files.
		return false
	}
	// With its tests the package is another unit, which would report everything again.
	entries, err := os.ReadDir(config.Dir)
	return err != nil || !hasInPackageTest(config.Dir, entries, config.IgnoredFiles)
}

// hasInPackageTest reports whether dir has a test file of the package itself
// that is not ignored. One that needs a build tag does not count, as tags are
// not in the cache key. That risks a finding printed twice, never a lost one.
func hasInPackageTest(dir string, entries []fs.DirEntry, ignored []string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !isTestFile(entry.Name()) {
			return false
		}
		name := filepath.Join(dir, entry.Name())
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		if err != nil || strings.HasSuffix(file.Name.Name, "_test") || slices.Contains(ignored, name) {
			return false
		}
		matches, err := build.Default.MatchFile(dir, entry.Name())
		return err == nil && matches
	})
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

func hasTestFiles(pass *analysis.Pass) bool {
	return slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
		return isTestFile(pass.Fset.File(file.FileStart).Name())
	})
}
