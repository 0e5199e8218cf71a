// Package failure is the catalogue: real error chains, the calls that return
// them, and what the usual tests on errors answer for them.
//
// The standard library is known from these tables, not from its source. A test
// provokes each entry for real and compares, so the tables cannot drift.
package failure

import (
	"go/token"
	"strings"
)

// A Link is an error value: one link of a chain, and through Next the rest.
// Links are immutable once built.
type Link struct {
	// Type is nil for an error about which nothing is known.
	Type *Type `json:",omitempty"`
	// Sentinel is the value's identity: "io.EOF", or an errno's name.
	Sentinel string `json:",omitempty"`
	// Op is the field of that name, or "" if it varies.
	Op string `json:",omitempty"`
	// Text is what this link adds to the message.
	Text string `json:",omitempty"`
	// Timeout, Temporary and NotFound are a leaf's own answers.
	Timeout, Temporary, NotFound bool `json:",omitempty"`

	// Next is the cause, and Field the struct field that holds it.
	Next  *Link  `json:",omitempty"`
	Field string `json:",omitempty"`
	// Loss says why Unwrap does not give Next, if it does not.
	Loss Loss `json:",omitempty"`
	// Settled is set once the function that lost the cause has answered for it.
	Settled bool `json:",omitempty"`
	// Beside is another error that Unwrap gives: ErrX in Errorf("%w: %w", ErrX, err).
	Beside *Link `json:",omitempty"`
	// Partial is set where wrappers or joined errors were left out.
	Partial bool `json:",omitempty"`

	// Of is the catalogue entry that this link is part of, Depth links down.
	Of    *Failure `json:"-"`
	Depth int      `json:"-"`
	// LostAt is where this package's code dropped the cause.
	LostAt token.Pos `json:"-"`
}

// A Loss is a way in which an error fails to expose its cause.
type Loss uint8

// The losses.
const (
	Kept      Loss = iota
	Sealed         // held in a field that Unwrap does not return
	Flattened      // only the text is held
)

// Unknown is an error that may be anything.
var Unknown = &Link{}

// maxWrappers caps the links above a catalogue entry, so that loops that wrap converge.
const maxWrappers = 6

// Over returns a copy of l with the given cause.
func (l *Link) Over(cause *Link) *Link {
	top := *l
	top.Next, top.Of, top.Depth = cause, nil, 0
	if cause.wrappers() >= maxWrappers {
		top.Next, top.Partial = cause.shortened(), true
	}
	return &top
}

func (l *Link) wrappers() (n int) {
	for ; l != nil && l.Of == nil; l = l.Next {
		n++
	}
	return n
}

// shortened drops the outermost wrapper that repeats a deeper one. If none
// does, the chain is given up as unknown, which risks only a miss.
func (l *Link) shortened() *Link {
	switch {
	case l.Next == nil || l.Of != nil:
		return Unknown
	case l.Next.has(l.sameShape):
		return l.Next
	}
	rest := l.Next.shortened()
	if rest == Unknown {
		return Unknown
	}
	return l.Over(rest)
}

func (l *Link) find(match func(*Link) bool) *Link {
	for ; l != nil; l = l.Next {
		if match(l) {
			return l
		}
	}
	return nil
}

func (l *Link) has(match func(*Link) bool) bool { return l.find(match) != nil }

// Base returns the part of the chain that comes from the catalogue, held or not, or nil.
func (l *Link) Base() *Link { return l.find(func(x *Link) bool { return x.Of != nil }) }

// Failure returns the catalogue entry that the chain still holds, or nil.
func (l *Link) Failure() *Failure {
	if at := l.find(func(x *Link) bool { return x.Of != nil || x.Loss != Kept }); at != nil {
		return at.Of
	}
	return nil
}

// Lost returns the innermost link that does not expose its cause, or nil.
func (l *Link) Lost() (lost *Link) {
	for ; l != nil; l = l.Next {
		if l.Loss != Kept {
			lost = l
		}
	}
	return lost
}

// Open reports whether some visible part of the chain is unknown.
func (l *Link) Open() bool {
	return l != nil && (l.Type == nil || l.Beside.Open() || l.Loss == Kept && l.Next.Open())
}

// Incomplete reports whether links or joined errors were left out of the chain.
func (l *Link) Incomplete() bool { return l.has(func(x *Link) bool { return x.Partial }) }

// Typed reports whether a chain, or a list of wrappers, has a typed wrapper above its failure.
func (l *Link) Typed() bool {
	return l.has(func(x *Link) bool {
		return x.Of == nil && x.Loss == Kept && x.Type != nil && x.Type.Wrapper
	})
}

// Replace returns the chain with the link old, and all below it, replaced by new.
// A nil old stands for the end of the chain.
func (l *Link) Replace(old, new *Link) *Link {
	if l == old {
		return new
	}
	if l == nil {
		return nil
	}
	rest := l.Next.Replace(old, new)
	if rest == l.Next {
		return l
	}
	return l.Over(rest)
}

// Edit returns the chain with change applied to a copy of each link that pick selects.
func (l *Link) Edit(pick func(*Link) bool, change func(*Link)) *Link {
	if !l.has(pick) {
		return l
	}
	top := *l
	top.Next = l.Next.Edit(pick, change)
	if pick(l) {
		change(&top)
	}
	return &top
}

// Drop returns the chain without its first n links.
func (l *Link) Drop(n int) *Link {
	for range n {
		l = l.Next
	}
	return l
}

// Contains reports whether part is one of the chain's links, held or not.
func (l *Link) Contains(part *Link) bool { return l.has(func(x *Link) bool { return x == part }) }

// Alike reports whether two chains answer every test the same way, their texts aside.
func Alike(a, b *Link) bool {
	for ; a != b; a, b = a.Next, b.Next {
		if a == nil || b == nil || !a.sameShape(b) || a.Of != b.Of || a.Partial != b.Partial || a.LostAt != b.LostAt {
			return false
		}
	}
	return true
}

func (l *Link) sameShape(o *Link) bool {
	return l.Type.name() == o.Type.name() && l.Sentinel == o.Sentinel && l.Op == o.Op &&
		l.Loss == o.Loss && l.Field == o.Field && Alike(l.Beside, o.Beside)
}

// Message returns the chain's usual text, and whether all of it is known.
func (l *Link) Message() (text string, known bool) {
	var parts []string
	known = true
	for ; l != nil; l = l.Next {
		known = known && l.Type != nil && l.Type.Covers == nil && (l.Of == nil || !l.Of.Spare) &&
			(l.Sentinel == "" || l.Text != "")
		if l.Text != "" {
			parts = append(parts, l.Text)
		}
	}
	return strings.Join(parts, ": "), known
}

// String renders the chain as "*net.OpError > *os.SyscallError > ECONNREFUSED".
func (l *Link) String() string {
	var parts []string
	for ; l != nil; l = l.Next {
		switch {
		case l.Sentinel != "":
			parts = append(parts, SentinelName(l.Sentinel))
		case l.Type == nil:
			parts = append(parts, "?")
		default:
			parts = append(parts, l.Type.String())
		}
		if l.Loss != Kept {
			break
		}
	}
	return strings.Join(parts, " > ")
}
