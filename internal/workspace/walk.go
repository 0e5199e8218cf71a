// Package workspace finds modules on disk and reads their go.mod and go.work files.
package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Walk calls visit with the entries of root and of each directory below it,
// in lexical order. Like the go command's "...", it follows no symbolic links
// and skips testdata, vendor, and names that start with "_" or ".".
// It goes on past a directory that it cannot read, and returns the errors.
func Walk(root string, visit func(dir string, entries []fs.DirEntry)) error {
	entries, err := os.ReadDir(root)
	visit(root, entries)
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || name == "testdata" || name == "vendor" || name[0] == '_' || name[0] == '.' {
			continue
		}
		err = errors.Join(err, Walk(filepath.Join(root, name), visit))
	}
	return err
}

// ModulesBelow returns the directories of the modules at or below root.
func ModulesBelow(root string) ([]string, error) {
	var modules []string
	err := Walk(root, func(dir string, entries []fs.DirEntry) {
		for _, entry := range entries {
			if entry.Name() == "go.mod" && !entry.IsDir() {
				modules = append(modules, dir)
			}
		}
	})
	return modules, err
}

// Enclosing returns the nearest file called name in dir or above it, or "".
func Enclosing(dir, name string) string {
	for {
		file := filepath.Join(dir, name)
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// Provides reports whether the import path lies at or below the module path.
func Provides(module, path string) bool {
	return path == module || strings.HasPrefix(path, module+"/")
}
