package decide

import "slices"

// A doubt is one side of a branch on the failure that could not be decided.
// Where both sides meet again, they cancel.
type doubt struct {
	before   doubts
	opposite *doubt
}

// doubts lists the undecided ways by which a state may be reached.
type doubts []*doubt

// lasting is a doubt that nothing cancels.
var lasting = doubts{new(doubt)}

// maxDoubts caps a list. Dropping a doubt only keeps its opposite from cancelling.
const maxDoubts = 32

func (d doubts) split() (yes, no doubts) {
	a, b := &doubt{before: d}, &doubt{before: d}
	a.opposite, b.opposite = b, a
	return doubts{a}, doubts{b}
}

// or returns the doubts of a state that is reached by either's ways.
func (d doubts) or(other doubts) doubts {
	if len(d) == 0 || len(other) == 0 {
		return nil
	}
	for _, next := range other {
		switch i := slices.Index(d, next.opposite); {
		case i >= 0 && len(next.before) == 0:
			return nil
		case i >= 0 && len(d) == 1:
			d = next.before
		case i >= 0:
			if d = slices.Delete(slices.Clone(d), i, i+1).or(next.before); d == nil {
				return nil
			}
		case len(d) < maxDoubts && !slices.Contains(d, next):
			d = append(slices.Clip(d), next)
		}
	}
	return d
}
