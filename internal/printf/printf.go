// Package printf finds the verbs in a format string.
package printf

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Verb is one directive that formats an argument.
type Verb struct {
	// Letter is the verb itself: 'v' in "%+v".
	Letter rune
	// Arg counts from zero among the arguments after the format.
	Arg int
	// Start and End delimit the directive, in bytes.
	Start, End int
}

// Parse returns the verbs of format, and false if it is malformed.
func Parse(format string) ([]Verb, bool) {
	var verbs []Verb
	p := parser{format: format}
	for {
		percent := strings.IndexByte(format[p.at:], '%')
		if percent < 0 {
			return verbs, true
		}
		start := p.at + percent
		p.at = start + 1
		p.skip("#0+- ")
		ok := p.number()
		if p.at+1 < len(format) && p.accept('.') {
			ok = !p.indexed && ok
			ok = p.number() && ok
		}
		if !ok || !p.indexed && !p.index() || p.at == len(format) {
			return nil, false
		}
		letter, size := utf8.DecodeRuneInString(format[p.at:])
		p.at += size
		if letter != '%' {
			verbs = append(verbs, Verb{letter, p.arg, start, p.at})
			p.arg++
		}
	}
}

type parser struct {
	format  string
	at, arg int
	// indexed is set just after an explicit argument index.
	indexed bool
}

func (p *parser) accept(c byte) bool {
	if p.at == len(p.format) || p.format[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) skip(set string) {
	p.at = len(p.format) - len(strings.TrimLeft(p.format[p.at:], set))
}

// number reads a width or a precision, which may take an argument of its own.
func (p *parser) number() bool {
	if !p.index() {
		return false
	}
	if p.accept('*') {
		p.arg, p.indexed = p.arg+1, false
		return true
	}
	start := p.at
	p.skip("0123456789")
	return !p.indexed || p.at == start
}

// index reads an explicit argument index such as "[2]", if there is one.
func (p *parser) index() bool {
	if p.indexed = p.accept('['); !p.indexed {
		return true
	}
	digits, _, closed := strings.Cut(p.format[p.at:], "]")
	n, err := strconv.ParseUint(digits, 10, 16)
	if !closed || err != nil || n == 0 {
		return false
	}
	p.at, p.arg = p.at+len(digits)+1, int(n)-1
	return true
}
