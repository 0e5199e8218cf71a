package rewrite

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

const byteOrderMark = "\ufeff"

// tidy formats fixed and removes its unused imports.
// The result has the byte order mark and line ends of original.
func tidy(original, fixed []byte, packageNames map[string]string) ([]byte, error) {
	fset := token.NewFileSet()
	fixed = bytes.ReplaceAll(fixed, []byte("\r\n"), []byte("\n"))
	file, err := parser.ParseFile(fset, "", fixed, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Clone(file.Imports) {
		removeIfUnused(fset, file, spec, packageNames)
	}

	var out bytes.Buffer
	if bytes.HasPrefix(original, []byte(byteOrderMark)) {
		out.WriteString(byteOrderMark)
	}
	if err := format.Node(&out, fset, file); err != nil {
		return nil, err
	}
	if 2*bytes.Count(original, []byte("\r\n")) > bytes.Count(original, []byte("\n")) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), nil
	}
	return out.Bytes(), nil
}

func removeIfUnused(fset *token.FileSet, file *ast.File, spec *ast.ImportSpec, packageNames map[string]string) {
	path, err := strconv.Unquote(spec.Path.Value)
	if err != nil {
		return
	}
	if spec.Name != nil {
		if !astutil.UsesImport(file, path) {
			astutil.DeleteNamedImport(fset, file, spec.Name.Name, path)
		}
		return
	}
	name, known := packageNames[path]
	if !known {
		return // a fix has just added it
	}
	// UsesImport guesses a package's name from its path unless the import has one.
	spec.Name = ast.NewIdent(name)
	used := astutil.UsesImport(file, path)
	spec.Name = nil
	if !used {
		astutil.DeleteImport(fset, file, path)
	}
}
