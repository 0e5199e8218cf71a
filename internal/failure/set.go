package failure

import (
	"iter"
	"math/bits"
)

// A Set is a set of catalogue entries.
type Set [4]uint64

// SetOf returns the set that holds f alone.
func SetOf(f *Failure) (s Set) {
	s[f.index/64] = 1 << (f.index % 64)
	return s
}

// Union returns the entries that are in any of the sets.
func Union(sets ...Set) (all Set) {
	for _, s := range sets {
		for i := range all {
			all[i] |= s[i]
		}
	}
	return all
}

// Minus returns the entries of s that are not in other.
func (s Set) Minus(other Set) Set {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// Empty reports whether the set has no entry.
func (s Set) Empty() bool { return s == Set{} }

// All yields the entries in the catalogue's order, which puts the commonest first.
func (s Set) All() iter.Seq[*Failure] { return s.in(catalogue()) }

func (s Set) in(b *book) iter.Seq[*Failure] {
	return func(yield func(*Failure) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(b.failures[i*64+bits.TrailingZeros64(word)]) {
					return
				}
			}
		}
	}
}
