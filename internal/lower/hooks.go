package lower

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// hookFields are the callbacks through which a package's own errors get beneath a standard call.
var hookFields = map[string]failure.Hook{
	"net/http.Client": failure.HookHTTP, "net/http.Transport": failure.HookHTTP,
	"net.Dialer": failure.HookDial, "net.ListenConfig": failure.HookDial, "crypto/tls.Config": failure.HookDial,
}

func (p *Package) noteHooks(instr ssa.Instruction) {
	switch v := instr.(type) {
	case *ssa.Store:
		if global, ok := v.Addr.(*ssa.Global); ok && global.Pkg.Pkg.Path() == "net/http" {
			p.uses.hooks[failure.HookHTTP] = true
		}
		field, ok := v.Addr.(*ssa.FieldAddr)
		if ok && label(field) == "Body" && symbol.TypeName(field.X.Type()) == "net/http.Response" {
			p.uses.hooks[failure.HookHTTP] = true
		}
		if !ok || !isFunc(v.Val.Type()) && symbol.TypeName(v.Val.Type()) != "net/http.RoundTripper" {
			return
		}
		if hook, ok := hookFields[symbol.TypeName(field.X.Type())]; ok && !isStandardValue(v.Val) {
			p.uses.hooks[hook], p.uses.hooks[failure.HookHTTP] = true, true
		}
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		if callee == nil || callee.Object() == nil {
			return
		}
		switch scope, name := symbol.Scope(callee.Object()), callee.Name(); {
		case scope == "net" && name == "Pipe":
			p.uses.hooks[failure.HookConn] = true
		case scope == "context" && strings.HasPrefix(name, "With") && strings.HasSuffix(name, "Cause"),
			scope == "golang.org/x/sync/errgroup" && name == "WithContext":
			// A request returns the cause of its context's end, which can be any error.
			p.uses.hooks[failure.HookHTTP] = true
		case scope == "google.golang.org/grpc" && strings.HasPrefix(name, "With") && strings.HasSuffix(name, "Interceptor"):
			p.uses.hooks[failure.HookGRPC] = true
		}
	}
}

// isStandardValue reports whether a hook's value is nil or the standard library's own.
func isStandardValue(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return true
	case *ssa.MakeInterface:
		return symbol.TypeName(v.X.Type()) == "net/http.Transport"
	case *ssa.MakeClosure:
		return isStandardValue(v.Fn)
	case *ssa.Call:
		return isStandardValue(v.Call.Value)
	case *ssa.UnOp:
		global, ok := v.X.(*ssa.Global)
		return ok && IsStandard(global.Pkg.Pkg.Path())
	case *ssa.Function:
		return v.Object() != nil && IsStandard(v.Object().Pkg().Path())
	}
	return false
}

// noteOwnTypes finds the package's own connections, listeners, round trippers and file databases.
func (p *Package) noteOwnTypes() {
	for _, fn := range p.Funcs {
		receiver := fn.Signature.Recv()
		if receiver == nil || InTest(p.pass.Fset, fn.Pos()) {
			continue
		}
		switch fn.Name() {
		case "Read", "Write", "ReadFrom", "WriteTo":
			p.uses.hooks[failure.HookConn] = p.uses.hooks[failure.HookConn] || isConn(receiver.Type())
		case "Accept":
			p.uses.hooks[failure.HookListener] = p.uses.hooks[failure.HookListener] || hasMethods(receiver.Type(), "Addr", "Close")
		case "RoundTrip":
			p.uses.hooks[failure.HookHTTP] = true
		}
	}
	for _, imported := range p.pass.Pkg.Imports() {
		if path := imported.Path(); strings.Contains(path, "sqlite") || strings.Contains(path, "duckdb") {
			p.uses.hooks[failure.HookSQL] = true
		}
	}
}
