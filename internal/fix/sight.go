package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// A callIndex finds the package's calls.
type callIndex struct {
	at       map[token.Pos]*ssa.Call
	of       map[*ssa.Function][]*ssa.Call
	closures map[*ssa.Function]*ssa.MakeClosure
	// passed holds the functions that are used as values, or by tests, which a fix must not break.
	passed map[*ssa.Function]bool
}

func indexCalls(a *flow.Analysis) callIndex {
	index := callIndex{
		at: map[token.Pos]*ssa.Call{}, of: map[*ssa.Function][]*ssa.Call{},
		closures: map[*ssa.Function]*ssa.MakeClosure{}, passed: map[*ssa.Function]bool{},
	}
	tested := map[types.Object]bool{}
	for id, obj := range a.Pass.TypesInfo.Uses {
		if fn, ok := obj.(*types.Func); ok && fn.Pkg() == a.Pass.Pkg && lower.InTest(a.Pass.Fset, id.Pos()) {
			tested[fn.Origin()] = true
		}
	}
	for _, fn := range a.Source.Funcs {
		if tested[fn.Object()] {
			index.passed[fn] = true
		}
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				call, _ := instr.(ssa.CallInstruction)
				for _, operand := range instr.Operands(nil) {
					if fn, ok := (*operand).(*ssa.Function); ok && fn.Parent() == nil && (call == nil || operand != &call.Common().Value) {
						index.passed[declared(fn)] = true
					}
				}
				switch v := instr.(type) {
				case *ssa.Call:
					index.at[v.Pos()] = v
					if callee := declared(v.Call.StaticCallee()); callee != nil {
						index.of[callee] = append(index.of[callee], v)
					}
				case *ssa.MakeClosure:
					index.closures[v.Fn.(*ssa.Function)] = v
				}
			}
		}
	}
	return index
}

// declared returns the generic function that fn is an instance of, or else fn.
func declared(fn *ssa.Function) *ssa.Function {
	if fn != nil && fn.Origin() != nil {
		return fn.Origin()
	}
	return fn
}

// A change is what a fix does to an error.
type change struct {
	// wraps adds a typed link, and its text. exposes lets errors.Is and errors.As reach a cause.
	wraps, exposes bool
	// only lists the statements that see the change, if the rest of their function does not.
	only []ast.Node
}

// A watch follows a changed error to all its uses. What it does not understand is out of sight.
type watch struct {
	*fixer
	change
	start *ssa.Function
	seen  map[ssa.Value]bool

	// escapes is set if some use is out of sight.
	escapes bool
	// broken lists the functions with a test whose answer may change.
	broken []*ssa.Function
}

// watch follows the error that the call gives.
func (f *fixer) watch(c change, call *ssa.Call) *watch {
	w := &watch{fixer: f, change: c, start: call.Parent(), seen: map[ssa.Value]bool{}}
	w.result(call, call.Call.Signature().Results().Len()-1)
	return w
}

func (w *watch) safe() bool { return !w.escapes && w.broken == nil }

func (w *watch) result(tuple ssa.Value, index int) {
	if _, several := tuple.Type().(*types.Tuple); !several {
		w.follow(tuple)
		return
	}
	for _, use := range *tuple.Referrers() {
		if extract, ok := use.(*ssa.Extract); ok && extract.Index == index {
			w.follow(extract)
		}
	}
}

// follow visits the uses of a value that is the error, its text, or a variable or slice that holds either.
func (w *watch) follow(v ssa.Value) {
	if w.seen[v] || v.Referrers() == nil {
		return
	}
	w.seen[v] = true
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case *ssa.Phi, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.ChangeType, *ssa.UnOp, *ssa.IndexAddr, *ssa.Slice:
			w.follow(use.(ssa.Value))
		case *ssa.Store:
			if use.Val == v {
				w.store(use.Addr)
			}
		case *ssa.MakeClosure:
			for i, bound := range use.Bindings {
				if fn := use.Fn.(*ssa.Function); bound == v {
					w.escapes = w.escapes || fn.Synthetic != ""
					w.follow(fn.FreeVars[i])
				}
			}
		case *ssa.Return:
			w.returned(use, v)
		case *ssa.Panic:
		default:
			if !w.spared(use) {
				w.inspect(use, v)
			}
		}
	}
}

// spared reports whether the instruction gets the error before the change is made.
func (w *watch) spared(use ssa.Instruction) bool {
	if w.only == nil || use.Parent() != w.start || w.calls().recursive(w.start) {
		return false
	}
	switch use.(type) {
	case *ssa.BinOp, *ssa.TypeAssert, *ssa.Call:
		return !slices.ContainsFunc(w.only, func(n ast.Node) bool { return within(n, use.Pos()) })
	}
	return false
}

// recursive reports whether a result of fn can come back to it through the package's own calls.
func (c callIndex) recursive(fn *ssa.Function) bool {
	seen := map[*ssa.Function]bool{}
	for queue := []*ssa.Function{fn}; len(queue) > 0; queue = queue[1:] {
		for _, call := range c.of[queue[0]] {
			if caller := call.Parent(); !seen[caller] {
				seen[caller], queue = true, append(queue, caller)
			}
		}
	}
	return seen[fn]
}

