package decide

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// A value is what is known of a register or variable. It is immutable.
// The nil *value is one that is unknown, and that owes nothing to the failure.
type value struct {
	kind kind
	// tracked is set if the value holds the failure or was computed from it.
	tracked bool
	// matched is set if it comes from what errors.As or an assertion found.
	matched bool
	// loose marks a string that is known only in part, an integer that is a
	// length, a list that has further elements, or a stale elsewhere.
	loose bool

	n     int64
	text  string
	label string
	link  *failure.Link
	types []*failure.Type
	// parts beyond the end of the slice are rest.
	parts []*value
	rest  *value
	cell  cellID
	path  []step
}

type kind uint8

const (
	zeroKind   kind = iota // the zero value of any type
	boolKind               // n
	intKind                // n
	stringKind             // text
	errorKind              // link, which is not nil
	textKind               // a string that holds the text of link
	// murkyKind is unknown but depends on the failure, so a branch on it is a doubt.
	murkyKind
	// elsewhereKind is an error from a source other than the one being followed.
	// The runs from that source account for it.
	elsewhereKind
	otherKind   // unknown, but not an error
	pointerKind // to path within cell
	refKind     // a pointer to parts[0], which does not change
	structKind  // a struct, array or tuple
	listKind    // a slice
	funcKind    // the function named text, with its bindings in parts
	targetKind  // the pointer parts[0], to a variable of type types[0]
)

// A step leads from a struct or array to one of its parts.
type step struct {
	index int
	name  string
}

var (
	zero      = &value{kind: zeroKind}
	murky     = &value{kind: murkyKind, tracked: true}
	elsewhere = &value{kind: elsewhereKind}
	// stale is an elsewhere in a variable that other code may have changed since.
	stale = &value{kind: elsewhereKind, loose: true}
	other = &value{kind: otherKind}
)

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

func (v *value) isTracked() bool { return v != nil && v.tracked }

func (v *value) isMatched() bool { return v != nil && v.matched }

func (v *value) isScalar() bool { return v != nil && v.kind <= stringKind }

func (v *value) isSentinel() bool { return v.is(errorKind) && !v.tracked && v.link.Sentinel != "" }

func boolean(b bool) *value {
	v := &value{kind: boolKind}
	if b {
		v.n = 1
	}
	return v
}

func verdict(answer failure.Answer) *value {
	if answer == failure.Maybe {
		return murky
	}
	v := boolean(answer == failure.Yes)
	v.tracked = true
	return v
}

func constantError(link *failure.Link) *value { return &value{kind: errorKind, link: link} }

func compose(k kind, rest *value, parts ...*value) *value {
	return &value{
		kind: k, parts: parts, rest: rest,
		tracked: slices.ContainsFunc(parts, (*value).isTracked),
		matched: slices.ContainsFunc(parts, (*value).isMatched),
	}
}

func tuple(parts ...*value) *value { return compose(structKind, nil, parts...) }

// from returns v as something that was computed from the given values.
func (v *value) from(sources ...*value) *value {
	tracked := slices.ContainsFunc(sources, (*value).isTracked)
	matched := slices.ContainsFunc(sources, (*value).isMatched)
	if v == nil && tracked {
		v = murky
	}
	if v == nil || (v.tracked || !tracked) && (v.matched || !matched) {
		return v
	}
	derived := *v
	derived.tracked, derived.matched = v.tracked || tracked, v.matched || matched
	return &derived
}

// unknown returns a value of which nothing is known but that it was computed from the given ones.
func unknown(sources ...*value) *value { return (*value)(nil).from(sources...) }

func (v *value) withMatch(matched bool) *value {
	if v == nil || v.matched == matched {
		return v
	}
	marked := *v
	marked.matched = matched
	return &marked
}

// part returns a field or element.
func (v *value) part(s step) *value {
	switch {
	case v == nil:
		return nil
	case v.kind == structKind, v.kind == listKind:
		if s.index >= 0 && s.index < len(v.parts) {
			return v.parts[s.index]
		}
		return v.rest
	case v.kind == zeroKind, v.kind == elsewhereKind:
		return v
	case v.kind == errorKind:
		return field(v, s.name)
	}
	return unknown(v)
}

// maxParts keeps large arrays out of the heap.
const maxParts = 256

// with returns v with the part at path replaced.
func (v *value) with(path []step, part *value) *value {
	if len(path) == 0 {
		return part
	}
	index := path[0].index
	if index < 0 || index >= maxParts || v.is(errorKind) {
		return unknown(v, part)
	}
	rest, parts := v, []*value(nil)
	if v.is(structKind) {
		rest, parts = v.rest, slices.Clone(v.parts)
	}
	for len(parts) <= index {
		parts = append(parts, rest)
	}
	parts[index] = parts[index].with(path[1:], part)
	return compose(structKind, rest, parts...)
}

// asError returns the chain that v stands for where an error is expected, or nil for a nil error.
func (v *value) asError() *failure.Link {
	switch {
	case v.is(errorKind):
		return v.link
	case v.is(zeroKind):
		return nil
	}
	return failure.Unknown
}

// field reads a field of an error.
func field(v *value, name string) *value {
	link := v.link
	standard := link.Type != nil && failure.Standard(link.Type.Name) != nil
	switch {
	case name == link.Field && link.Next != nil && link.Loss != failure.Flattened:
		return constantError(link.Next).from(v)
	case !standard:
	case name == "Op" && link.Op != "":
		// A request's Op is its method, which the catalogue does not vary.
		return (&value{kind: stringKind, text: link.Op, loose: link.Op == "Get"}).from(v)
	case link.Type.Name == failure.DNSError && link.Of != nil:
		switch name {
		case "IsNotFound":
			return boolean(link.NotFound).from(v)
		case "IsTimeout":
			return boolean(link.Timeout).from(v)
		case "IsTemporary":
			return boolean(link.Temporary).from(v)
		}
	}
	return unknown(v)
}

func equal(a, b *value) bool {
	if a == b {
		return true
	}
	return a != nil && b != nil && a.kind == b.kind && a.tracked == b.tracked && a.matched == b.matched &&
		a.loose == b.loose && a.n == b.n && a.text == b.text && a.cell == b.cell && failure.Alike(a.link, b.link) &&
		slices.Equal(a.path, b.path) && slices.Equal(a.types, b.types) &&
		equal(a.rest, b.rest) && slices.EqualFunc(a.parts, b.parts, equal)
}
