package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// construct models the functions that make errors and their texts.
func (r *run) construct(st *state, name string, args []*value) (*value, bool) {
	x := args[0]
	switch name {
	case "errors.New":
		top := failure.Plain("")
		if x.is(stringKind) {
			top.Text = x.text
		}
		return fromText(top, x, nil), true
	case "fmt.Errorf", "golang.org/x/xerrors.Errorf":
		f := st.format(x, args[1])
		if !f.exact {
			return f.full, true
		}
		return fromText(failure.Formatted(f.own, len(f.wrapped)), f.full, f.wrapped), true
	case "fmt.Sprintf":
		return st.format(x, args[1]).full, true
	case "fmt.Sprint", "fmt.Sprintln":
		parts, _ := st.elements(x, true)
		for i := range parts {
			parts[i] = printed(parts[i])
		}
		return concatenate(append(parts, nil)...), true
	case "errors.Join":
		return joined(st.elements(x, true)), true
	case "go.uber.org/multierr.Combine", "go.uber.org/multierr.Append":
		st.guessed = true // a lone error comes back as it is
		if len(args) == 1 {
			args, _ = st.elements(x, true)
		}
		return joined(args, false), true
	case "github.com/hashicorp/go-multierror.Append":
		more, _ := st.elements(args[1], true)
		return joined(append(more, x), false), true
	case "github.com/hashicorp/go-multierror.Error.ErrorOrNil":
		return x, true
	case "os.NewSyscallError":
		if args[1].is(zeroKind) {
			return zero, true
		}
		return wrap(&failure.Link{Type: failure.Standard(failure.SyscallError), Field: "Err"}, args[1:], nil), true
	case "google.golang.org/grpc/status.Error", "google.golang.org/grpc/status.Errorf":
		// This is how a handler answers its peer, and text that goes to a response loses nothing.
		r.trail.Wrapped = r.trail.Wrapped || st.reaches(args...)
		return constantError(failure.Status()), true
	case failure.ClassifierPath + ".Summary":
		r.trail.Used = r.trail.Used || x.isTracked()
		return unknown(x), true
	case failure.ClassifierPath + ".WrapTransport":
		if x = args[1]; !x.is(errorKind) {
			return x, true
		}
		r.inspect(st, x, false)
		r.trail.Wrapped = r.trail.Wrapped || x.tracked
		return constantError(failure.WrapTransport(x.link)).from(x), true
	}
	return nil, false
}

// firstError models cmp.Or. The failure is the first error if those before it are nil, as they may be.
func firstError(errs []*value, exact bool) *value {
	if i := slices.IndexFunc(errs, (*value).isTracked); i >= 0 {
		return errs[i]
	}
	if exact && !slices.ContainsFunc(errs, func(v *value) bool { return !v.is(elsewhereKind) }) {
		return elsewhere
	}
	return nil
}

func joined(members []*value, exact bool) *value {
	members = slices.DeleteFunc(slices.Clone(members), func(v *value) bool { return v.is(zeroKind) })
	switch {
	case len(members) == 0:
		return zero
	case !slices.ContainsFunc(members, func(v *value) bool { return v.is(errorKind) || v.is(elsewhereKind) }):
		return unknown(members...) // which may be nil
	case !exact:
		// The members that are not known are other errors, which have runs of their own.
		members = slices.DeleteFunc(members, func(v *value) bool { return v == nil })
	}
	top := failure.Joined()
	top.Partial = !exact
	return wrap(top, members, nil)
}
