package vettool

import (
	"crypto/sha256"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/errclasslint/errclasslint/internal/gocmd"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

// oldestGo is the oldest release whose go vet the tool is known to work under.
const oldestGo = "go1.24"

// toolID returns the tool's share of every cache key: the binary,
// and whatever the tool reads that the go command does not know of.
func toolID(driver string) ([]byte, error) {
	// The go command passes its settings in the environment.
	// This is the one call whose failure it reports once, not for each package.
	if err := gocmd.CheckVersion(os.Getenv("GOVERSION"), oldestGo); err != nil {
		return nil, err
	}
	id := sha256.New()
	if err := copyExecutable(id); err != nil {
		return nil, err
	}
	if driver != "" {
		fmt.Fprintln(id, "driver", driver)
		return id.Sum(nil), nil
	}

	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// Any requirement may be the wrapper's module: this call is not given -wrapper.
	w := workspace.Load(dir, os.Getenv("GOWORK"))
	fmt.Fprintf(id, "%q\n", w.Requirements(func(string) bool { return true }))

	if cacheLosesFindings() {
		// A package that loses its last test must not replay the silence that replayedAsRoot allowed it.
		for _, module := range w.Main {
			// The go command reports an unreadable directory if it needs it.
			_ = workspace.Walk(module.Dir, func(dir string, entries []fs.DirEntry) {
				if hasInPackageTest(dir, entries, nil) {
					fmt.Fprintf(id, "tested %q\n", module.Path+strings.TrimPrefix(dir, module.Dir))
				}
			})
		}
	}
	return id.Sum(nil), nil
}

func copyExecutable(w io.Writer) error {
	name, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// cacheLosesFindings reports whether the go command gives a package the same
// cache key as a dependency, when it prints nothing, and as a root.
// Earlier releases do not cache roots, and later ones tell the two apart.
func cacheLosesFindings() bool {
	return gocmd.Release(os.Getenv("GOVERSION")) == "go1.26"
}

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
	if slices.ContainsFunc(config.GoFiles, isTestFile) {
		return false // as the dependency of an external test, it is a root in the same run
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

// hasFlag reports whether the go command passed a flag of its own making, before unitchecker parses them.
func hasFlag(name string) bool { return slices.Contains(os.Args[1:], name) }
