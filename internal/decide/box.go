package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// box turns x, a value of the error type t, into a chain. What the type's own
// Unwrap method returns for x is the cause, however that method is written.
func (r *run) box(fr *frame, st *state, x *value, t *failure.Type) *value {
	switch {
	case x.is(errorKind), x.is(elsewhereKind), x.is(murkyKind):
		return x
	case t == nil:
		return unknown(st.search(x, 0, (*value).isTracked))
	}
	fields := x
	if x.is(pointerKind) || x.is(refKind) {
		fields = st.load(x)
	}
	top := &failure.Link{Type: t}
	for i, name := range t.Fields {
		switch part := fields.part(step{i, name}); {
		case part.is(errorKind) && (part.tracked || top.Field == ""):
			top.Field = name
		case part.is(stringKind) && name == "Op" && !part.loose && !t.Wrapper:
			top.Op = part.text
		case part.is(stringKind) && len(top.Text) < maxText:
			top.Text += part.text
		}
	}

	held := st.search(fields, 0, func(v *value) bool { return v.tracked && v.kind == errorKind })
	if held == nil {
		held = st.search(fields, 0, func(v *value) bool { return v.kind == textKind })
	}
	if held == nil && st.search(fields, 0, func(v *value) bool { return v.kind == elsewhereKind }) != nil {
		return elsewhere
	}
	causes, exact := r.causes(fr, st, fields, t)
	if held == nil && st.reaches(fields) {
		causes = append(causes, &value{kind: zeroKind, tracked: true})
	}
	if held != nil && !slices.ContainsFunc(causes, (*value).isTracked) &&
		(!exact || held.kind == errorKind && (t.Has(failure.MethodIs) || t.Has(failure.MethodAs))) {
		// The type may give its cause away by other means, so saying that it is lost risks a false report.
		causes, held = append(causes, murky), nil
	}
	top.Partial = !exact || x.is(pointerKind) && st.cell(x.cell, 0).shared
	top.Settled = t.Opened
	boxed := wrap(top, causes, held)
	r.trail.Wrapped = r.trail.Wrapped || boxed.isTracked() && t.Wrapper && boxed.link.Loss == failure.Kept && boxed.link.Next != nil
	return boxed
}

// causes returns what Unwrap gives for a value of type t, and whether that is all.
func (r *run) causes(fr *frame, st *state, fields *value, t *failure.Type) (causes []*value, exact bool) {
	if !t.Has(failure.MethodUnwrap) && !t.Has(failure.MethodUnwrapAll) {
		return nil, true
	}
	if i := slices.Index(t.Fields, "Err"); i >= 0 && t.Unwrap == "" {
		cause := fields.part(step{i, "Err"})
		return []*value{cause}, cause != nil
	}
	body := r.lookup(t.Unwrap)
	if body == nil || r.active[body] > 0 {
		return []*value{nil}, false
	}
	// The method runs on a copy, and out of the observer's sight.
	quiet := &run{Machine: r.Machine, mode: probing}
	call := invocation{in: &ir.Instr{Op: ir.Call}, callee: &value{kind: funcKind, text: t.Unwrap}, args: []*value{st.freeze(fields, 0)}}
	ends := quiet.enter(&frame{fn: fr.fn, at: fr.at, depth: fr.depth, context: fr.context}, &state{}, call, body, false)
	exact = true
	for _, end := range ends {
		list, whole := end.state.elements(end.results.part(step{}), t.Has(failure.MethodUnwrapAll))
		exact = exact && whole && !slices.ContainsFunc(list, func(v *value) bool { return v == nil || v.kind == murkyKind })
		if causes == nil || slices.ContainsFunc(list, (*value).holdsFailure) {
			causes = list
		}
	}
	if !slices.ContainsFunc(causes, (*value).isTracked) && st.search(fields, 0, func(v *value) bool { return v.kind == elsewhereKind }) == nil {
		// Whatever the method read that is unknown has no source to account for it.
		for i, cause := range causes {
			if cause.is(elsewhereKind) {
				causes[i], exact = nil, false
			}
		}
	}
	return causes, exact && (len(ends) == 1 || slices.ContainsFunc(causes, (*value).isTracked))
}

// elements returns the errors in v, which is a slice of them if many is set, and whether those are all.
func (st *state) elements(v *value, many bool) (elements []*value, exact bool) {
	switch {
	case !many:
		return []*value{v}, true
	case v.is(zeroKind):
		return nil, true
	case v.is(listKind):
		return slices.Clone(v.parts), !v.loose
	case v.is(pointerKind) && st.load(v).isTracked():
		return []*value{st.load(v)}, false
	}
	return []*value{unknown(v)}, false
}

// wrap returns the error top with the given causes. held is the failure or its
// text, if top contains that in a way that Unwrap does not give.
func wrap(top *failure.Link, causes []*value, held *value) *value {
	main := slices.IndexFunc(causes, func(v *value) bool { return v.holdsFailure() && v.link.Lost() == nil })
	if main < 0 {
		main = slices.IndexFunc(causes, func(v *value) bool { return v.isTracked() && v.kind != zeroKind })
	}
	tracked := held != nil || slices.ContainsFunc(causes, (*value).isTracked)
	if !tracked && slices.ContainsFunc(causes, func(v *value) bool { return v.is(elsewhereKind) }) {
		return elsewhere
	}

	link := *top
	var next *failure.Link
	switch {
	case main >= 0:
		next = causes[main].asError()
	case held != nil && held.kind == errorKind:
		next, link.Loss = held.link, failure.Sealed
	case held != nil:
		next, link.Loss, link.Settled = held.link, failure.Flattened, false
	}
	for i, cause := range causes {
		switch {
		case i == main, cause.is(zeroKind):
		case cause.is(elsewhereKind), cause.isTracked():
			// The other error may be nil, and has runs of its own.
			link.Partial = true
		case next == nil:
			next = cause.asError()
		case link.Beside == nil:
			link.Beside = cause.asError()
		default:
			link.Beside = failure.Unknown
		}
	}
	boxed := &value{kind: errorKind, link: &link, tracked: tracked, matched: held.isMatched() || main >= 0 && causes[main].matched}
	if next != nil {
		boxed.link = link.Over(next)
	}
	return boxed
}

// stamp notes the current instruction as the place where v lost its cause,
// if it just has and this function answers for that.
func (r *run) stamp(fr *frame, v *value) *value {
	if !fr.owner || !v.is(errorKind) || !v.tracked {
		return v
	}
	link := v.link.Edit(
		func(l *failure.Link) bool { return l.Loss != failure.Kept && l.LostAt == 0 && !l.Settled },
		func(l *failure.Link) { l.LostAt = fr.at.Pos },
	)
	if link == v.link {
		return v
	}
	stamped := *v
	stamped.link = link
	return &stamped
}

func (r *run) stampAll(fr *frame, results *value) *value {
	if !results.is(structKind) {
		return results
	}
	parts := slices.Clone(results.parts)
	for i := range parts {
		parts[i] = r.stamp(fr, parts[i])
	}
	return tuple(parts...)
}
