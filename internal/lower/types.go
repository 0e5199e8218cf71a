package lower

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

var errorType = types.Universe.Lookup("error").Type()

// IsPlainError reports whether t is the type error itself.
func IsPlainError(t types.Type) bool {
	return t != nil && types.Identical(t, errorType)
}

// IsError reports whether t implements error.
func IsError(t types.Type) bool {
	if t == errorType {
		return true
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named, *types.Interface, *types.TypeParam:
	case *types.Pointer:
		if _, named := types.Unalias(t.Elem()).(*types.Named); !named {
			return false
		}
	default:
		return false
	}
	// Most types have no method of that name, and finding that out is cheaper than Implements.
	if named := symbol.Named(t); named != nil && !mayHaveError(named.Origin()) {
		return false
	}
	return types.Implements(t, errorType.Underlying().(*types.Interface))
}

func mayHaveError(named *types.Named) bool {
	for method := range named.Methods() {
		if method.Name() == "Error" {
			return true
		}
	}
	switch under := named.Underlying().(type) {
	case *types.Interface:
		return true
	case *types.Struct:
		for field := range under.Fields() {
			if field.Embedded() {
				return true
			}
		}
	}
	return false
}

// isError is IsError for the types that the code mentions over and over.
func (p *Package) isError(t types.Type) bool {
	key := errorKey{named: symbol.Named(t)}
	if key.named == nil {
		return IsError(t)
	}
	_, key.pointer = types.Unalias(t).(*types.Pointer)
	is, ok := p.errorTypes[key]
	if !ok {
		is = IsError(t)
		p.errorTypes[key] = is
	}
	return is
}

type errorKey struct {
	named   *types.Named
	pointer bool
}

func isErrorInterface(t types.Type) bool { return types.IsInterface(t) && IsError(t) }

func isEmptyInterface(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// IsBasic reports whether the type underlying t is basic and has a property in info.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// holdsError reports whether t is an error, or a struct, array or pointer that has one in plain sight.
func (p *Package) holdsError(t types.Type) bool {
	if _, basic := t.(*types.Basic); basic {
		return false
	}
	holds, ok := p.carried.At(t).(bool)
	if !ok {
		holds = holdsError(t, 3)
		p.carried.Set(t, holds)
	}
	return holds
}

func holdsError(t types.Type, depth int) bool {
	if IsError(t) {
		return true
	}
	if depth == 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		return false
	case interface{ Elem() types.Type }:
		return holdsError(t.Elem(), depth-1)
	case *types.Struct:
		for field := range t.Fields() {
			// What a pointer field leads to is an object of its own.
			if _, pointer := field.Type().Underlying().(*types.Pointer); IsError(field.Type()) || !pointer && holdsError(field.Type(), depth-1) {
				return true
			}
		}
	}
	return false
}

// refersToError reports whether t is a pointer, channel or slice through which an error can be stored.
func (p *Package) refersToError(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return p.holdsError(t.Elem())
	case *types.Chan:
		return p.holdsError(t.Elem())
	case *types.Slice:
		return p.holdsError(t.Elem())
	}
	return false
}

// generalWrappers add context to any error, and so say nothing about its origin.
var generalWrappers = []symbol.Pattern{
	"github.com/pkg/errors", "github.com/cockroachdb/errors/...", "golang.org/x/xerrors",
	"go.uber.org/multierr", "github.com/hashicorp/go-multierror",
}

func (p *Package) describe(t types.Type) *failure.Type {
	t = types.Unalias(t)
	name := typeString(t)
	if standard := failure.Standard(name); standard != nil {
		return standard
	}
	described := &failure.Type{Name: name, Interface: types.IsInterface(t)}
	described.Error = described.Interface && IsError(t)
	if _, generic := t.(*types.TypeParam); generic || !described.Interface && !IsError(t) {
		return described
	}
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj().(*types.Func)
		if method.Name() == "Error" {
			continue
		}
		signature := methodString(method)
		described.Methods = append(described.Methods, signature)
		if !described.Interface && (signature == failure.MethodUnwrap || signature == failure.MethodUnwrapAll) {
			described.Unwrap = p.unwrapMethod(selection)
		}
	}
	slices.Sort(described.Methods)
	if named := symbol.Named(t); named != nil && !described.Interface {
		if fields, ok := named.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				described.Fields = append(described.Fields, field.Name())
			}
		}
		described.Opened = p.uses.opened[named.Obj()]
		path := named.Obj().Pkg().Path()
		described.Wrapper = !slices.ContainsFunc(generalWrappers, func(general symbol.Pattern) bool { return general.Package(path) })
	}
	return described
}

// unwrapMethod names the function that takes a value of the selection's receiver type to its cause.
func (p *Package) unwrapMethod(selection *types.Selection) string {
	if len(selection.Index()) == 1 {
		// A value method serves for a pointer too: the machine reads fields through either.
		method := selection.Obj().(*types.Func).Origin()
		p.imports.Load(method)
		return symbol.Name(method)
	}
	if promoted := p.ssa.Prog.MethodValue(selection); promoted != nil {
		return p.Name(promoted)
	}
	return ""
}

// typeString prints t with aliases resolved. A type parameter prints as "$" and its number.
func typeString(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return "$" + strconv.Itoa(t.Index())
	case *types.Pointer:
		return "*" + typeString(t.Elem())
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
		return t.String()
	default:
		return t.String()
	}
}

func methodString(method *types.Func) string {
	list := func(tuple *types.Tuple) string {
		var names []string
		for v := range tuple.Variables() {
			names = append(names, typeString(v.Type()))
		}
		return strings.Join(names, ", ")
	}
	signature := method.Signature()
	return strings.TrimSpace(method.Name() + "(" + list(signature.Params()) + ") " + list(signature.Results()))
}

// hasMethods reports whether t's method set has all the names.
func hasMethods(t types.Type, names ...string) bool {
	for _, name := range names {
		if obj, _, _ := types.LookupFieldOrMethod(t, false, nil, name); obj == nil || !isFunc(obj.Type()) {
			return false
		}
	}
	return true
}

// isConn reports whether t is a net.Conn, or a net.PacketConn.
func isConn(t types.Type) bool {
	obj, _, _ := types.LookupFieldOrMethod(t, false, nil, "LocalAddr")
	method, ok := obj.(*types.Func)
	return ok && method.Signature().Results().Len() == 1 &&
		symbol.TypeName(method.Signature().Results().At(0).Type()) == "net.Addr" &&
		hasMethods(t, "SetDeadline", "Close") && (hasMethods(t, "Read", "Write") || hasMethods(t, "ReadFrom", "WriteTo"))
}
