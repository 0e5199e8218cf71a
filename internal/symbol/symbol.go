// Package symbol names Go objects by import path, and matches patterns against the names.
package symbol

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/mod/module"
)

// Scope returns what declares obj: its package ("net/http") or, for a method,
// its receiver's type ("net/http.Client").
func Scope(obj types.Object) string {
	scope := ""
	if obj.Pkg() != nil {
		scope = obj.Pkg().Path()
	}
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := Named(fn.Signature().Recv().Type()); named != nil {
			return scope + "." + named.Obj().Name()
		}
		return scope + ".interface"
	}
	return scope
}

// Name returns obj's full name, as "net/http.Client.Do". It is "" for nil.
func Name(obj types.Object) string {
	if obj == nil {
		return ""
	}
	return Scope(obj) + "." + obj.Name()
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, _ := t.(*types.Named)
	return named
}

// TypeName returns the full name of the named type that t is or points to, or "".
func TypeName(t types.Type) string {
	if named := Named(t); named != nil {
		return Name(named.Obj())
	}
	return ""
}

// A Pattern selects a package, a tree of packages ("example.com/kv/..."), a
// function, a type's methods or one method.
type Pattern string

// ParsePattern checks a pattern. A receiver may be written as in "(*example.com/kv.Client).Get"
// or "example.com/kv.(*Client).Get".
func ParsePattern(s string) (Pattern, error) {
	clean := strings.NewReplacer("(*", "", "(", "", ")", "").Replace(strings.TrimSpace(s))
	// Identifiers may hold letters that import paths may not.
	path := strings.TrimSuffix(clean, "/...")
	for range 2 {
		if dot := strings.LastIndex(path, "."); dot >= 0 && token.IsIdentifier(path[dot+1:]) {
			path = path[:dot]
		}
	}
	if err := module.CheckImportPath(path); err != nil {
		return "", fmt.Errorf("bad pattern %q: want a package, package/..., package.Func, package.Type or package.Type.Method", s)
	}
	return Pattern(clean), nil
}

// Package reports whether the pattern selects the whole of the package.
func (p Pattern) Package(path string) bool {
	root, tree := strings.CutSuffix(string(p), "/...")
	return path == root || tree && strings.HasPrefix(path, root+"/")
}

// Func reports whether the pattern names the function or its receiver's type.
func (p Pattern) Func(fn *types.Func) bool {
	return string(p) == Name(fn) || fn.Signature().Recv() != nil && string(p) == Scope(fn)
}

// A Func is a package-level function.
type Func struct{ Path, Name string }

// ParseFunc splits "example.com/errs.Wrap".
func ParseFunc(s string) (Func, error) {
	s = strings.TrimSpace(s)
	dot := strings.LastIndex(s, ".")
	if dot < 0 || module.CheckImportPath(s[:dot]) != nil || !token.IsIdentifier(s[dot+1:]) {
		return Func{}, fmt.Errorf("bad function %q: want an import path, a dot and a name", s)
	}
	return Func{s[:dot], s[dot+1:]}, nil
}
