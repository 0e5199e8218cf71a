package failuretest

import (
	"reflect"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// TypeOf describes a type as the analyzer would.
func TypeOf(t reflect.Type) *failure.Type {
	described := &failure.Type{Name: typeName(t), Interface: t.Kind() == reflect.Interface}
	for method := range t.Methods() {
		if method.Name == "Error" {
			described.Error = described.Interface
			continue
		}
		var params, results []string
		for param := range method.Type.Ins() {
			params = append(params, typeName(param))
		}
		if !described.Interface {
			params = params[1:] // the receiver
		}
		for result := range method.Type.Outs() {
			results = append(results, typeName(result))
		}
		signature := method.Name + "(" + strings.Join(params, ", ") + ") " + strings.Join(results, ", ")
		described.Methods = append(described.Methods, strings.TrimSpace(signature))
	}
	return described
}

func typeName(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return "*" + typeName(t.Elem())
	case t.PkgPath() != "":
		return t.PkgPath() + "." + t.Name()
	case t == reflect.TypeFor[any]():
		return "any"
	}
	return t.String()
}

// embeds reports whether t is a struct, or points to one, that embeds the named type.
func embeds(t reflect.Type, name string) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return false
	}
	for field := range t.Fields() {
		if field.Anonymous && typeName(field.Type) == name {
			return true
		}
	}
	return false
}
