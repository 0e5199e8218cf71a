package hard_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/analyzer"
)

var (
	seed    = flag.Uint64("seed", 1, "the `seed` of the mutations")
	mutants = flag.Int("mutants", 20, "the `number` of mutants")
)

// TestMutants is a quick round of [FuzzAnalyzer].
func TestMutants(t *testing.T) {
	fixtures := loadFixtures(t)
	changed := 0
	for i := range *mutants {
		random := rand.New(rand.NewPCG(*seed, uint64(i)))
		f := fixtures[random.IntN(len(fixtures))]
		t.Run(fmt.Sprintf("%d/%s/%s", i, f.pkg.Name, filepath.Base(f.path())), func(t *testing.T) {
			if f.try(t, random, 40) {
				changed++
			}
		})
	}
	t.Logf("%d mutants of %d files", changed, len(fixtures))
	if changed == 0 {
		t.Error("no mutant compiles")
	}
}

// FuzzAnalyzer requires the analyzer to finish on a mutated fixture, with the same result twice.
func FuzzAnalyzer(f *testing.F) {
	fixtures := loadFixtures(f)
	for i := range uint8(4) {
		f.Add(uint16(i), uint64(i), 20*i)
	}
	f.Fuzz(func(t *testing.T, file uint16, seed uint64, attempts uint8) {
		fixtures[int(file)%len(fixtures)].try(t, rand.New(rand.NewPCG(seed, 0)), int(attempts))
	})
}

// A fixture is one file of a package.
type fixture struct {
	pkg  *packages.Package
	file int
}

func (f fixture) path() string { return f.pkg.CompiledGoFiles[f.file] }

func loadFixtures(t testing.TB) (fixtures []fixture) {
	t.Helper()
	for _, pkg := range load(t, "../../analyzer/testdata") {
		// What cgo generates is not the fixture's source.
		if pkg.Module.Main && slices.Equal(pkg.GoFiles, pkg.CompiledGoFiles) {
			for i := range pkg.Syntax {
				fixtures = append(fixtures, fixture{pkg, i})
			}
		}
	}
	return fixtures
}

// try attempts some mutations, keeps those that compile and analyses the result.
// It reports whether any was kept.
func (f fixture) try(t *testing.T, random *rand.Rand, attempts int) bool {
	t.Helper()
	original, err := os.ReadFile(f.path())
	if err != nil {
		t.Fatal(err)
	}
	path, source := filepath.Join(t.TempDir(), filepath.Base(f.path())), string(original)
	pkg := f.pkg
	for range attempts {
		mutant := mutator{random, source, pkg.Syntax[f.file], pkg.TypesInfo}.mutate()
		if checked, err := f.with(path, mutant); err == nil {
			pkg, source = checked, mutant
		}
	}
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil { // for Pass.ReadFile
		t.Fatal(err)
	}

	t.Cleanup(func() { // a cleanup runs after a panic too
		if t.Failed() {
			t.Logf("the mutant of %s:\n%s", f.path(), source)
		}
	})
	a, err := analyzer.New(analyzer.Config{UnsafeFixes: true})
	if err != nil {
		t.Fatal(err)
	}
	pkgs := []*packages.Package{pkg}
	resultOf(t, analyse(t, a, pkgs)).mustEqual(t, resultOf(t, analyse(t, a, pkgs)))
	return source != string(original)
}

// with returns the fixture's package with another file in the place of the fixture.
func (f fixture) with(path, source string) (*packages.Package, error) {
	file, err := parser.ParseFile(f.pkg.Fset, path, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	pkg := *f.pkg
	pkg.Syntax = slices.Clone(pkg.Syntax)
	pkg.Syntax[f.file] = file
	pkg.TypesInfo = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue),
		Instances:    make(map[*ast.Ident]types.Instance),
		Defs:         make(map[*ast.Ident]types.Object),
		Uses:         make(map[*ast.Ident]types.Object),
		Implicits:    make(map[ast.Node]types.Object),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection),
		Scopes:       make(map[ast.Node]*types.Scope),
		FileVersions: make(map[*ast.File]string),
	}
	config := types.Config{Importer: imports(f.pkg.Types.Imports()), Sizes: pkg.TypesSizes, GoVersion: f.pkg.Types.GoVersion()}
	pkg.Types, err = config.Check(pkg.PkgPath, pkg.Fset, pkg.Syntax, pkg.TypesInfo)
	return &pkg, err
}

// imports is an importer of packages that are loaded already.
type imports []*types.Package

func (list imports) Import(path string) (*types.Package, error) {
	if i := slices.IndexFunc(list, func(p *types.Package) bool { return p.Path() == path }); i >= 0 {
		return list[i], nil
	}
	return nil, fmt.Errorf("the fixture does not import %s", path)
}
