package failure

import "slices"

// An Answer is what a test gives for a chain.
type Answer uint8

// The answers. Maybe means that the chain is not known well enough.
const (
	No Answer = iota
	Maybe
	Yes
)

// Definitely converts a known truth to an Answer.
func Definitely(b bool) Answer {
	if b {
		return Yes
	}
	return No
}

// A Form is a way of testing an error.
type Form uint8

// The forms.
const (
	As      Form = iota // errors.As, errors.AsType
	Assert              // a type assertion or switch
	Is                  // errors.Is
	Equal               // ==
	Swapped             // errors.Is(target, err)
	OSIs                // os.IsNotExist and its kin; os.IsTimeout has no target
	Text                // a search in the error's text
	Ask                 // a question to package classifier
)

// A Test is one primitive test on an error.
type Test struct {
	Form Form
	// Type is what As and Assert look for.
	Type *Type
	// Target is what the other forms compare with.
	Target *Link
}

// Subject names the type or sentinel that the test looks for.
func (t Test) Subject() string {
	switch {
	case t.Type != nil:
		return t.Type.Name
	case t.Target != nil:
		return t.Target.Sentinel
	}
	return ""
}

// Unwraps reports whether the test searches the whole chain.
func (t Test) Unwraps() bool { return t.Form == As || t.Form == Is }

// Apply runs the test on err. For As and Assert it also returns the link
// that matches, or nil if that is not certain.
func (t Test) Apply(err *Link) (Answer, *Link) {
	switch t.Form {
	case As:
		return err.search(func(l *Link) Answer {
			if answer := l.hasType(t.Type); answer != No || !l.custom(MethodAs) {
				return answer
			}
			return Maybe
		})
	case Assert:
		if err.Type != nil && err.Type.Mimic && t.Type.Name == TransportError {
			return Maybe, nil
		}
		return err.hasType(t.Type), err
	case Is:
		answer, _ := err.search(func(l *Link) Answer { return max(l.equals(t.Target), l.claims(t.Target)) })
		return answer, nil
	case Equal:
		return err.equals(t.Target), nil
	case Swapped:
		return Test{Form: Is, Target: err}.Apply(t.Target)
	case OSIs:
		return err.osIs(t.Target), nil
	}
	return Maybe, nil
}

// search visits the links that errors.Is and errors.As would.
func (l *Link) search(match func(*Link) Answer) (Answer, *Link) {
	if l == nil {
		return No, nil
	}
	here := match(l)
	if here == Yes {
		return Yes, l
	}
	below, found := No, (*Link)(nil)
	if l.Loss == Kept {
		below, found = l.Next.search(match)
	}
	beside, other := l.Beside.search(match)
	switch {
	case here != No, below != No && beside != No:
		found = nil
	case beside != No:
		found = other
	}
	return max(here, below, beside), found
}

// custom reports whether the link has the method from code that the catalogue does not describe.
func (l *Link) custom(method string) bool {
	return l.Type.Has(method) && Standard(l.Type.Name) == nil
}

func (l *Link) hasType(want *Type) Answer {
	switch {
	case want.Interface && len(want.Methods) == 0:
		return Yes
	case l.Type == nil:
		return Maybe
	case !want.Interface && l.Type.Interface, l.Type.covers(want.Name):
		return Maybe
	case !want.Interface:
		return Definitely(l.Type.Name == want.Name)
	}
	answer := Yes
	for _, method := range want.Methods {
		answer = min(answer, l.hasMethod(method))
	}
	return answer
}

func (l *Link) hasMethod(method string) Answer {
	switch {
	case l.Type.Has(method):
		return Yes
	case l.Type == nil, l.Type.Interface, l.Type.Covers != nil && l.Type.Name != Errno:
		return Maybe
	case l.Type.Mimic && l.Next != nil && (method == MethodTimeout || method == MethodTemporary):
		return l.Next.hasMethod(method)
	}
	return No
}

