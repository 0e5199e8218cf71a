//go:build linux

package catalogue

import (
	"go/importer"
	"go/types"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/failure/failuretest"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

func load(t *testing.T, packages types.Importer, path string) *types.Package {
	t.Helper()
	pkg, err := packages.Import(path)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// The analyzer names a method by the type that declares it, so a promoted one would never be found.
func TestCallsExist(t *testing.T) {
	packages := importer.Default()
	for _, name := range failure.Calls() {
		parts := strings.Split(name, ".")
		pkg := load(t, packages, parts[0])
		found := pkg.Scope().Lookup(parts[1])
		if found != nil && len(parts) == 3 {
			found, _, _ = types.LookupFieldOrMethod(found.Type(), true, pkg, parts[2])
		}
		if fn, ok := found.(*types.Func); !ok || symbol.Name(fn) != name {
			t.Errorf("%s is not declared; found %v", name, found)
		}
	}
}

func TestEveryStandardErrorIsTestedFor(t *testing.T) {
	tested := map[string]bool{}
	for name := range failuretest.Sentinels() {
		tested[name] = true
	}
	for _, typ := range failuretest.Types() {
		tested[strings.TrimPrefix(failuretest.TypeOf(typ).Name, "*")] = true
	}
	packages := importer.Default()
	anError := types.Universe.Lookup("error").Type().Underlying().(*types.Interface)
	for path := range strings.FieldsSeq("net net/url net/http crypto/tls crypto/x509 os io/fs syscall context") {
		scope := load(t, packages, path).Scope()
		for _, name := range scope.Names() {
			object, full := scope.Lookup(name), path+"."+name
			switch object.(type) {
			case *types.Var:
				full = failure.StandardSentinel(full).Sentinel
			case *types.TypeName:
				full = symbol.TypeName(object.Type())
			default:
				continue
			}
			isError := types.Implements(object.Type(), anError) || types.Implements(types.NewPointer(object.Type()), anError)
			if object.Exported() && isError && !tested[full] {
				t.Errorf("failuretest lacks %s", full)
			}
		}
	}
}
