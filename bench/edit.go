//go:build linux

package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// addedStatement changes the compiled code, as a real edit does. Otherwise the
// go command could reuse its work on the package's importers.
const addedStatement = `println("edited");`

// An edit adds a statement to one function of the copy.
type edit struct {
	source
	dir      string
	function string
	offset   int // just after the body's opening brace
}

// chooseEdit picks the last function of the largest source that is not generated.
func chooseEdit(dir string, sources []source) (*edit, error) {
	slices.SortStableFunc(sources, func(a, b source) int { return len(b.content) - len(a.content) })
	for _, src := range sources {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, src.name, src.content, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if ast.IsGenerated(file) {
			continue
		}
		for _, decl := range slices.Backward(file.Decls) {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
				return &edit{src, dir, fn.Name.Name, fset.Position(fn.Body.Lbrace).Offset + 1}, nil
			}
		}
	}
	return nil, errors.New("no function to edit: it must be in one of the packages, in a file that is neither a test nor generated")
}

func (e *edit) apply() error {
	return e.write(slices.Concat(e.content[:e.offset], []byte(addedStatement), e.content[e.offset:]))
}

func (e *edit) revert() error { return e.write(e.content) }

// write backdates the file, so that no tool's turn differs by how soon it starts:
// the go command does not index a directory that has a fresh file.
func (e *edit) write(content []byte) error {
	path := filepath.Join(e.dir, e.name)
	if err := os.WriteFile(path, content, 0o644); err != nil {
		return err
	}
	earlier := time.Now().Add(-time.Minute)
	return os.Chtimes(path, earlier, earlier)
}
