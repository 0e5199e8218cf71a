package symbol_test

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/module"

	"github.com/errclasslint/errclasslint/internal/symbol"
)

var written = []string{
	"example.com/kv", "example.com/kv/...", "example.com/kv.Get", " net/http.Client.Do ", "gopkg.in/yaml.v3.Marshal",
	"(*example.com/kv.Client).Get", "example.com/kv.(*Client).Get", "example.com/kv.(Client).Get",
	"", ".", "...", "/...", "a//b", "a b", "kv.", ".Get", "kv.func", "(*", "((**", "a/.../b", "kv.\xff",
}

// FuzzParsePattern checks that a pattern is refused by name, or has one spelling.
func FuzzParsePattern(f *testing.F) {
	for _, s := range written {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		p, err := symbol.ParsePattern(s)
		if err != nil {
			if !strings.Contains(err.Error(), strconv.Quote(s)) {
				t.Fatalf("the error does not name %q: %v", s, err)
			}
			return
		}
		if again, err := symbol.ParsePattern(string(p)); again != p || err != nil {
			t.Fatalf("%q parses as %q, and that as %q, %v", s, p, again, err)
		}
		root, tree := strings.CutSuffix(string(p), "/...")
		if !p.Package(root) || p.Package(root+"/below") != tree || p.Package(root+"x") || p.Package("") {
			t.Fatalf("%q selects the wrong packages", p)
		}
	})
}

// FuzzParseFunc checks that an accepted name is split without loss.
func FuzzParseFunc(f *testing.F) {
	for _, s := range written {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		fn, err := symbol.ParseFunc(s)
		if err == nil && (fn.Path+"."+fn.Name != strings.TrimSpace(s) || fn.Path == "" || !token.IsIdentifier(fn.Name)) {
			t.Fatalf("ParseFunc(%q) = %+v", s, fn)
		}
	})
}

// FuzzPatternSelects checks that every way to write a function or a method
// selects it, and not its neighbour.
func FuzzPatternSelects(f *testing.F) {
	f.Add("example.com/kv", "Client", "Get")
	f.Add("net", "conn", "Read")
	f.Add("gopkg.in/yaml.v3", "Decoder", "Decode")
	f.Add("example.com/kv", "Größe", "Lösche")
	f.Fuzz(func(t *testing.T, path, typeName, name string) {
		if module.CheckImportPath(path) != nil || !token.IsIdentifier(typeName) || !token.IsIdentifier(name) || typeName == name {
			t.Skip("Go could not declare these")
		}
		pkg := types.NewPackage(path, "p")
		named := types.NewNamed(types.NewTypeName(token.NoPos, pkg, typeName, nil), types.NewStruct(nil, nil), nil)
		declare := func(receiver *types.Var, name string) *types.Func {
			return types.NewFunc(token.NoPos, pkg, name, types.NewSignatureType(receiver, nil, nil, nil, nil, false))
		}
		receiver := types.NewParam(token.NoPos, pkg, "r", types.NewPointer(named))
		function, method, sibling := declare(nil, name), declare(receiver, name), declare(receiver, name+"2")

		for _, test := range []struct {
			pattern string
			want    [3]bool // function, method, sibling
		}{
			{path + "." + name, [3]bool{true, false, false}},
			{path + "." + typeName, [3]bool{false, true, true}},
			{path + "." + typeName + "." + name, [3]bool{false, true, false}},
			{path + ".(*" + typeName + ")." + name, [3]bool{false, true, false}},
			{method.FullName(), [3]bool{false, true, false}},
		} {
			p, err := symbol.ParsePattern(test.pattern)
			if err != nil {
				t.Fatal(err)
			}
			if got := [3]bool{p.Func(function), p.Func(method), p.Func(sibling)}; got != test.want {
				t.Errorf("%q selects %v, want %v", test.pattern, got, test.want)
			}
		}
	})
}
