package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

func (b *builder) operands(values ...ssa.Value) []ir.Operand {
	out := make([]ir.Operand, len(values))
	for i, v := range values {
		out[i] = b.operand(v)
	}
	return out
}

func (b *builder) operand(v ssa.Value) ir.Operand {
	switch v := v.(type) {
	case *ssa.Const:
		return b.constant(v)
	case *ssa.Function:
		op := ir.Operand{Kind: ir.Function, Text: b.Name(v)}
		for _, arg := range v.TypeArgs() {
			op.Types = append(op.Types, b.Describe(arg))
		}
		return op
	case *ssa.Alloc:
		return ir.Operand{Kind: ir.Cell, Reg: b.reg(v), Label: label(v)}
	case *ssa.Global:
		if v == b.own {
			return ir.Operand{Kind: ir.Cell, Reg: b.reg(v)}
		}
		if b.isConstant(v) {
			// Reading a field or an element looks the same through a value as through its address.
			op, _ := b.constantGlobal(v)
			return op
		}
		return ir.Operand{Label: v.Name()}
	case *ssa.UnOp:
		if global, ok := v.X.(*ssa.Global); ok && v.Op == token.MUL && b.isConstant(global) {
			return b.operand(global)
		}
	}
	return ir.Operand{Kind: ir.Register, Reg: b.reg(v), Label: label(v)}
}

func (b *builder) isConstant(global *ssa.Global) bool {
	_, ok := b.constantGlobal(global)
	return ok && global != b.own
}

// An objectKey identifies a shared variable by the way to it, so that two reads of s.job.err meet.
type objectKey struct {
	root  ssa.Value
	base  ir.Reg
	field int
}

// object is operand, for a place where an error may be stored or found through v.
func (b *builder) object(v ssa.Value) ir.Operand {
	op := b.operand(v)
	if (op.Kind == ir.Register || op.Kind == ir.Opaque) && b.refersToError(v.Type()) {
		op.Kind, op.Int = ir.Object, int64(b.objectNumber(v))
		if _, pointer := v.Type().Underlying().(*types.Pointer); !pointer {
			op.Text = ir.Many
		}
	}
	return op
}

func (b *builder) objectNumber(v ssa.Value) ir.Reg {
	key := objectKey{root: v}
	switch v := v.(type) {
	case *ssa.UnOp:
		if v.Op == token.MUL {
			key = objectKey{base: b.objectNumber(v.X), field: -1}
		}
	case *ssa.FieldAddr:
		key = objectKey{base: b.objectNumber(v.X), field: v.Field}
	}
	number, ok := b.objects[key]
	if !ok {
		number = ir.Reg(b.registers())
		b.objects[key] = number
	}
	return number
}

// label returns the name that the source gives v, or "".
func label(v ssa.Value) string {
	field := func(t types.Type, index int) string {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if fields, ok := t.Underlying().(*types.Struct); ok {
			return fields.Field(index).Name()
		}
		return ""
	}
	switch v := v.(type) {
	case *ssa.Global, *ssa.Parameter, *ssa.FreeVar:
		return v.Name()
	case *ssa.Alloc:
		if v.Comment == "complit" || v.Comment == "new" {
			if named := symbol.Named(v.Type()); named != nil {
				return named.Obj().Name()
			}
		}
		return v.Comment
	case *ssa.FieldAddr:
		return field(v.X.Type(), v.Field)
	case *ssa.Field:
		return field(v.X.Type(), v.Field)
	case *ssa.UnOp:
		return label(v.X)
	case *ssa.MakeInterface:
		return label(v.X)
	}
	return ""
}

func (b *builder) constant(c *ssa.Const) ir.Operand {
	if c.Value == nil {
		return ir.Operand{Kind: ir.Zero}
	}
	var op ir.Operand
	switch c.Value.Kind() {
	case constant.Bool:
		op.Kind = ir.Bool
		if constant.BoolVal(c.Value) {
			op.Int = 1
		}
		return op
	case constant.String:
		op = ir.Operand{Kind: ir.String, Text: constant.StringVal(c.Value)}
	case constant.Int:
		n, exact := constant.Int64Val(c.Value)
		if symbol.TypeName(c.Type()) == failure.Errno {
			if n == 0 {
				return ir.Operand{Kind: ir.Zero}
			}
			return ir.Operand{Kind: ir.Error, Link: b.errno(uint64(n))}
		}
		if exact {
			op = ir.Operand{Kind: ir.Int, Int: n}
		}
	}
	if b.labels != nil {
		op.Label = b.labels[constantKey{c.Type(), c.Value.ExactString()}]
	}
	return op
}

type constantKey struct {
	typ   types.Type
	value string
}

// constantNames finds the named constants in the syntax. SSA keeps only their
// values, but an arm that returns KindDisk reads as local by that name.
func (p *Package) constantNames(syntax ast.Node) map[constantKey]string {
	names := map[constantKey]string{}
	if syntax == nil {
		return names
	}
	ast.Inspect(syntax, func(n ast.Node) bool {
		expr, _ := n.(ast.Expr)
		id, _ := n.(*ast.Ident)
		if selector, ok := n.(*ast.SelectorExpr); ok {
			id = selector.Sel
		}
		if _, ok := p.pass.TypesInfo.Uses[id].(*types.Const); !ok {
			return true
		}
		if tv := p.pass.TypesInfo.Types[expr]; tv.Value != nil {
			key := constantKey{types.Default(tv.Type), tv.Value.ExactString()}
			if other, clash := names[key]; clash && other != id.Name {
				names[key] = ""
			} else {
				names[key] = id.Name
			}
		}
		return false
	})
	return names
}

// errno names the errno with that value, from the constants of the packages that declare them.
func (p *Package) errno(value uint64) *failure.Link {
	if p.errnos == nil {
		p.errnos = map[uint64][]string{}
		note := func(obj types.Object) {
			if c, ok := obj.(*types.Const); ok && symbol.TypeName(c.Type()) == failure.Errno {
				n, _ := constant.Uint64Val(c.Val())
				p.errnos[n] = append(p.errnos[n], c.Name())
			}
		}
		for _, pkg := range append(slices.Clone(p.pass.Pkg.Imports()), p.pass.Pkg) {
			if isSystemPackage(pkg.Path()) {
				for _, name := range pkg.Scope().Names() {
					note(pkg.Scope().Lookup(name))
				}
			}
		}
	}
	names := p.errnos[value]
	if len(names) == 0 {
		// Only another package's constant for it is in sight, so it may be any errno.
		return failure.ErrnoOf(value, []string{"errno " + strconv.FormatUint(value, 10)}, p.onWindows())
	}
	slices.Sort(names)
	return failure.ErrnoOf(value, names, p.onWindows())
}

// onWindows reports whether the system packages in sight are those of Windows.
func (p *Package) onWindows() bool {
	return slices.ContainsFunc(p.pass.Pkg.Imports(), func(pkg *types.Package) bool {
		return isSystemPackage(pkg.Path()) && pkg.Scope().Lookup("ERROR_FILE_NOT_FOUND") != nil
	})
}

func isSystemPackage(path string) bool {
	return path == "syscall" || path == "golang.org/x/sys/unix" || path == "golang.org/x/sys/windows"
}
