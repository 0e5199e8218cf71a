package decide

import (
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// eval returns an operand's value.
func (r *run) eval(fr *frame, st *state, op *ir.Operand) *value {
	switch op.Kind {
	case ir.Register:
		return st.get(op.Reg)
	case ir.Object:
		if v := st.get(op.Reg); v != nil {
			return v
		}
		return &value{kind: pointerKind, cell: cellID{fr.context, ir.Reg(op.Int), true, op.Text == ir.Many}}
	case ir.Cell:
		return &value{kind: pointerKind, cell: cellID{context: fr.context, reg: op.Reg}}
	case ir.Zero:
		return zero
	case ir.Bool:
		return boolean(op.Int != 0)
	case ir.Int:
		return &value{kind: intKind, n: op.Int, label: op.Label}
	case ir.String:
		return &value{kind: stringKind, text: op.Text, label: op.Label}
	case ir.Error:
		return constantError(op.Link)
	case ir.Function:
		v := &value{kind: funcKind, text: op.Text, types: fr.types}
		if op.Types != nil {
			v.types = make([]*failure.Type, len(op.Types))
			for i, t := range op.Types {
				v.types[i] = fr.resolve(t)
			}
		}
		return v
	case ir.Global:
		return r.global(op.Text)
	case ir.Composite:
		return compose(structKind, zero, r.evalAll(fr, st, op.Parts)...)
	case ir.List:
		return compose(listKind, nil, r.evalAll(fr, st, op.Parts)...)
	}
	return nil
}

func (r *run) evalAll(fr *frame, st *state, ops []ir.Operand) []*value {
	r.spend(len(ops))
	values := make([]*value, len(ops))
	for i := range ops {
		values[i] = r.eval(fr, st, &ops[i])
	}
	return values
}

// global runs a package-level variable's initializer, once.
func (m *Machine) global(name string) *value {
	v, ok := m.globals[name]
	if ok {
		return v
	}
	m.globals[name] = nil
	fn := m.lookup(name)
	if fn == nil {
		return nil
	}
	r := &run{Machine: m, mode: initializing}
	exits := r.blocks(rootFrame(fn), 0, 0, []*state{{}})
	if len(exits) == 1 {
		v = exits[0].freeze(exits[0].result.part(step{}), 0)
	}
	if instrs := fn.Blocks[0].Instrs; instrs[len(instrs)-1].Errors != nil && !v.isSentinel() {
		sentinel := *failure.Unknown
		if v.is(errorKind) {
			sentinel = *v.link
		}
		sentinel.Sentinel = name
		v = constantError(&sentinel)
	}
	m.globals[name] = v
	return v
}