func (w *watch) store(addr ssa.Value) {
	switch addr := addr.(type) {
	case *ssa.Alloc:
		w.follow(addr)
	case *ssa.IndexAddr:
		w.store(addr.X) // the array behind variadic arguments
	case *ssa.FreeVar:
		if closure := w.calls().closures[addr.Parent()]; closure != nil {
			w.store(closure.Bindings[slices.Index(addr.Parent().FreeVars, addr)])
		}
	default:
		w.escapes = true
	}
}

func (w *watch) returned(ret *ssa.Return, v ssa.Value) {
	fn := ret.Parent()
	if !w.flows.Source.Closed(fn) || w.calls().passed[fn] {
		w.escapes = true
		return
	}
	for i, result := range ret.Results {
		if result == v {
			for _, call := range w.calls().of[fn] {
				w.result(call, i)
			}
		}
	}
}

func (w *watch) breaks(use ssa.Instruction) { w.broken = append(w.broken, use.Parent()) }

// inspect judges a use that looks at the error.
func (w *watch) inspect(use ssa.Instruction, v ssa.Value) {
	switch use := use.(type) {
	case *ssa.BinOp:
		switch {
		case use.Op == token.ADD:
			w.follow(use)
		case w.wraps && !unaffected(use.X) && !unaffected(use.Y):
			w.breaks(use)
		}
	case *ssa.TypeAssert:
		if asserted := w.flows.Source.Describe(use.AssertedType); w.wraps && !w.mimics(asserted) || asserted.Has(failure.MethodUnwrap) {
			w.breaks(use)
		} else if asserted.Interface {
			w.result(use, 0)
		}
	case ssa.CallInstruction:
		w.call(use, v)
	default:
		w.escapes = true
	}
}

// unaffected reports whether v is nil or io.EOF, neither of which is ever wrapped.
func unaffected(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		global, ok := load.X.(*ssa.Global)
		return ok && symbol.Name(global.Object()) == failure.EOF
	}
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// mimics reports whether the wrapper implements t exactly where its cause does.
func (w *watch) mimics(t *failure.Type) bool {
	return w.trusted() && t.Interface && !slices.ContainsFunc(t.Methods, func(method string) bool {
		return method != failure.MethodTimeout && method != failure.MethodTemporary
	})
}

func (w *watch) call(use ssa.CallInstruction, v ssa.Value) {
	call := use.Common()
	onward := func() {
		if use.Value() != nil {
			w.result(use.Value(), 0)
		}
	}
	if body := declared(call.StaticCallee()); body != nil && body.Blocks != nil && body.Synthetic == "" {
		for i, arg := range call.Args {
			if arg == v {
				w.follow(body.Params[i])
			}
		}
		return
	}
	callee := lower.Callee(call)
	if callee == nil {
		w.escapes = true
		return
	}
	switch name := symbol.Name(callee); {
	case call.IsInvoke() && call.Value == v:
		if callee.Name() == "Error" && w.wraps {
			onward()
		}
	case name == "errors.As" || name == "errors.AsType":
		w.search(use)
	case name == "os.IsTimeout" && w.trusted(), name == "errors.Is":
	case name == "errors.Unwrap", strings.HasPrefix(name, "os.Is") && w.wraps:
		w.breaks(use)
	case name == "fmt.Errorf", name == "errors.Join", name == "errors.New", name == failure.ClassifierPath+".WrapTransport":
		onward()
	case strings.HasPrefix(name, "fmt.Sprint"):
		if w.wraps {
			onward()
		}
	case !reports(callee) && !strings.HasPrefix(name, "os.Is"):
		w.escapes = true
	}
}

// search judges errors.As. A cause that it newly reaches must not be taken for a local failure.
func (w *watch) search(use ssa.CallInstruction) {
	call := use.Common()
	sought := call.Signature().Results().At(0).Type()
	if len(call.Args) == 2 {
		target, ok := call.Args[1].(*ssa.MakeInterface)
		if !ok {
			w.escapes = true
			return
		}
		if pointer, ok := target.X.Type().Underlying().(*types.Pointer); ok {
			sought = pointer.Elem()
		}
	}
	if w.exposes && (failure.Test{Type: w.flows.Source.Describe(sought)}).Group() == failure.BroadOS {
		w.breaks(use)
	}
}

// reports tells whether fn only shows an error to people, or classifies it.
func reports(fn *types.Func) bool {
	if fn.Pkg() == nil {
		return false
	}
	switch fn.Pkg().Path() {
	case "log", "log/slog", "testing", failure.ClassifierPath:
		return true
	case "fmt":
		return strings.HasPrefix(fn.Name(), "Print") || strings.HasPrefix(fn.Name(), "Fprint")
	}
	return symbol.Name(fn) == "net/http.Error"
}
