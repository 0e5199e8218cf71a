package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

func (b *builder) call(instr ssa.CallInstruction, op ir.Op) {
	common := instr.Common()
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		b.builtin(instr.Value(), builtin.Name(), common.Args)
		return
	}
	in := ir.Instr{Op: op, Pos: instr.Pos(), Args: make([]ir.Operand, 1, 1+len(common.Args))}
	in.Args[0] = b.operand(common.Value)
	for _, arg := range common.Args {
		operand := b.object(arg)
		operand.Error = b.isError(arg.Type())
		in.Args = append(in.Args, operand)
		in.Carries = in.Carries || b.carries(arg, op)
	}
	callee := Callee(common)
	switch {
	case common.IsInvoke() && op == ir.Call:
		in.Op, in.Name = ir.Invoke, common.Method.Name()
	case common.IsInvoke():
		in.Args[0] = ir.Operand{}
	case callee != nil:
		in.Name = callee.Name()
	default:
		in.Name = label(common.Value)
	}
	if op != ir.Call {
		b.emit(in)
		return
	}

	results := common.Signature().Results()
	if results.Len() > 1 {
		in.Results = results.Len()
	}
	in.Asks = asks(common.Signature())
	for i := range results.Len() {
		t := results.At(i).Type()
		if b.isError(t) {
			in.Errors = append(in.Errors, i)
			in.Narrow = in.Narrow || !IsPlainError(t)
		}
		in.Builds = in.Builds || b.holdsError(t) || isFunc(t)
		in.Makes = in.Makes || b.holdsError(t) || IsBasic(t, types.IsString)
	}
	if len(in.Errors) > 0 && callee != nil {
		in.Origin = b.origin(common, callee)
	}
	b.define(instr.Value(), in)
}

// Callee returns the function or interface method that a call names, or nil.
func Callee(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method.Origin()
	}
	if fn := call.StaticCallee(); fn != nil {
		if obj, ok := fn.Object().(*types.Func); ok {
			return obj.Origin()
		}
	}
	return nil
}

// carries reports whether arg gives a callee a function to call, or somewhere of the caller's to put an error.
func (b *builder) carries(arg ssa.Value, op ir.Op) bool {
	t := arg.Type()
	if isFunc(t) || op == ir.Defer && b.isError(t) {
		return true
	}
	if b.isError(t) || !b.refersToError(t) {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		// A receiver that merely has an error field is left to the analysis of fields.
		_, local := arg.(*ssa.Alloc)
		return local || b.isError(t.Elem())
	case *types.Chan:
		return true
	}
	return false
}

func (b *builder) builtin(result *ssa.Call, name string, args []ssa.Value) {
	if result == nil {
		return
	}
	in := ir.Instr{Op: ir.Derive, Args: b.operands(args...)}
	switch name {
	case "len":
		in.Op = ir.Len
	case "append":
		in.Op = ir.Append
	case "print", "println", "close", "delete", "clear":
		if len(args) > 0 {
			b.emit(ir.Instr{Op: ir.Effect, Name: name, Args: in.Args, Pos: result.Pos()})
		}
		return
	case "ssa:wrapnilchk":
		in.Op = ir.Copy
	}
	b.define(result, in)
}

// Contract reports whether fn must return a transport's errors as they are, and
// whether a call of fn is then a transport call in turn.
func Contract(fn *ssa.Function) (bound, transport bool) {
	signature := fn.Signature
	results := signature.Results()
	if results.Len() < 2 || !IsError(results.At(results.Len()-1).Type()) {
		return false, false
	}
	if sendsRequest(signature) || isConn(results.At(0).Type()) {
		return true, true
	}
	if signature.Recv() == nil || !IsBasic(results.At(0).Type(), types.IsInteger) ||
		!slices.Contains([]string{"Read", "Write", "ReadFrom", "WriteTo", "ReadAt", "WriteAt"}, fn.Name()) {
		return false, false
	}
	return true, isConn(signature.Recv().Type())
}

// sendsRequest reports whether the signature is that of RoundTrip and Do.
func sendsRequest(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	return params.Len() == 1 && symbol.TypeName(params.At(0).Type()) == "net/http.Request" &&
		results.Len() == 2 && symbol.TypeName(results.At(0).Type()) == "net/http.Response"
}
