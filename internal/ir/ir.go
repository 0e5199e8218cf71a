// Package ir is a function reduced to what decides the fate of an error.
//
// It is plain data that names everything by import path, so the same form
// serves for this package's functions and, inside facts, for imported ones.
package ir

import (
	"go/token"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// A Func is a function, or the initializer of a package-level variable.
type Func struct {
	Name string
	// Outer names the declared function that this one is or lies in.
	Outer string `json:",omitempty"`
	// Blocks are in reverse postorder, so only a loop jumps backwards.
	Blocks []Block
	// Live gives, for each register, the first and last block in which it may be needed.
	Live [][2]int32
	// Params counts the parameters, and Size the instructions.
	Params, Size int

	// Predicate is set if the result is a bool, alone or after the error that was found.
	Predicate bool `json:",omitempty"`
	// Builds is set if the results hold errors or tests indirectly, in a struct, channel or closure.
	Builds bool `json:",omitempty"`
	// Captures is set for a closure whose free variables can hold errors or functions.
	Captures bool `json:",omitempty"`
	// Yields is set for the body of a loop over a function.
	Yields bool `json:",omitempty"`
	// Platform is set if the function's file is built only on some platforms.
	Platform bool `json:",omitempty"`

	// Local is set for the functions of the package being analysed, which alone have positions.
	Local bool `json:"-"`
}

// A Block is a basic block. Its last instruction is If, Jump, Return or Stop.
type Block struct {
	Phis   []Phi `json:",omitempty"`
	Instrs []Instr
	Succs  []Edge `json:",omitempty"`
	// LoopEnd is one past the last block that jumps back to this one, or 0.
	LoopEnd int `json:",omitempty"`
}

// An Edge leads to a block, whose phis then take the operand numbered From.
type Edge struct {
	To, From int `json:",omitempty"`
}

// A Phi picks a register's value by the edge taken.
type Phi struct {
	Dst   Reg
	Edges []Operand
	// Name is the variable's.
	Name string `json:",omitempty"`
}

// A Reg is a register. Register 0 is never set.
type Reg int32

// An Op is a kind of instruction.
type Op uint8

// The instructions. Args are written a, b, ...
const (
	Derive    Op = iota // some function of the arguments
	Param               // parameter number Index; free variables follow the parameters
	Alloc               // zero the variable that Dst stands for
	Load                // *a, or <-a
	Store               // *a = b, or a <- b
	Field               // a.Name, field number Index
	FieldAddr           // &a.Name
	Index               // a[b]
	IndexAddr           // &a[b]
	Lookup              // a[b] for a map, which is a List of pairs if it is known; with two results if Results says so
	Extract             // member Index of the tuple a
	Copy                // a
	Box                 // a, of the error type Type, as an interface; with no Type, a is no error
	Target              // a, a pointer to Type, as an interface
	Assert              // a.(Type), with two results if Results says so
	Binary              // a Name b; Index is 1 + the loop that a counts, if it does
	Not                 // !a
	Len                 // len(a)
	Append              // append(a, b...)
	Closure             // the function a with its free variables bound to b, ...
	Call                // a(b, ...)
	Invoke              // a.Name(b, ...)
	Go                  // go a(b, ...)
	Defer               // defer a(b, ...)
	RunDefers           // make the deferred calls
	Effect              // something called Name happens to the arguments
	If                  // to the first successor if a, else to the second
	Jump                // to the successor
	Return              // return a, ...
	Stop                // the end of the program or goroutine
)

// An Instr is one instruction.
type Instr struct {
	Op    Op            `json:",omitempty"`
	Dst   Reg           `json:",omitempty"`
	Args  []Operand     `json:",omitempty"`
	Name  string        `json:",omitempty"`
	Index int           `json:",omitempty"`
	Type  *failure.Type `json:",omitempty"`

	// Results counts the results where there are several.
	Results int `json:",omitempty"`
	// Errors lists the results that are errors; for Return, the arguments that are.
	Errors []int `json:",omitempty"`
	// Types gives, for Return, the type of each of Errors that is not an interface.
	Types []*failure.Type `json:",omitempty"`
	// Narrow is set if those errors have a more specific type than error.
	Narrow bool `json:",omitempty"`

	// Origin is what the catalogue knows of a call.
	Origin *failure.Origin `json:",omitempty"`
	// Carries is set for a call that is handed a function, or somewhere to put an error.
	Carries bool `json:",omitempty"`
	// Asks is set for a call whose last result is a bool, and Makes if a result may be or hold an error or its text.
	Asks, Makes bool `json:",omitempty"`
	// Builds is set if a result is a function, or may be or hold an error.
	Builds bool `json:",omitempty"`
	// Place names the field or package-level variable that is loaded or stored.
	Place string `json:",omitempty"`

	Pos token.Pos `json:"-"`
}

// An OperandKind says where an operand's value comes from.
type OperandKind uint8

// The kinds of operand.
const (
	Opaque   OperandKind = iota // nothing is known
	Register                    // Reg
	// Object is Reg or, if nothing is known of that, a reference to the shared variable numbered Int.
	Object
	Cell      // the address of the variable Reg
	Zero      // nil, or another zero value
	Bool      // Int != 0
	Int       // Int
	String    // Text
	Error     // Link
	Function  // the function named Text, with the type arguments Types
	Global    // the value that the initializer named Text gives
	Composite // a struct or array of Parts
	List      // a slice of Parts
)

// An Operand is an instruction's input.
type Operand struct {
	Kind  OperandKind     `json:",omitempty"`
	Reg   Reg             `json:",omitempty"`
	Int   int64           `json:",omitempty"`
	Text  string          `json:",omitempty"`
	Link  *failure.Link   `json:",omitempty"`
	Parts []Operand       `json:",omitempty"`
	Types []*failure.Type `json:",omitempty"`
	// Error is set for an argument whose type is an error.
	Error bool `json:",omitempty"`
	// Label is the name that the source gives the value, if any.
	Label string `json:",omitempty"`
}

// Instrs yields the function's instructions.
func (f *Func) Instrs(yield func(*Instr) bool) {
	for b := range f.Blocks {
		for i := range f.Blocks[b].Instrs {
			if !yield(&f.Blocks[b].Instrs[i]) {
				return
			}
		}
	}
}

// Operands calls visit for each operand, nested ones too, with the block at whose end or in which it is read.
func (f *Func) Operands(visit func(block int, op *Operand)) {
	var walk func(block int, op *Operand)
	walk = func(block int, op *Operand) {
		visit(block, op)
		for i := range op.Parts {
			walk(block, &op.Parts[i])
		}
	}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		for i := range block.Instrs {
			for a := range block.Instrs[i].Args {
				walk(b, &block.Instrs[i].Args[a])
			}
		}
		for _, edge := range block.Succs {
			for _, phi := range f.Blocks[edge.To].Phis {
				walk(b, &phi.Edges[edge.From])
			}
		}
	}
}

// Mentions lists the functions and initializers that f refers to, with repeats.
func (f *Func) Mentions() (names []string) {
	f.Operands(func(_ int, op *Operand) {
		if op.Kind == Function || op.Kind == Global {
			names = append(names, op.Text)
		}
	})
	for in := range f.Instrs {
		if in.Op == Box && in.Type != nil && in.Type.Unwrap != "" {
			names = append(names, in.Type.Unwrap)
		}
	}
	return names
}

// Many is the Text of an Object that is a channel or a slice, where a store adds to what is there.
const Many = "many"