func (l *Link) equals(target *Link) Answer {
	switch {
	case l.Sentinel != "" && target.Sentinel != "":
		return Definitely(l.Sentinel == target.Sentinel)
	case l.Type == nil, l.Type.Interface, target.Type == nil && target.Sentinel == "":
		return Maybe
	case l.Sentinel != "" && target.Type != nil && target.Type.Covers != nil:
		return target.equals(l)
	case target.Sentinel != "" && l.Type.Covers != nil:
		// Most sentinels are made by errors.New, so that type covers none of them.
		if l.Type.covers(target.Sentinel) || target.Type.name() != plainError && l.Type.covers(target.Type.name()) {
			return Maybe
		}
		return No
	case l.Type.Name != target.Type.name(), l.Type.Name[0] == '*' && (l.Sentinel != "" || target.Sentinel != ""):
		return No
	}
	return Maybe
}

// claims is what the link's Is method answers.
func (l *Link) claims(target *Link) Answer {
	switch {
	case l.Type != nil && l.Type.covers(Errno) && errnosClaim(target.Sentinel):
		return Maybe
	case !l.Type.Has(MethodIs):
		return No
	case l.custom(MethodIs), target.Sentinel == "" && (target.Type == nil || target.Type.Interface || target.Type.covers(errnos[l.Sentinel].is)):
		return Maybe
	}
	switch l.Type.Name {
	case Errno:
		if _, listed := errnos[l.Sentinel]; listed {
			return Definitely(target.Sentinel != "" && errnos[l.Sentinel].is == target.Sentinel)
		}
		if errnosClaim(target.Sentinel) {
			return Maybe
		}
	case "net.canceledError":
		return Definitely(target.Sentinel == Canceled)
	case "*net.timeoutError", "*net/http.timeoutError":
		return Definitely(target.Sentinel == ContextDeadline)
	case statusError:
		if target.Type == nil || target.Type.Name == statusError {
			return Maybe
		}
	}
	return No
}

// errnosClaim reports whether errors.Is finds the sentinel in some errno.
func errnosClaim(sentinel string) bool {
	return slices.Contains([]string{NotExist, Exist, Permission, "errors.ErrUnsupported"}, sentinel)
}

// osIs is os.IsNotExist and its kin, which peel one layer of three known types.
func (l *Link) osIs(target *Link) Answer {
	if name := l.Type.name(); (name == PathError || name == LinkError || name == SyscallError) && l.Next != nil {
		l = l.Next
	}
	switch {
	case target == nil:
		return l.Reports(MethodTimeout)
	case l.Type.name() == Errno:
		return l.claims(target)
	}
	return l.equals(target)
}

// Reports says whether the link has Timeout or Temporary, as method asks, and it returns true.
func (l *Link) Reports(method string) Answer {
	if l == nil {
		return No
	}
	if has := l.hasMethod(method); has != Yes {
		return has
	}
	switch name := l.Type.Name; {
	case l.Type.Mimic:
		return l.Next.Reports(method)
	case Standard(name) == nil, name == Errno && l.Sentinel == "", name == DNSError && (l.Of == nil || l.Of.Spare):
		return Maybe
	case name == permanentError && method == MethodTemporary:
		return No
	case name == OpError && l.Next != nil && l.Next.Type.name() == SyscallError:
		return l.Next.Next.Reports(method)
	case name != DNSError && l.Type.Has(MethodUnwrap):
		return l.Next.Reports(method)
	}
	return Definitely(method == MethodTimeout && l.Timeout || method == MethodTemporary && l.Temporary)
}

// Unwrapped returns what errors.Unwrap does: the cause, nil, or Unknown.
func (l *Link) Unwrapped() *Link {
	switch has := l.hasMethod(MethodUnwrap); {
	case has == Maybe:
		return Unknown
	case has == No:
		return nil
	case l.Loss != Kept:
		return l.Beside
	}
	return l.Next
}
