package decide

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A Path is one thing that can happen to a failure once it has been tested.
type Path struct {
	// Atoms are sorted.
	Atoms []Atom
	// Sure is set if no undecided test on the failure lies on the way.
	Sure bool
	// Decided is the last test that selected the way, or the return if none did.
	Decided token.Pos
	// Results describes what the function returns.
	Results []string
	// Murky is set if a result depends on the failure in a way that is not known.
	Murky bool
}

// An Atom is a small piece of an outcome: a call, an assignment or a result,
// or one constant that goes into one. Equal outcomes have equal atoms,
// wherever in the function they are spelled.
type Atom struct {
	Key string
	// Words holds the string or name in it, and Shown how to quote that to a reader.
	Words, Shown string
	// Echo is set if it is made of the value that a test matched.
	Echo bool
}

// outcome is the part of a state that records a path.
type outcome struct {
	atoms []Atom
	// tested is set once the failure has met a test, and peeked once a branch has depended on a matched value.
	tested, peeked bool
	decided        token.Pos
}

func compareAtoms(a, b Atom) int { return cmp.Compare(a.Key, b.Key) }

// Has reports whether the atom is a part of the path.
func (p Path) Has(atom Atom) bool {
	_, found := slices.BinarySearchFunc(p.Atoms, atom, compareAtoms)
	return found
}

// merged returns the outcome of either. If an undecided test chose between them, only what both share is certain.
func (o outcome) merged(other outcome, doubtful bool) outcome {
	o.tested, o.peeked = o.tested || other.tested, o.peeked || other.peeked
	if doubtful && o.atoms != nil {
		o.atoms = slices.DeleteFunc(slices.Clone(o.atoms), func(atom Atom) bool { return !Path{Atoms: other.atoms}.Has(atom) })
	}
	if !doubtful {
		for _, atom := range other.atoms {
			o.note(atom)
		}
	}
	return o
}

// maxAtoms caps a path. What an arm does comes first, and the rest is what the function does anyway.
const maxAtoms = 128

func (o *outcome) note(atom Atom) {
	if i, found := slices.BinarySearchFunc(o.atoms, atom, compareAtoms); !found && len(o.atoms) < maxAtoms {
		o.atoms = slices.Insert(slices.Clip(o.atoms), i, atom)
	}
}

func (o *outcome) noteBranch(fr *frame, condition *value) {
	o.peeked = o.peeked || condition.matched
	if fr.home && (condition.n != 0 || !condition.isScalar()) && fr.at.Pos.IsValid() {
		o.decided = fr.at.Pos
	}
}

// noteAssignment catches code that peels the chain, and counters, which SSA turns into phis.
func (o *outcome) noteAssignment(name string, v *value) {
	if o.tested && v.is(errorKind) && v.matched {
		o.note(Atom{Key: "peel " + name, Echo: true})
	}
}

// record adds an effect to the path: what happens is name, to values.
func (r *run) record(st *state, in *ir.Instr, name string, values []*value) {
	r.trail.Selected = r.trail.Selected || slices.ContainsFunc(values, (*value).isMatched)
	if r.mode != deciding || !st.tested {
		return
	}
	r.spend(len(st.atoms))
	if in.Op != ir.Return {
		st.note(Atom{Key: name, Words: name, Shown: name})
	}
	operands := in.Args[max(0, len(in.Args)-len(values)):]
	for i, v := range values {
		key := name + " " + strconv.Itoa(i) + " "
		if i < len(operands) && operands[i].Label != "" && (v == nil || v.kind == pointerKind) {
			st.note(Atom{Key: key + operands[i].Label, Words: operands[i].Label, Shown: operands[i].Label})
		}
		if in.Op == ir.Return && v.is(boolKind) && st.peeked {
			v = v.withMatch(true) // the arm is narrowed by its result
		}
		st.noteValue(key, v, 0)
	}
}

func (st *state) noteValue(key string, v *value, depth int) {
	if v == nil || depth > maxPointerDepth {
		return
	}
	if v.matched && v.parts == nil {
		st.note(Atom{Key: key + "echo", Echo: true})
	}
	switch v.kind {
	case zeroKind, boolKind, intKind, stringKind, textKind:
		atom := Atom{Words: v.label + " " + v.text, Shown: describe(v)}
		atom.Key = key + strconv.FormatInt(v.n, 10) + v.text
		if v.kind == textKind {
			// The failure's own text says nothing of what the arm means.
			text, _ := v.link.Message()
			atom.Words = strings.Replace(v.text, text, "", 1)
			atom.Shown = strconv.Quote(strings.TrimRight(atom.Words, ": "))
		}
		st.note(atom)
	case murkyKind:
		if v.text != "" {
			st.note(Atom{Key: key + v.text + "()"}) // whatever that method answers
		}
	case errorKind:
		st.noteError(key, v.link)
	case pointerKind:
		st.noteValue(key, st.load(v), depth+1)
	case funcKind:
		st.note(Atom{Key: key + v.text, Words: failure.Short(v.text), Shown: failure.Short(v.text)})
	default:
		for i, part := range v.parts[:min(len(v.parts), maxAtoms)] {
			st.noteValue(key+strconv.Itoa(i)+" ", part, depth+1)
		}
	}
}

func (st *state) noteError(key string, link *failure.Link) {
	for ; link != nil; link = link.Next {
		if link.Of != nil || link.Type == nil && link.Sentinel == "" {
			st.note(Atom{Key: key + "failure " + strconv.Itoa(link.Depth)})
			return
		}
		name := link.Sentinel
		if name == "" && failure.Standard(link.Type.Name) == nil {
			name = link.Type.Name
		}
		atom := Atom{Key: key + name + link.Text, Words: name[strings.LastIndex(name, ".")+1:] + " " + link.Text, Shown: failure.Short(name)}
		if name == "" {
			atom.Shown = strconv.Quote(link.Text)
		}
		st.note(atom)
		st.noteError(key, link.Beside)
	}
}

// describe renders a value for a reader, or as "?" if it is unknown.
func describe(v *value) string {
	switch {
	case v == nil:
	case v.label != "":
		return v.label
	case v.kind == zeroKind:
		return "nil"
	case v.kind == boolKind:
		return strconv.FormatBool(v.n != 0)
	case v.kind == intKind:
		return strconv.FormatInt(v.n, 10)
	case isText(v) && !v.loose:
		return strconv.Quote(v.text)
	case isText(v) && v.text != "":
		return "~" + strconv.Quote(v.text)
	case v.kind == errorKind:
		return v.link.String()
	case v.kind == refKind:
		return "&" + describe(v.parts[0])
	case v.kind == structKind:
		var parts []string
		for _, part := range v.parts {
			parts = append(parts, describe(part))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "?"
}

// endPath notes that the root function has ended in st, or, given last, gone on to other work.
func (r *run) endPath(st *state, last *Atom) {
	if r.mode != deciding {
		return
	}
	if last != nil {
		st.note(*last)
	}
	path := Path{Atoms: st.atoms, Sure: len(st.doubts) == 0, Decided: st.decided}
	if st.exit != nil {
		path.Decided = cmp.Or(path.Decided, st.exit.Pos)
		for _, v := range st.result.parts {
			path.Results = append(path.Results, describe(st.freeze(v, 0)))
			path.Murky = path.Murky || v.is(murkyKind)
		}
	}
	r.trail.Paths = append(r.trail.Paths, path)
}
