package fix

import (
	"go/build"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

// A home is the module of the package being fixed. Outside any module its Path is "".
type home struct {
	workspace.Module
	// onDisk lists the modules whose source can be read without the go command.
	onDisk []workspace.Module
}

func (d *draft) ownModule() *home {
	if d.home == nil {
		dir := filepath.Dir(d.pass.Fset.File(d.file.FileStart).Name())
		alone, all := workspace.Load(dir, "off"), workspace.Load(dir, os.Getenv("GOWORK"))
		d.home = &home{onDisk: slices.Concat(alone.Main, all.Main, all.Replacements)}
		if len(alone.Main) > 0 {
			d.home.Module = alone.Main[0]
		}
	}
	return d.home
}

// importable returns the name of a package outside the standard library, and
// whether that is certain. It marks the draft if the package cannot be imported.
func (d *draft) importable(pkg string) (name string, certain bool) {
	for _, imported := range d.pass.Pkg.Imports() {
		if imported.Path() == pkg {
			return imported.Name(), true
		}
	}
	h, self := d.ownModule(), d.pass.Pkg.Path()
	switch {
	case h.Path == "", !visible(pkg, self), h.reaches(pkg, self, map[string]bool{}):
		d.spoiled = true
	case h.provides(pkg):
	case !h.requires(pkg):
		d.lacking = pkg
	case exists(filepath.Join(h.Dir, "vendor", "modules.txt")) && !exists(filepath.Join(h.Dir, "vendor", pkg)):
		d.spoiled = true // go mod vendor copies only what is imported already
	}
	if pkg == failure.ClassifierPath {
		return path.Base(pkg), true
	}
	if found := h.read(pkg); found != nil {
		d.spoiled = d.spoiled || found.IsCommand()
		return found.Name, true
	}
	unversioned, _, _ := module.SplitPathVersion(pkg)
	if name = path.Base(unversioned); !token.IsIdentifier(name) {
		name = "wrapper"
	}
	return name, false
}

// provides reports whether pkg is one of the module's own packages.
func (h *home) provides(pkg string) bool { return directory(h.Module, pkg) != "" }

func (h *home) requires(pkg string) bool {
	return slices.ContainsFunc(h.Requires, func(required string) bool {
		// The linter's own module lies above classifier's, but does not hold it.
		return required == pkg || pkg != failure.ClassifierPath && workspace.Provides(required, pkg)
	})
}

// directory returns where m keeps pkg, or "".
func directory(m workspace.Module, pkg string) string {
	if m.Path == "" || !workspace.Provides(m.Path, pkg) {
		return ""
	}
	dir := filepath.Join(m.Dir, strings.TrimPrefix(pkg, m.Path))
	if !exists(dir) || workspace.Enclosing(dir, "go.mod") != filepath.Join(m.Dir, "go.mod") {
		return ""
	}
	return dir
}

// read returns the name and imports of a package on disk, over all platforms, or nil.
func (h *home) read(pkg string) *build.Package {
	for _, m := range h.onDisk {
		if dir := directory(m, pkg); dir != "" {
			everywhere := build.Default
			everywhere.UseAllFiles = true
			// An ignored file may name another package, and then this platform's files must do.
			for _, context := range []*build.Context{&everywhere, &build.Default} {
				if found, err := context.ImportDir(dir, 0); err == nil {
					return found
				}
			}
		}
	}
	return nil
}

// reaches reports whether from imports to, however indirectly. The pass cannot tell: it sees only its own imports.
func (h *home) reaches(from, to string, seen map[string]bool) bool {
	if from == to || seen[from] || from == failure.ClassifierPath {
		return from == to
	}
	seen[from] = true
	found := h.read(from)
	return found != nil && slices.ContainsFunc(found.Imports, func(next string) bool { return h.reaches(next, to, seen) })
}

// visible applies the go command's rule for internal directories.
func visible(pkg, importer string) bool {
	i := strings.LastIndex(pkg+"/", "/internal/")
	return i < 0 || workspace.Provides(pkg[:i], importer)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
