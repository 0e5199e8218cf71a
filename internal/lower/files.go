package lower

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// files knows which of the package's files are tests or are built only on some platforms.
type files struct {
	fset        *token.FileSet
	constrained map[*token.File]bool
	// elsewhere holds the identifiers in the files that other platforms build.
	elsewhere map[string]bool
}

func readFiles(pass *analysis.Pass) files {
	f := files{fset: pass.Fset, constrained: map[*token.File]bool{}, elsewhere: map[string]bool{}}
	for _, file := range pass.Files {
		handle := pass.Fset.File(file.FileStart)
		f.constrained[handle] = hasBuildLine(file) || hasPlatformName(filepath.Base(handle.Name()))
	}
	for _, name := range pass.IgnoredFiles {
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		src, err := pass.ReadFile(name)
		if err != nil {
			continue // a file that cannot be read is not built on any platform
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(name, -1, len(src)), src, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind == token.IDENT {
				f.elsewhere[text] = true
			}
		}
	}
	return f
}

func hasBuildLine(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return group.Pos() < file.Package && slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return constraint.IsGoBuild(c.Text) })
	})
}

// hasPlatformName reports whether a suffix such as _linux keeps the file from some platform.
func hasPlatformName(name string) bool {
	if !strings.Contains(name, "_") {
		return false
	}
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	built, _ := nowhere.MatchFile("", name)
	return !built
}

func (f files) platform(pos token.Pos) bool { return f.constrained[f.fset.File(pos)] }

// InTest reports whether pos lies in a _test.go file.
func InTest(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
