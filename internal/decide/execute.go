package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// execute runs one instruction that is not a block's last, and appends the states that follow to out.
func (r *run) execute(fr *frame, st *state, in *ir.Instr, out []*state) []*state {
	r.spend(1)
	fr.at = in
	if in.Errors != nil {
		r.mark(fr, st)
	}
	var result *value
	switch in.Op {
	case ir.Call, ir.Invoke, ir.Go, ir.Defer:
		return r.call(fr, st, in, out)
	case ir.RunDefers:
		return r.runDefers(fr, st, out)
	case ir.Alloc:
		if i, ok := st.find(cellID{context: fr.context, reg: in.Dst}); ok {
			st.heap = slices.Delete(st.heap, i, i+1)
		}
		return append(out, st)
	case ir.Store, ir.Effect:
		r.store(fr, st, in)
		return append(out, st)
	case ir.Param:
		if in.Index < len(fr.args) {
			result = fr.args[in.Index]
		}
	case ir.Assert:
		var ok bool
		if result, ok = r.assert(fr, st, in); !ok {
			return out
		}
	default:
		result = r.compute(fr, st, in)
	}
	if in.Errors == nil {
		st.set(in.Dst, result)
		return append(out, st)
	}
	return r.settle(fr, st, in, result, out)
}

func (r *run) compute(fr *frame, st *state, in *ir.Instr) *value {
	if len(in.Args) == 0 {
		return nil
	}
	x := r.eval(fr, st, &in.Args[0])
	switch in.Op {
	case ir.Copy:
		return x
	case ir.Load:
		r.inspect(st, x, x.is(pointerKind) && len(x.path) > 0)
		return st.load(x)
	case ir.Extract:
		return x.part(step{index: in.Index})
	case ir.Field:
		r.inspect(st, x, false)
		return x.part(step{in.Index, in.Name})
	case ir.FieldAddr:
		r.inspect(st, x, false)
		return address(x, step{in.Index, in.Name})
	case ir.Index, ir.IndexAddr:
		return r.element(fr, st, in, x)
	case ir.Lookup:
		return r.lookUp(fr, st, in, x)
	case ir.Not:
		if x.isScalar() {
			return boolean(x.n == 0).from(x)
		}
	case ir.Binary:
		return r.binary(fr, st, in, x, r.eval(fr, st, &in.Args[1]))
	case ir.Len:
		if x.is(zeroKind) || x.is(listKind) && !x.loose {
			return &value{kind: intKind, n: int64(len(x.parts)), loose: true}
		}
		if x.is(listKind) {
			return nil
		}
	case ir.Append:
		return appended(x, r.eval(fr, st, &in.Args[len(in.Args)-1]))
	case ir.Closure:
		closure := compose(funcKind, nil, r.evalAll(fr, st, in.Args[1:])...)
		closure.text, closure.types = x.text, x.types
		return closure
	case ir.Target:
		target := compose(targetKind, nil, x)
		target.types = []*failure.Type{fr.resolve(in.Type)}
		return target
	case ir.Box:
		if in.Type != nil {
			return r.stamp(fr, r.box(fr, st, x, fr.resolve(in.Type)))
		}
		if x == nil || x.kind == zeroKind {
			return other
		}
		return x
	}
	return textFrom(r.evalAll(fr, st, in.Args), in.Op == ir.Derive)
}

// textFrom returns an unknown value computed from args. If it may be a string, it keeps the failure's text.
func textFrom(args []*value, mayBeString bool) *value {
	for _, arg := range args {
		if arg.is(listKind) && arg.holdsFailure() {
			arg = arg.parts[slices.IndexFunc(arg.parts, (*value).holdsFailure)] // as for strings.Join
		}
		if arg.is(textKind) && mayBeString {
			return (&value{kind: textKind, link: arg.link, loose: true}).from(args...)
		}
	}
	return unknown(args...)
}

// inspect notes a look inside the failure, if x is it or, where within is set, points into it.
func (r *run) inspect(st *state, x *value, within bool) {
	if within {
		whole := *x
		whole.path = x.path[:len(x.path)-1]
		x = st.load(&whole)
	}
	if x.is(errorKind) && x.tracked {
		r.trail.Inspected = true
	}
}

func address(x *value, s step) *value {
	switch {
	case x == nil, x.kind == zeroKind:
		return nil
	case x.kind == pointerKind:
		inner := *x
		inner.path = append(slices.Clip(x.path), s)
		return &inner
	case x.kind == refKind:
		x = x.parts[0]
	}
	return compose(refKind, nil, x.part(s))
}

// maxUnrolled is the longest count that is unrolled, unless it is a known table's length.
const maxUnrolled = 8

