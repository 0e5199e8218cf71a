package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/symbol"
)

// standardRoots are the first elements of the standard library's import paths.
// A missing dot does not tell: a main module may be called "app".
var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin
	reflect regexp runtime simd slices sort strconv strings structs sync syscall testing text time unicode unique
	unsafe uuid vendor weak`)

// IsStandard reports whether an import path lies in the standard library.
func IsStandard(path string) bool {
	root, _, _ := strings.Cut(path, "/")
	return slices.Contains(standardRoots, root)
}

// InStandard reports whether the pass is on a package of the standard library.
func InStandard(pass *analysis.Pass) bool {
	return IsStandard(pass.Pkg.Path()) && (pass.Module == nil || pass.Module.Path == "" || pass.Module.Path == "std")
}

// fatalLoggers are the packages whose Fatal and Panic functions and methods do not return.
var fatalLoggers = []symbol.Pattern{
	"log", "testing", "github.com/sirupsen/logrus", "go.uber.org/zap", "k8s.io/klog/...", "github.com/golang/glog",
}

// exits reports whether fn is known to end the program or the goroutine.
func exits(fn *types.Func) bool {
	switch name := fn.Name(); {
	case name == "Exit", name == "Goexit":
		return slices.Contains([]string{"os", "syscall", "runtime"}, symbol.Scope(fn))
	case strings.HasPrefix(name, "Fatal"), strings.HasPrefix(name, "Panic"), name == "FailNow":
		return slices.ContainsFunc(fatalLoggers, func(logger symbol.Pattern) bool { return logger.Package(fn.Pkg().Path()) })
	}
	return false
}

// stops reports whether instr calls a function that never returns.
func (p *Package) stops(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	if call.Call.IsInvoke() {
		return exits(call.Call.Method)
	}
	callee := call.Call.StaticCallee()
	return callee != nil && p.NoReturn(callee)
}

// NoReturn reports whether every way through fn ends in a panic, an exit or an endless loop.
func (p *Package) NoReturn(fn *ssa.Function) bool {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if fn.Blocks == nil {
		return p.imports.NoReturn(p.Name(fn))
	}
	never, ok := p.noReturn[fn]
	if ok {
		return never
	}
	p.noReturn[fn] = false // for recursive calls
	// A stub that only panics may do real work on another platform.
	never = !p.files.platform(fn.Pos()) && !slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		return returns && !slices.ContainsFunc(block.Instrs, p.stops)
	})
	p.noReturn[fn] = never
	return never
}
