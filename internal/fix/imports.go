package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/lower"
)

// qualify returns how to spell a package's member at pos, and imports the package if need be.
func (d *draft) qualify(pos token.Pos, pkg, member string) string {
	if pkg == d.pass.Pkg.Path() {
		obj := d.pass.Pkg.Scope().Lookup(member)
		d.spoiled = d.spoiled || obj == nil || d.lookup(pos, member) != obj
		return member
	}
	d.spoiled = d.spoiled || !token.IsExported(member)
	for _, spec := range d.file.Imports {
		imported := d.info.PkgNameOf(spec)
		if imported == nil || imported.Imported().Path() != pkg {
			continue
		}
		if obj := d.lookup(pos, member); imported.Name() == "." && obj != nil && obj.Pkg() == imported.Imported() {
			d.relyOn(pkg)
			return member
		}
		if d.lookup(pos, imported.Name()) == imported {
			d.relyOn(pkg)
			return imported.Name() + "." + member
		}
	}

	name, certain := path.Base(pkg), true
	if !lower.IsStandard(pkg) {
		name, certain = d.importable(pkg)
	}
	// The name must serve the whole declaration, where the draft may use it again.
	local := name
	if d.taken(pos, local) && lower.IsStandard(pkg) {
		local = "std" + name
	}
	for i := 2; d.taken(pos, local); i++ {
		local = name + strconv.Itoa(i)
	}
	if d.imports[pkg] = strconv.Quote(pkg); local != name || !certain {
		d.imports[pkg] = local + " " + d.imports[pkg]
	}
	return local + "." + member
}

// relyOn notes that the edits use the file's own import of pkg, unless they need a new one elsewhere.
func (d *draft) relyOn(pkg string) {
	if _, noted := d.imports[pkg]; !noted {
		d.imports[pkg] = ""
	}
}

// taken reports whether name means something in the file's scope, or is declared in the declaration around pos.
func (d *draft) taken(pos token.Pos, name string) bool {
	scope := d.info.Scopes[d.file]
	if _, obj := scope.LookupParent(name, token.NoPos); obj != nil {
		return true
	}
	var declares func(*types.Scope) bool
	declares = func(s *types.Scope) bool {
		return s.Lookup(name) != nil || slices.ContainsFunc(slices.Collect(s.Children()), declares)
	}
	return slices.ContainsFunc(slices.Collect(scope.Children()), func(s *types.Scope) bool { return s.Contains(pos) && declares(s) })
}

// addImports adds an edit for each new import. It depends on the file and the
// import alone, so that drivers see the same edit from every fix and make it once.
func (d *draft) addImports() {
	var block *ast.GenDecl
	end := d.file.Name.End()
	for _, decl := range d.file.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			if end = decl.End(); len(decl.Specs) > 0 && decl.Lparen.IsValid() && d.startsLine(decl.Rparen) && d.startsLine(decl.Specs[0].Pos()) {
				block = decl
			}
		}
	}
	nl := d.newline()
	for _, pkg := range slices.Sorted(maps.Keys(d.imports)) {
		switch spec := d.imports[pkg]; {
		case spec == "":
		case block != nil:
			d.addToBlock(block, pkg, spec)
		case d.endsLine(end):
			d.insert(d.nextLine(end), "import "+spec+nl)
		default:
			d.insert(end, nl+"import "+spec)
		}
	}
}

// addToBlock puts a standard package in order among the first imports, and any other last.
// The two kinds never go to one place, where the edits of two fixes would conflict.
func (d *draft) addToBlock(block *ast.GenDecl, pkg, spec string) {
	nl, last := d.newline(), block.Specs[len(block.Specs)-1]
	if !lower.IsStandard(pkg) {
		gap := nl
		if lower.IsStandard(importPath(last)) {
			gap += nl
		}
		d.insert(d.lineStart(block.Rparen)-token.Pos(len(nl)), gap+"\t"+spec)
		return
	}
	at := d.lineStart(d.top(block.Specs[0]))
	for _, other := range block.Specs {
		if p := importPath(other); lower.IsStandard(p) && p < pkg && d.endsLine(other.End()) {
			at = d.nextLine(other.End())
		}
	}
	// Behind the last line it would join the group that another fix adds there. gofmt sorts the two lines.
	d.insert(min(at, d.lineStart(d.top(last))), "\t"+spec+nl)
}

func importPath(spec ast.Spec) string {
	p, _ := strconv.Unquote(spec.(*ast.ImportSpec).Path.Value)
	return p
}

// dropImports removes the imports whose last use the draft replaces. Not every driver does that itself.
func (d *draft) dropImports(all []*draft) {
	for _, spec := range d.file.Imports {
		if imported := d.info.PkgNameOf(spec); imported == nil || !d.orphans(imported, all) {
			continue
		}
		var n ast.Node = spec
		if at, ok := d.root.FindNode(spec); ok && !at.Parent().Node().(*ast.GenDecl).Lparen.IsValid() {
			n = at.Parent().Node()
		}
		from, to := d.lineStart(n.Pos()), d.nextLine(n.End())
		if d.startsLine(n.Pos()) && d.endsLine(n.End()) && !d.hasComment(from, to) {
			if d.edited(from, to) {
				from, to = n.Pos(), n.End() // a new import needs the line end
			}
			d.edit(from, to, "")
		}
	}
}

// orphans reports whether the draft removes every use of an import, and no fix on offer adds one.
func (d *draft) orphans(imported *types.PkgName, all []*draft) bool {
	for _, other := range all {
		if other != nil && other.source == d.source && (d.Unsafe || !other.unsafe) {
			if _, needed := other.imports[imported.Imported().Path()]; needed {
				return false
			}
		}
	}
	moved := slices.ContainsFunc(d.edits, func(e analysis.TextEdit) bool { return strings.Contains(string(e.NewText), imported.Name()+".") })
	uses := d.uses(d.root, imported)
	return !moved && len(uses) > 0 && !slices.ContainsFunc(uses, func(use cursor) bool { return !d.edited(use.Node().Pos(), use.Node().End()) })
}
