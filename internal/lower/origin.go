package lower

import (
	"go/constant"
	"go/types"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// origin returns what the catalogue and the -transport patterns say of a call, or nil.
func (p *Package) origin(call *ssa.CallCommon, callee *types.Func) *failure.Origin {
	if callee.Pkg() == nil {
		return nil
	}
	library := failure.LibraryOf(symbol.Scope(callee), callee.Name(), optionType(callee.Signature()))
	if library == "" && call.IsInvoke() {
		library = streamLibrary(call)
	}
	if callee.Pkg() == p.pass.Pkg && !call.IsInvoke() {
		library = "" // the package's own code speaks for itself
	}
	origin, known := p.standardOrigin(call, callee)
	if library != "" {
		origin, known = failure.FromLibrary(library), true
	}
	if p.uses.hooks[origin.Hook] || library == "" && origin.Hook != failure.NoHook && call.IsInvoke() && isBorrowed(call.Value, 0) {
		origin = origin.Hooked()
	}
	origin.Declared = !origin.Transport && slices.ContainsFunc(p.transport, func(pattern symbol.Pattern) bool {
		return pattern.Func(callee) || library != "" && pattern.Package(library) ||
			callee.Pkg() != p.pass.Pkg && pattern.Package(callee.Pkg().Path())
	})
	origin.Listed = known
	if !known && !origin.Declared {
		return nil
	}
	return &origin
}

// optionType returns the type of the variadic options of a call that takes a context, or "".
func optionType(signature *types.Signature) string {
	params := signature.Params()
	if !signature.Variadic() || symbol.TypeName(params.At(0).Type()) != "context.Context" {
		return ""
	}
	options, ok := params.At(params.Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	return typeString(options.Elem())
}

// streamLibrary recognises Send and Recv of a generated gRPC stream by the interface that it embeds.
func streamLibrary(call *ssa.CallCommon) string {
	if !slices.Contains([]string{"Send", "Recv", "CloseAndRecv"}, call.Method.Name()) {
		return ""
	}
	embedded, _, _ := types.LookupFieldOrMethod(call.Value.Type(), false, nil, "RecvMsg")
	if embedded == nil {
		return ""
	}
	return failure.LibraryOf(symbol.Scope(embedded), embedded.Name(), "")
}

func (p *Package) standardOrigin(call *ssa.CallCommon, callee *types.Func) (failure.Origin, bool) {
	path := callee.Pkg().Path()
	switch {
	case call.IsInvoke() && callee.Name() == "Do" && sendsRequest(callee.Signature()):
		origin, _ := failure.Call("net/http.Client.Do")
		origin.Open = true
		return origin, true
	case call.IsInvoke() && callee.Name() == "RoundTrip" && sendsRequest(callee.Signature()):
		return failure.Call("net/http.RoundTripper.RoundTrip")
	case isSystemPackage(path) && callee.Signature().Recv() == nil && !p.onWindows():
		// A few of these functions return other errors, such as those of parsing.
		origin := failure.FromLibrary(failure.SystemCall)
		origin.Open = path != "syscall"
		return origin, true
	case !IsStandard(path):
		return failure.Origin{}, false
	}
	args := call.Args
	if call.IsInvoke() {
		args = append([]ssa.Value{call.Value}, args...)
	}
	if origin, ok := failure.Call(symbol.Name(callee)); ok && !resolvesLiteral(callee, args) {
		return origin, true
	}
	return streamOrigin(callee, args)
}

// resolvesLiteral reports whether the call is like net.ResolveTCPAddr("tcp", "127.0.0.1:0"), which asks no peer.
func resolvesLiteral(callee *types.Func, args []ssa.Value) bool {
	if symbol.Scope(callee) != "net" || !strings.HasPrefix(callee.Name(), "Resolve") {
		return false
	}
	address, ok := args[1].(*ssa.Const)
	if !ok {
		return false
	}
	host := constant.StringVal(address.Value)
	if i := strings.LastIndexByte(host, ':'); i >= 0 && callee.Name() != "ResolveIPAddr" {
		host = strings.Trim(host[:i], "[]")
	}
	_, err := netip.ParseAddr(host)
	return host == "" || err == nil
}
