package decide

import (
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/printf"
)

// maxText caps the strings that are built up, so that loops that concatenate converge.
const maxText = 512

func isText(v *value) bool { return v.is(stringKind) || v.is(textKind) }

// message returns what the Error method of x gives.
func message(x *value) *value {
	switch {
	case x.is(errorKind) && x.tracked:
		text, _ := x.link.Message()
		return (&value{kind: textKind, link: x.link, text: text, loose: true}).from(x)
	case x.is(errorKind):
		text, _ := x.link.Message()
		return &value{kind: stringKind, text: text, loose: true}
	case x.is(elsewhereKind):
		return nil
	}
	return unknown(x)
}

// concatenate joins strings, of which any may be unknown.
func concatenate(parts ...*value) *value {
	joined := &value{kind: stringKind}
	for _, part := range parts {
		switch {
		case part.is(zeroKind):
		case part.is(murkyKind) && !slices.ContainsFunc(parts, func(v *value) bool { return v.is(textKind) }):
			return unknown(parts...)
		case !isText(part):
			joined.loose = true
		default:
			joined.text, joined.loose = joined.text+part.text, joined.loose || part.loose
			if part.kind == textKind {
				joined.kind, joined.link = textKind, part.link
			}
		}
	}
	if len(joined.text) > maxText {
		joined.text, joined.loose = joined.text[:maxText], true
	}
	return joined.from(parts...)
}

// searchText decides strings.Contains and its kin.
func (r *run) searchText(fr *frame, st *state, x, y *value, match func(text, want string) bool) *value {
	if x.is(zeroKind) || y.is(zeroKind) {
		empty := &value{kind: stringKind}
		x, y = concatenate(x, empty), concatenate(y, empty)
	}
	if x.is(textKind) {
		r.trail.Inspected = true
	}
	if !isText(x) || !y.is(stringKind) || y.loose {
		return unknown(x, y)
	}
	found := match(x.text, y.text)
	switch {
	case !x.loose:
		return boolean(found).from(x, y)
	case x.kind == stringKind && x.tracked && y.text == "parse":
		return verdict(failure.No).from(x) // a request's Op
	case x.kind == stringKind:
		return unknown(x, y)
	}
	answer := failure.Definitely(found)
	if _, known := x.link.Message(); !found && (!known || x.text == "") {
		answer = failure.Maybe
	}
	// The witness has its usual text, but other failures of its kind may not.
	st.guessed = true
	return verdict(r.hit(fr, st, failure.Test{Form: failure.Text}, answer, part))
}

// A formatting is a call of fmt.Sprintf or fmt.Errorf.
type formatting struct {
	// own is the format's text without the arguments', and full with them.
	own  string
	full *value
	// wrapped holds the arguments of the %w verbs.
	wrapped []*value
	// exact is set if the format and the arguments are known.
	exact bool
}

func (st *state) format(format, list *value) formatting {
	args, exact := st.elements(list, true)
	var verbs []printf.Verb
	if exact = exact && format.is(stringKind); exact {
		verbs, exact = printf.Parse(format.text)
	}
	if !exact || format.loose && len(verbs) != len(args) {
		if format.is(textKind) && exact && len(args) == 0 || format.is(textKind) && list.is(zeroKind) {
			return formatting{full: format, exact: true} // as in fmt.Errorf(err.Error())
		}
		return formatting{full: unknown(append(args, format)...)}
	}
	f := formatting{exact: true}
	var pieces []*value
	at := 0
	for _, verb := range verbs {
		f.own += format.text[at:verb.Start]
		pieces = append(pieces, &value{kind: stringKind, text: format.text[at:verb.Start], loose: true})
		at = verb.End
		if verb.Arg >= len(args) {
			continue
		}
		arg := args[verb.Arg]
		if verb.Letter == 'w' {
			f.wrapped = append(f.wrapped, arg)
		}
		if strings.ContainsRune("vsqw", verb.Letter) {
			pieces = append(pieces, printed(arg))
		} else {
			pieces = append(pieces, (&value{kind: stringKind, loose: true}).from(arg))
		}
	}
	f.own = strings.TrimRight(f.own+format.text[at:], ": ")
	f.full = concatenate(append(pieces, &value{kind: stringKind, text: format.text[at:], loose: format.loose})...)
	return f
}

// printed returns the text that %v gives for v.
func printed(v *value) *value {
	switch {
	case isText(v):
		return v
	case v.is(errorKind):
		return message(v)
	case v.is(listKind) && v.holdsFailure():
		return printed(v.parts[slices.IndexFunc(v.parts, (*value).holdsFailure)])
	}
	return (&value{kind: stringKind, loose: true}).from(v)
}

// fromText returns the error top, made of the string text and the given causes.
func fromText(top *failure.Link, text *value, causes []*value) *value {
	if text.is(textKind) {
		return wrap(top, causes, text)
	}
	if text.isTracked() {
		causes = append(causes, &value{kind: zeroKind, tracked: true})
	}
	return wrap(top, causes, nil).withMatch(text.isMatched())
}
