package decide

import (
	"slices"
	"strings"
	"sync"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// model runs a call of a function whose meaning is built in. It returns false for any other.
func (r *run) model(fr *frame, st *state, c invocation) ([]returned, bool) {
	var results *value
	switch {
	case c.in.Op == ir.Invoke:
		results = r.method(fr, st, c.in.Name, c.args[0])
	case c.callee.is(funcKind):
		if ends, ok := r.callback(fr, st, c); ok {
			return ends, true
		}
		results = r.function(fr, st, c)
	}
	if results == nil {
		if i := slices.IndexFunc(c.args, r.isLoopBody); i >= 0 && r.body(c.callee) == nil {
			return r.callOnce(fr, st, c, c.args[i], nil), true
		}
		return nil, false
	}
	return r.unknownResults(fr, c.in, returned{st, results}, nil), true
}

// method returns the results of a method of an error, or nil if it has no model.
func (r *run) method(fr *frame, st *state, name string, x *value) *value {
	unwraps := name == "Unwrap" || name == "Cause"
	switch {
	case x.is(elsewhereKind) && unwraps && fr.at.Errors != nil:
		return tuple(x)
	case !x.is(errorKind):
		return nil
	case name == "Error":
		return tuple(message(x))
	}
	r.inspect(st, x, false)
	switch link := x.link; {
	case name == "Timeout" && link.Type != nil:
		return tuple(answered(link.Reports(failure.MethodTimeout), name, x))
	case name == "Temporary" && link.Type != nil:
		return tuple(answered(link.Reports(failure.MethodTemporary), name, x))
	case unwraps && link.Type.Has(failure.MethodUnwrap):
		return tuple(r.unwrap(st, x))
	case name == "Unwrap" && link.Type.Has(failure.MethodUnwrapAll) && link.Loss == failure.Kept && link.Next != nil && x.tracked:
		st.guessed = true // of the members, only the failure is known
		return tuple(compose(listKind, nil, constantError(link.Next).from(x)))
	}
	return tuple(unknown(x))
}

func answered(answer failure.Answer, method string, x *value) *value {
	if answer == failure.Maybe && x.tracked {
		return (&value{kind: murkyKind, text: method}).from(x)
	}
	if answer == failure.Maybe {
		return unknown(x)
	}
	return boolean(answer == failure.Yes).from(x)
}

func (r *run) unwrap(st *state, x *value) *value {
	if !x.is(errorKind) {
		return x
	}
	r.inspect(st, x, false)
	st.guessed = st.guessed || x.link.Partial
	switch next := x.link.Unwrapped(); next {
	case nil:
		return zero.from(x)
	case failure.Unknown:
		return unknown(x)
	default:
		return constantError(next).from(x)
	}
}

var osTargets = sync.OnceValue(func() map[string]*failure.Link {
	return map[string]*failure.Link{
		"os.IsNotExist":   failure.StandardSentinel(failure.NotExist),
		"os.IsExist":      failure.StandardSentinel(failure.Exist),
		"os.IsPermission": failure.StandardSentinel(failure.Permission),
	}
})

// function returns the results of a function, or nil if it has no model.
func (r *run) function(fr *frame, st *state, c invocation) *value {
	name, args := c.callee.text, c.args
	if len(args) == 0 {
		return nil
	}
	x := args[0]
	switch name {
	case "errors.Is", "golang.org/x/xerrors.Is":
		return tuple(r.is(fr, st, x, args[1]))
	case "errors.As", "golang.org/x/xerrors.As":
		return tuple(r.as(fr, st, x, args[1]))
	case "errors.AsType":
		test := failure.Test{Form: failure.As}
		if len(c.callee.types) == 1 {
			test.Type = c.callee.types[0]
		}
		res := r.test(fr, st, test, x)
		return tuple(res.found, res.passed)
	case "errors.Unwrap":
		return tuple(r.unwrap(st, x))
	case "os.IsNotExist", "os.IsExist", "os.IsPermission":
		return tuple(r.test(fr, st, failure.Test{Form: failure.OSIs, Target: osTargets()[name]}, x).passed)
	case "os.IsTimeout":
		return tuple(r.test(fr, st, failure.Test{Form: failure.OSIs}, x).passed)
	case "strings.Contains":
		return tuple(r.searchText(fr, st, x, args[1], strings.Contains))
	case "strings.HasPrefix":
		return tuple(r.searchText(fr, st, x, args[1], strings.HasPrefix))
	case "strings.HasSuffix":
		return tuple(r.searchText(fr, st, x, args[1], strings.HasSuffix))
	case "strings.ToLower":
		if isText(x) {
			lower := *x
			lower.text = strings.ToLower(x.text)
			return tuple(&lower)
		}
	case "cmp.Or":
		if c.in.Errors != nil {
			return tuple(firstError(st.elements(x, true)))
		}
	case "slices.Contains":
		return tuple(r.contains(fr, st, x, args[1]))
	case failure.ClassifierPath + ".IsNetwork", failure.ClassifierPath + ".IsLocal", failure.ClassifierPath + ".Classify":
		return tuple(r.ask(fr, st, name[len(failure.ClassifierPath)+1:], x))
	}
	if made, ok := r.construct(st, name, args); ok {
		if fr.home {
			r.record(st, c.in, c.in.Name, args)
		}
		return tuple(made)
	}
	if scope := strings.TrimSuffix(name, "."+c.in.Name); (x.is(errorKind) || x.is(elsewhereKind)) && (failure.Standard(scope) != nil || failure.Standard("*"+scope) != nil) {
		return r.method(fr, st, c.in.Name, x)
	}
	return nil
}

func (r *run) is(fr *frame, st *state, x, target *value) *value {
	test := failure.Test{Form: failure.Is}
	if x.isSentinel() && !target.isSentinel() {
		test.Form, x, target = failure.Swapped, target, x
	}
	switch {
	case target.is(errorKind):
		test.Target = target.link
	case target.is(zeroKind) && x.is(errorKind):
		return boolean(false)
	}
	return r.test(fr, st, test, x).passed
}

func (r *run) as(fr *frame, st *state, x, target *value) *value {
	test := failure.Test{Form: failure.As}
	if !target.is(targetKind) {
		return r.test(fr, st, test, x).passed
	}
	test.Type = target.types[0]
	res := r.test(fr, st, test, x)
	if !res.found.is(zeroKind) {
		st.write(fr, target.parts[0], res.found)
	}
	return res.passed
}

func (r *run) contains(fr *frame, st *state, list, x *value) *value {
	if !list.is(listKind) || list.loose {
		r.inspect(st, x, false)
		return unknown(list, x)
	}
	found := boolean(false)
	for _, element := range list.parts {
		switch same := r.compare(fr, st, x, element); {
		case !same.isScalar():
			found = same
		case same.n != 0:
			return same
		case found.isScalar():
			found = same
		}
	}
	return found
}

// ask models Classify, IsNetwork and IsLocal of package classifier.
func (r *run) ask(fr *frame, st *state, question string, x *value) *value {
	if !x.is(errorKind) || !x.tracked {
		return unknown(x)
	}
	class, known := failure.Classify(x.link)
	if !known {
		r.hit(fr, st, failure.Test{Form: failure.Ask}, failure.Maybe, part)
		return murky
	}
	evident := failure.Definitely(class.Origin == failure.Network || class.Origin == failure.Local && question != "IsNetwork")
	if r.hit(fr, st, failure.Test{Form: failure.Ask}, evident, part) != evident {
		class = failure.Class{Origin: failure.Other, Kind: failure.Other}
	}
	switch question {
	case "IsNetwork":
		return verdict(failure.Definitely(class.Origin == failure.Network))
	case "IsLocal":
		return verdict(failure.Definitely(class.Origin == failure.Local))
	}
	return tuple(&value{kind: stringKind, text: class.Origin, tracked: true}, &value{kind: stringKind, text: class.Kind, tracked: true})
}
