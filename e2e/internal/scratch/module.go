// Package scratch makes temporary modules, and runs them and the real
// errclasslint binary on them.
package scratch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

const (
	// Path is the module path of every [Module].
	Path = "example.com/scratch"
	// Classifier is the path of the one module that a [Module] requires.
	Classifier = "github.com/errclasslint/errclasslint/classifier"

	// checkout is relative to the directory of a test package of this module.
	checkout = "../.."
)

// A Module is a Go module that lasts as long as a test.
type Module struct{ Dir string }

// New returns a module with no packages.
func New(t testing.TB) Module {
	t.Helper()
	classifier, err := filepath.Abs(filepath.Join(checkout, "classifier"))
	if err != nil {
		t.Fatal(err)
	}
	m := Module{t.TempDir()}
	m.Write(t, "go.mod", fmt.Sprintf("module %s\n\ngo 1.26.0\n\nrequire %[2]s v0.0.0\n\nreplace %[2]s => %q\n", Path, Classifier, classifier))
	return m
}

// Copy adds the files below dir.
func (m Module) Copy(t testing.TB, dir string) {
	t.Helper()
	if err := os.CopyFS(m.Dir, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
}

// Write adds a file, whose name is slash-separated.
func (m Module) Write(t testing.TB, name, content string) {
	t.Helper()
	path := filepath.Join(m.Dir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