func (r *run) binary(fr *frame, st *state, in *ir.Instr, x, y *value) *value {
	if in.Name == "+" && (isText(x) || isText(y)) {
		return concatenate(x, y)
	}
	if x.isScalar() && y.isScalar() && x.kind != stringKind && y.kind != stringKind {
		if in.Index > 0 && r.tracking() && in.Name != "+" && in.Name != "-" && !slices.Contains(st.counting, in.Index-1) &&
			x.n >= -1 && (y.loose && x.n <= y.n || x.n <= maxUnrolled && y.n <= maxUnrolled) {
			st.counting = append(slices.Clip(st.counting), in.Index-1)
		}
		return arithmetic(in.Name, x.n, y.n).from(x, y)
	}
	if in.Name != "==" && in.Name != "!=" {
		return unknown(x, y)
	}
	same := r.compare(fr, st, x, y)
	if in.Name == "!=" && same.isScalar() {
		return boolean(same.n == 0).from(same)
	}
	return same
}

func arithmetic(op string, x, y int64) *value {
	switch op {
	case "+":
		return &value{kind: intKind, n: x + y}
	case "-":
		return &value{kind: intKind, n: x - y}
	case "==":
		return boolean(x == y)
	case "!=":
		return boolean(x != y)
	case "<":
		return boolean(x < y)
	case "<=":
		return boolean(x <= y)
	case ">":
		return boolean(x > y)
	case ">=":
		return boolean(x >= y)
	}
	return nil
}

func (r *run) compare(fr *frame, st *state, x, y *value) *value {
	if y.isTracked() && !x.isTracked() || x.is(zeroKind) || x.is(errorKind) && !x.tracked && !y.is(zeroKind) && !y.is(errorKind) {
		x, y = y, x
	}
	switch {
	case y.is(errorKind) && (x == nil || x.kind == errorKind || x.kind == murkyKind):
		return r.test(fr, st, failure.Test{Form: failure.Equal, Target: y.link}, x).passed
	case x.isScalar() && y.isScalar() && x.kind != stringKind && y.kind != stringKind:
		return boolean(x.n == y.n).from(x, y)
	case isText(x) && (isText(y) || y.is(zeroKind)):
		return r.searchText(fr, st, x, y, func(a, b string) bool { return a == b })
	case x == nil || y == nil:
	case y.kind == zeroKind && (x.kind == errorKind || x.kind == funcKind || x.kind == listKind || x.kind == refKind ||
		x.kind == pointerKind && !x.cell.outside):
		// A nil check is no test: it is the same for every failure.
		return boolean(false)
	case x.kind == structKind && y.kind == structKind && len(x.parts) == len(y.parts) &&
		!slices.ContainsFunc(slices.Concat(x.parts, y.parts), func(v *value) bool { return !v.is(stringKind) || v.loose }):
		return boolean(slices.EqualFunc(x.parts, y.parts, func(a, b *value) bool { return a.text == b.text })).from(x, y)
	case x.kind == errorKind && x.tracked:
		r.trail.Inspected = true
	}
	return unknown(x, y)
}

func (r *run) store(fr *frame, st *state, in *ir.Instr) {
	values := r.evalAll(fr, st, in.Args)
	if in.Op == ir.Effect {
		values = append([]*value{nil}, values...)
	}
	pointer, v := values[0], values[len(values)-1]
	outside := !pointer.is(pointerKind) || pointer.cell.outside
	// A local variable shows in the outcome where it is used, but a flag that is set says something by its name.
	if fr.home && (outside || st.cell(pointer.cell, 0).shared && !v.holdsFailure() || len(pointer.path) > 0 && v.is(boolKind) && v.n != 0 && !v.tracked) {
		name := in.Name
		if v.is(boolKind) && v.n == 0 {
			name = "not " + name
		}
		r.record(st, in, name, values[1:])
	}
	if pointer.is(refKind) {
		// The store changes an error that has already been described.
		st.guessed = true
		r.trail.Wrapped = r.trail.Wrapped || v.isTracked()
	}
	if err := st.heldError(v); err != nil && (outside || in.Place != "" && fr.parent == nil) {
		exit := Exit{Err: err, Result: -1, Fresh: !outside, Sure: len(st.doubts) == 0 && !fr.doubted, Pos: fr.local().Instr.Pos}
		if v.is(errorKind) && fr.fn.Local {
			exit.Place = in.Place
		}
		if !slices.Contains([]string{"panic", "print", "println"}, in.Name) {
			r.trail.Exits = append(r.trail.Exits, exit)
		}
		collected := pointer.is(pointerKind) && pointer.cell.many && in.Place == ""
		r.trail.Used = r.trail.Used || outside && !collected
	}
	st.store(fr, pointer, v)
}
