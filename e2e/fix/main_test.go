// Package fix_test applies the real command's fixes, and then builds, lints and runs the result.
package fix_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }

// sources returns the module's Go files, by slash-separated name.
func sources(t *testing.T, m scratch.Module) map[string]string {
	t.Helper()
	files := map[string]string{}
	root := os.DirFS(m.Dir)
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		content, err := fs.ReadFile(root, name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// fix runs -fix, checks that the result builds and that a second run changes nothing, and returns the files.
func fix(t *testing.T, m scratch.Module, flags ...string) map[string]string {
	t.Helper()
	args := append([]string{"-fix"}, flags...)
	m.Errclasslint(t, args...)
	m.Go(t, "build", "./...")
	fixed := sources(t, m)
	m.Errclasslint(t, args...)
	if !maps.Equal(fixed, sources(t, m)) {
		t.Errorf("a second run of %v changes the files again", args)
	}
	return fixed
}
