// Package flow answers one question: which failures can this value hold?
//
// It follows the failures of every source in a package with package decide.
// What a function returns becomes its summary, and so a source in its callers.
// On the way it gathers what the rules judge.
package flow

import (
	"go/token"
	"slices"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// A Flow is the errors that a value can hold.
type Flow struct {
	Bundles []Bundle `json:",omitempty"`
	// Open is set if anything else may be there too.
	Open bool `json:",omitempty"`
}

// A Bundle is some catalogue entries beneath the same wrappers.
type Bundle struct {
	// Wrappers may be nil. If Failures is empty, it is a whole error that the program made.
	Wrappers *failure.Link `json:",omitempty"`
	Failures failure.Set   `json:",omitzero"`
	// Peeled counts the entries' outer links that have been taken off.
	Peeled int `json:",omitempty"`
	// From names the call that fails.
	From string `json:",omitempty"`
	// Relayed is set if a contract keeps the function from wrapping these, which leaves that to its callers.
	Relayed bool `json:",omitempty"`

	// bare is set if a transport call in this package is still owed a typed wrapper.
	bare bool
	way  *Step
}

// A Step is one point on an error's way, linked to the one before.
type Step struct {
	Pos    token.Pos
	Text   string
	Before *Step
}

func (s *Step) then(pos token.Pos, text string) *Step {
	if !pos.IsValid() || s != nil && s.Pos == pos {
		return s
	}
	return &Step{pos, text, s}
}

// chains yields the errors in the bundle.
func (b Bundle) chains(yield func(*failure.Link) bool) {
	if b.Failures.Empty() {
		yield(b.Wrappers)
	}
	for f := range b.Failures.All() {
		if !yield(b.Wrappers.Replace(nil, f.Chain.Drop(b.Peeled))) {
			return
		}
	}
}

// holding returns b with err as its one error.
func (b Bundle) holding(err *failure.Link) Bundle {
	b.Wrappers, b.Failures, b.Peeled = err, failure.Set{}, 0
	if base := err.Base(); base != nil {
		b.Wrappers, b.Failures, b.Peeled = err.Replace(base, nil), failure.SetOf(base.Of), base.Depth
	}
	return b
}

// witness returns the bundle's first error that satisfies is, or nil.
func (b Bundle) witness(is func(*failure.Failure) bool) *failure.Link {
	if b.Wrappers.Lost() != nil {
		return nil
	}
	for f := range b.Failures.All() {
		if is(f) {
			return b.Wrappers.Replace(nil, f.Chain.Drop(b.Peeled))
		}
	}
	return nil
}

// maxBundles caps a flow. Past it, only entries that the flow lacks are kept, and it is open.
const maxBundles = 24

// add puts b in the flow. It returns the part of b that is new, and whether the flow changed.
func (f *Flow) add(b Bundle) (fresh *Bundle, changed bool) {
	made := b.Failures.Empty()
	if made && b.Wrappers.Open() {
		return nil, f.open()
	}
	b.Wrappers = b.Wrappers.Edit(
		func(l *failure.Link) bool { return l.Loss != failure.Kept && !l.Settled },
		func(l *failure.Link) { l.Settled, l.LostAt = true, token.NoPos },
	)
	var held failure.Set
	sameWay := -1
	for i, old := range f.Bundles {
		if old.bare != b.bare || old.Relayed != b.Relayed || old.Failures.Empty() != made {
			continue
		}
		if old.Wrappers.Lost() == nil || b.Wrappers.Lost() != nil {
			held = failure.Union(held, old.Failures)
		}
		if old.Peeled != b.Peeled || !failure.Alike(old.Wrappers, b.Wrappers) {
			continue
		}
		if b.Failures = b.Failures.Minus(old.Failures); b.Failures.Empty() {
			return nil, false
		}
		if old.way == b.way {
			sameWay = i
		}
	}
	switch {
	case sameWay >= 0:
		f.Bundles[sameWay].Failures = failure.Union(f.Bundles[sameWay].Failures, b.Failures)
		return &b, true
	case len(f.Bundles) >= maxBundles:
		changed = f.open()
		if b.Failures = b.Failures.Minus(held); b.Failures.Empty() {
			return nil, changed
		}
	}
	f.Bundles = append(f.Bundles, b)
	return &b, true
}

func (f *Flow) open() (changed bool) {
	changed, f.Open = !f.Open, true
	return changed
}

// compact drops what no rule can use: once a flow is open, only its witnesses matter.
func (f Flow) compact() Flow {
	if f.Open {
		f.Bundles = slices.DeleteFunc(slices.Clone(f.Bundles), func(b Bundle) bool {
			return b.witness(func(f *failure.Failure) bool { return f.Witness }) == nil
		})
	}
	return f
}
