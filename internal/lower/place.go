package lower

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/symbol"
)

// place names the field or package-level variable that v is the address of, or the channel or slice in.
func (b *builder) place(v ssa.Value) string {
	if !b.holdsError(v.Type()) {
		return ""
	}
	if addr, ok := v.(*ssa.FieldAddr); ok {
		if fields, ok := addr.X.Type().Underlying().(*types.Pointer); ok {
			if fields, ok := fields.Elem().Underlying().(*types.Struct); ok {
				b.imports.Load(fields.Field(addr.Field).Origin())
			}
		}
	}
	return Place(v)
}

// Place names the field or package-level variable behind v, or is "".
func Place(v ssa.Value) string {
	var owner types.Type
	switch v := v.(type) {
	case *ssa.Global:
		return v.Pkg.Pkg.Path() + "." + v.Name()
	case *ssa.UnOp:
		if _, pointer := v.Type().Underlying().(*types.Pointer); v.Op != token.MUL || pointer {
			return ""
		}
		return Place(v.X)
	case *ssa.IndexAddr:
		return Place(v.X)
	case *ssa.ChangeType:
		return Place(v.X)
	case *ssa.FieldAddr:
		owner = v.X.Type()
	case *ssa.Field:
		owner = v.X.Type()
	}
	// An error type's cause varies with each value, so pooling its stores would invent flows.
	if named := symbol.Named(owner); owner != nil && named != nil && !IsError(types.NewPointer(named)) {
		return symbol.Name(named.Obj()) + "." + label(v)
	}
	return ""
}
