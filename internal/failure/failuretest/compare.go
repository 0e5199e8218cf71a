// Package failuretest compares the catalogue's chains with real errors.
package failuretest

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// Matches reports whether err has the chain's types, operations and sentinels, link for link.
func Matches(chain *failure.Link, err error) bool {
	for l := chain; l != nil; l, err = l.Next, Cause(err) {
		switch {
		case err == nil:
			return false
		case l.Type.Covers != nil:
			return wildcardTakes(l, err)
		case !sameType(l, err), l.Sentinel != sentinelOf(err), !sameOp(l.Op, err):
			return false
		}
	}
	return err == nil
}

// Cause returns what err wraps, or the first of the errors that it joins.
func Cause(err error) error {
	if join, ok := err.(interface{ Unwrap() []error }); ok {
		return join.Unwrap()[0]
	}
	return errors.Unwrap(err)
}

func wildcardTakes(l *failure.Link, err error) bool {
	test := failure.Test{Form: failure.Assert, Type: TypeOf(reflect.TypeOf(err))}
	if target := Target(err); target != nil {
		test = failure.Test{Form: failure.Equal, Target: target}
	}
	answer, _ := test.Apply(l)
	return answer != failure.No
}

func sameType(l *failure.Link, err error) bool {
	t := reflect.TypeOf(err)
	return typeName(t) == l.Type.Name || l.Partial && embeds(t, l.Type.Name)
}

func sentinelOf(err error) string {
	if target := Target(err); target != nil {
		return target.Sentinel
	}
	return ""
}

func sameOp(op string, err error) bool {
	switch err := err.(type) {
	case *net.OpError:
		return op == "" || op == err.Op
	case *fs.PathError:
		return op == "" || op == err.Op
	case *url.Error:
		return (op == "parse") == (err.Op == "parse") // one method stands for all
	}
	return op == ""
}

// HasText reports whether the parts of the chain's usual text occur in err's, in
// order, and the last of them is in the text of err's innermost link.
func HasText(chain *failure.Link, err error) bool {
	usual, known := chain.Message()
	rest, last := err.Error(), ""
	for part := range strings.SplitSeq(usual, ": ") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			return false
		}
		last = part
	}
	for Cause(err) != nil {
		err = Cause(err)
	}
	return known && last != "" && strings.Contains(err.Error(), last)
}

// Covers reports whether some entry of set stands for err: it matches, and no
// definite answer about it is wrong.
func Covers(set failure.Set, err error) bool {
	for f := range set.All() {
		if Matches(f.Chain, err) && len(LinkDisagreements(f.Chain, err)) == 0 {
			return true
		}
	}
	return false
}

// LinkDisagreements is [Disagreements] at every depth of a chain that [Matches]
// err. It also compares the links' method sets and fields.
func LinkDisagreements(chain *failure.Link, err error, extra ...reflect.Type) (wrong []string) {
	for l := chain; l != nil; l, err = l.Next, Cause(err) {
		wrong = append(wrong, Disagreements(l, err, extra...)...)
		if l.Type.Covers != nil {
			break
		}
		methods := TypeOf(reflect.TypeOf(err)).Methods
		if l.Beside != nil {
			// Beside stands for what the As method finds.
			methods = slices.DeleteFunc(methods, func(m string) bool { return m == failure.MethodAs })
		}
		if !slices.Equal(methods, slices.Sorted(slices.Values(l.Type.Methods))) {
			wrong = append(wrong, fmt.Sprintf("%T has the methods %q, not %q", err, methods, l.Type.Methods))
		}
		if dns, ok := err.(*net.DNSError); ok && !l.Of.Spare && dns.IsNotFound != l.NotFound {
			wrong = append(wrong, fmt.Sprintf("IsNotFound is %t", dns.IsNotFound))
		}
		if l.Field != "" {
			if field := reflect.Indirect(reflect.ValueOf(err)).FieldByName(l.Field); !field.IsValid() || field.Elem().Type() != reflect.TypeOf(Cause(err)) {
				wrong = append(wrong, fmt.Sprintf("%T does not hold its cause in %s", err, l.Field))
			}
		}
	}
	return wrong
}

// Disagreements runs every test for the standard types and sentinels, and for
// the extra types, on both chain and err. It lists the definite answers that are wrong.
func Disagreements(chain *failure.Link, err error, extra ...reflect.Type) (wrong []string) {
	check := func(what string, subject any, answer failure.Answer, real bool) {
		if answer != failure.Maybe && answer != failure.Definitely(real) {
			wrong = append(wrong, fmt.Sprintf("%s %v on %s is really %t", what, subject, chain, real))
		}
	}
	apply := func(what string, test failure.Test, real bool) *failure.Link {
		answer, found := test.Apply(chain)
		check(what, test.Subject(), answer, real)
		return found
	}
	for _, t := range append(Types(), extra...) {
		described, target := TypeOf(t), reflect.New(t)
		// A partial link also stands for the types that embed its own.
		apply("assertion to", failure.Test{Form: failure.Assert, Type: described},
			reflect.TypeOf(err).AssignableTo(t) || chain.Partial && embeds(reflect.TypeOf(err), described.Name))
		matched := errors.As(err, target.Interface())
		found := apply("errors.As to", failure.Test{Form: failure.As, Type: described}, matched)
		if found != nil && matched && described.Has(failure.MethodTimeout) {
			check("Timeout after errors.As to", t, found.Reports(failure.MethodTimeout), timesOut(target.Elem().Interface()))
		}
	}
	for sentinel, target := range targets() {
		apply("==", failure.Test{Form: failure.Equal, Target: target}, err == sentinel)
		apply("errors.Is", failure.Test{Form: failure.Is, Target: target}, errors.Is(err, sentinel))
		apply("swapped errors.Is", failure.Test{Form: failure.Swapped, Target: target}, errors.Is(sentinel, err))
	}
	apply("os.Is for", failure.Test{Form: failure.OSIs, Target: Target(fs.ErrNotExist)}, os.IsNotExist(err))
	apply("os.Is for", failure.Test{Form: failure.OSIs, Target: Target(fs.ErrExist)}, os.IsExist(err))
	apply("os.Is for", failure.Test{Form: failure.OSIs, Target: Target(fs.ErrPermission)}, os.IsPermission(err))
	apply("os.IsTimeout", failure.Test{Form: failure.OSIs}, os.IsTimeout(err))

	passing, ok := err.(temporary)
	check("method", "Temporary", chain.Reports(failure.MethodTemporary), ok && passing.Temporary())
	check("method", "Timeout", chain.Reports(failure.MethodTimeout), timesOut(err))
	return wrong
}

func timesOut(err any) bool {
	e, ok := err.(timeouter)
	return ok && e.Timeout()
}
