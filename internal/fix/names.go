package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errclasslint/errclasslint/internal/symbol"
)

func (d *draft) scope(pos token.Pos) *types.Scope { return d.info.Scopes[d.file].Innermost(pos) }

// lookup returns what name means at pos, or nil.
func (d *draft) lookup(pos token.Pos, name string) types.Object {
	_, obj := d.scope(pos).LookupParent(name, pos)
	return obj
}

// builtin returns name, and spoils the draft if something hides that predeclared identifier at pos.
func (d *draft) builtin(pos token.Pos, name string) string {
	d.spoiled = d.spoiled || d.lookup(pos, name) != types.Universe.Lookup(name)
	return name
}

// A scopedName is a name that a fix declares.
type scopedName struct {
	scope *types.Scope
	name  string
}

// blockOf returns the scope that holds the statement, as opposed to one that the statement opens.
func (d *draft) blockOf(stmt cursor) *types.Scope {
	if scope := d.info.Scopes[stmt.Parent().Node()]; scope != nil {
		return scope
	}
	return d.scope(stmt.Parent().Node().Pos()) // a function's body shares the scope of its parameters
}

// fresh returns the first of name, name2, ... that is not in use, and reserves it in scope.
func (d *draft) fresh(scope *types.Scope, name string, inUse func(string) bool) string {
	chosen := scopedName{scope, name}
	for i := 2; token.IsKeyword(chosen.name) || inUse(chosen.name) || d.declared[chosen] || slices.Contains(d.names, chosen); i++ {
		chosen.name = name + strconv.Itoa(i)
	}
	d.names = append(d.names, chosen)
	return chosen.name
}

// declare adds "var name typ" before the statement around at, and returns the name that it chose.
// The new variable may take the name of replaces, which the draft removes.
func (d *draft) declare(at cursor, name, typ string, replaces ...types.Object) string {
	stmt, top := at, declaration(at)
	for ; !inList(stmt); stmt = stmt.Parent() {
		if stmt == top {
			d.spoiled = true
			return name
		}
	}
	d.spoiled = d.spoiled || branches(function(at), token.GOTO) // which may not jump over a declaration
	scope := d.blockOf(stmt)
	name = d.fresh(scope, name, func(name string) bool {
		// Hiding a name matters only if the rest of the block uses it.
		if obj := scope.Lookup(name); obj != nil && !slices.Contains(replaces, obj) {
			return true
		}
		for c := range stmt.Parent().Preorder((*ast.Ident)(nil)) {
			id := c.Node().(*ast.Ident)
			obj := d.info.Uses[id]
			if id.Name == name && id.Pos() >= stmt.Node().Pos() && obj != nil && !slices.Contains(replaces, obj) &&
				(obj.Pos() < stmt.Node().Pos() || obj.Pos() >= stmt.Parent().Node().End() || within(stmt.Node(), obj.Pos())) {
				return true
			}
		}
		obj := d.lookup(at.Node().Pos(), name)
		_, imported := obj.(*types.PkgName)
		return imported || obj != nil && within(stmt.Node(), obj.Pos()) && !slices.Contains(replaces, obj)
	})
	d.before(stmt.Node(), "var "+name+" "+typ)
	return name
}

// nameFor suggests a name for a variable of type t: opErr for *net.OpError.
func nameFor(t types.Type) string {
	named := symbol.Named(t)
	if named == nil {
		return "target"
	}
	name := named.Obj().Name()
	if name == "Error" && named.Obj().Pkg() != nil {
		name = named.Obj().Pkg().Name() + name
	}
	if stem, ok := strings.CutSuffix(name, "Error"); ok {
		name = stem + "Err"
	}
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]) && (i == 0 || i+1 == len(letters) || unicode.IsUpper(letters[i+1])); i++ {
		letters[i] = unicode.ToLower(letters[i])
	}
	if name = string(letters); name == named.Obj().Name() || name == named.Obj().Pkg().Name() {
		return "target"
	}
	return name
}
