package check

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/rule"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// A typeTest is a place where a function looks for a type.
type typeTest struct {
	pos    token.Pos
	target types.Type
}

// impossibleTargets is the part of never-matches that holds whatever arrives:
//
//	errors.Is(err, &net.OpError{})                       // a fresh pointer equals nothing
//	errors.AsType[*x509.UnknownAuthorityError](err)      // that type travels by value
func (c *checker) impossibleTargets() {
	var suspects []typeTest
	made := map[string]bool{}
	for _, f := range c.Funcs {
		var tests []typeTest
		for _, block := range f.SSA.Blocks {
			for _, instr := range block.Instrs {
				switch v := instr.(type) {
				case *ssa.TypeAssert:
					if lower.IsError(v.X.Type()) {
						tests = append(tests, typeTest{v.Pos(), v.AssertedType})
					}
				case *ssa.Call:
					tests = append(tests, c.callTarget(v)...)
				case *ssa.MakeInterface:
					if isPointerToValueError(v.X.Type()) && lower.IsError(v.Type()) && !slices.ContainsFunc(*v.Referrers(), isErrorsIs) {
						made[symbol.TypeName(v.X.Type())] = true
					}
				}
			}
		}
		for _, test := range tests {
			// Testing for both forms is a precaution, not a fault.
			if isPointerToValueError(test.target) && !slices.ContainsFunc(tests, func(other typeTest) bool {
				return types.Identical(types.NewPointer(other.target), test.target)
			}) {
				suspects = append(suspects, test)
			}
		}
	}
	for _, s := range suspects {
		if name := symbol.TypeName(s.target); !made[name] {
			test := failure.Test{Type: c.Source.Describe(s.target)}
			c.report(s.pos, test, Finding{Rule: rule.NeverMatches, Text: fmt.Sprintf(
				"%s never matches: %s travels by value, not as a pointer; drop the *", c.syntax.quote(s.pos, test), failure.Short(name))})
		}
	}
}

// callTarget returns the type that a call of errors.As or errors.AsType looks for. It reports errors.Is with a fresh pointer.
func (c *checker) callTarget(call *ssa.Call) []typeTest {
	callee := lower.Callee(&call.Call)
	if callee == nil || callee.Pkg() == nil || callee.Pkg().Path() != "errors" {
		return nil
	}
	if callee.Name() == "AsType" {
		return []typeTest{{call.Pos(), call.Call.Signature().Results().At(0).Type()}}
	}
	if len(call.Call.Args) != 2 {
		return nil
	}
	target, ok := call.Call.Args[1].(*ssa.MakeInterface)
	if !ok {
		return nil
	}
	pointer, ok := types.Unalias(target.X.Type()).(*types.Pointer)
	switch {
	case ok && callee.Name() == "As":
		return []typeTest{{call.Pos(), pointer.Elem()}}
	case ok && isStandardCondition(pointer) && isFresh(target):
		c.report(call.Pos(), failure.Test{}, Finding{Rule: rule.NeverMatches, Text: fmt.Sprintf(
			"%s never matches: a new *%s equals no other error; use errors.As to test for the type",
			c.syntax.quote(call.Pos(), failure.Test{}), failure.Short(symbol.TypeName(pointer)))})
	}
	return nil
}

func isErrorsIs(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && lower.Callee(&call.Call) != nil && symbol.Name(lower.Callee(&call.Call)) == "errors.Is"
}

// isFresh reports whether target points to a new value that goes nowhere but into errors.Is.
func isFresh(target *ssa.MakeInterface) bool {
	alloc, ok := target.X.(*ssa.Alloc)
	return ok && !slices.ContainsFunc(*alloc.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr:
			return false
		case *ssa.Store:
			return use.Addr != alloc
		case *ssa.MakeInterface:
			return slices.ContainsFunc(*use.Referrers(), func(instr ssa.Instruction) bool {
				return !isErrorsIs(instr) || instr.(*ssa.Call).Call.Args[0] == use
			})
		}
		return true
	})
}

func isStandardCondition(t types.Type) bool {
	named := symbol.Named(t)
	return named != nil && named.Obj().Pkg() != nil && lower.IsStandard(named.Obj().Pkg().Path())
}

// isPointerToValueError reports whether t points to a standard type that is an error in its own right.
func isPointerToValueError(t types.Type) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	return ok && !types.IsInterface(pointer.Elem()) && isStandardCondition(pointer) &&
		isCondition(failure.Test{Type: &failure.Type{Name: symbol.TypeName(t)}}) && lower.IsError(pointer.Elem())
}
