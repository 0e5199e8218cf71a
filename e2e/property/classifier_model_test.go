package property_test

import (
	"fmt"
	"slices"
)

// A family is a kind of arm, as the rules speak of them.
type family int

const (
	broadOS family = iota
	anyNet         // net.Error
	otherNet
	fileError
	unrelated
)

// A condition is what an arm asks of an error: a type or a sentinel.
type condition struct {
	// name is that of its predicate in package match.
	name          string
	family        family
	typ, sentinel string
	// narrowing further restricts the matched value, which is %s.
	narrowing string
}

var (
	errnoType   = condition{name: "Errno", family: broadOS, typ: "syscall.Errno"}
	syscallType = condition{name: "Syscall", family: broadOS, typ: "*os.SyscallError"}
	netType     = condition{name: "Net", family: anyNet, typ: "net.Error"}
	opType      = condition{name: "Op", family: otherNet, typ: "*net.OpError"}
	pathType    = condition{name: "Path", family: fileError, typ: "*fs.PathError"}

	// conditions repeats those that the rules are about.
	conditions = []condition{
		errnoType, errnoType, errnoType, syscallType, syscallType, netType, netType, netType, opType, opType, pathType, pathType,
		{name: "URL", family: otherNet, typ: "*url.Error"},
		{name: "DNS", family: otherNet, typ: "*net.DNSError"},
		{name: "Link", family: fileError, typ: "*os.LinkError"},
		{name: "Timeout", family: otherNet, typ: "net.Error", narrowing: "%s.Timeout()"},
		{name: "Full", family: fileError, typ: "syscall.Errno", narrowing: "%s == syscall.ENOSPC"},
		{name: "Refused", family: otherNet, sentinel: "syscall.ECONNREFUSED"},
		{name: "Deadline", family: otherNet, sentinel: "os.ErrDeadlineExceeded"},
		{name: "Missing", family: fileError, sentinel: "fs.ErrNotExist"},
		{name: "Canceled", family: unrelated, sentinel: "context.Canceled"},
	}
)

// A reading is what the words of an outcome suggest.
type reading int

const (
	neutral reading = iota
	asLocal
	asNetwork
)

// A form is a way to spell one test that searches the whole chain.
type form int

const (
	withAs form = iota
	withAsType
	withGeneric
	withPredicate
	withImportedPredicate
	withLoopPredicate
	forms
)

// An arm is a test and the outcome that it selects.
type arm struct {
	condition
	form    form
	label   string
	reading reading
	// quotes is set if the outcome ends with the text of the matched value.
	quotes bool
}

func (a arm) echoes() bool { return a.quotes && a.reading != asLocal }

func (a arm) sameOutcome(b arm) bool { return a.label == b.label }

// A shape is a way to put arms in order.
type shape int

const (
	switchCases shape = iota
	elseIfs
	earlyReturns
	negations
	storedBooleans
	localTable
	globalTable
	typeSwitch
)

// A walk says which links of the chain the arms see.
type walk int

const (
	wholeChain walk = iota // each test searches by itself
	outermost
	eachLink
	innermost
)

// A delivery is how an outcome leaves the function.
type delivery int

const (
	returned delivery = iota
	assigned
	effect
)

// A classifier describes a function that picks an outcome for an error.
type classifier struct {
	shape    shape
	walk     walk
	delivery delivery
	arms     []arm
}

// fallback is the outcome when no arm is selected.
const fallback = "other"

func (c classifier) tabular() bool { return c.shape == localTable || c.shape == globalTable }

func randomClassifier(d dice) classifier {
	c := classifier{
		shape:    pick(d, switchCases, elseIfs, earlyReturns, negations, storedBooleans, localTable, globalTable, typeSwitch),
		walk:     pick(d, wholeChain, wholeChain, wholeChain, wholeChain, wholeChain, outermost, eachLink, innermost),
		delivery: pick(d, returned, returned, assigned, effect),
	}
	if c.shape == typeSwitch {
		c.walk = pick(d, outermost, eachLink, innermost)
	}
	for size := 2 + d.IntN(4); len(c.arms) < size; {
		a := arm{condition: pick(d, conditions...), form: form(d.IntN(int(forms)))}
		repeated := slices.ContainsFunc(c.arms, func(b arm) bool { return b.name == a.name })
		if c.shape == typeSwitch && (repeated || a.typ == "" || a.narrowing != "") || repeated && !d.oneIn(6) {
			continue
		}
		c.arms = append(c.arms, c.withOutcome(d, a))
	}
	return c
}

// withOutcome gives an outcome to a, which is to be c's next arm.
func (c classifier) withOutcome(d dice, a arm) arm {
	if d.oneIn(5) {
		a.label = "failed" // shared with other arms
		return a
	}
	switch a.family {
	case broadOS:
		a.reading = pick(d, asLocal, asLocal, asLocal, neutral, neutral, asNetwork)
		a.quotes = !c.tabular() && c.shape != typeSwitch && a.form <= withAsType && d.oneIn(3)
	case anyNet, otherNet:
		a.reading = pick(d, asNetwork, asNetwork, neutral)
	case fileError:
		a.reading = pick(d, asLocal, asLocal, neutral)
	}
	words := map[reading][]string{
		neutral:   {"group", "bucket"},
		asLocal:   {"disk", "storage failed", "local I/O failed", "file"},
		asNetwork: {"network", "connection lost", "retry"},
	}
	a.label = fmt.Sprintf("%s %d", pick(d, words[a.reading]...), len(c.arms))
	return a
}

// variant returns c with only the arms that keep accepts. Their outcomes are
// their indices in c, so that a run shows which one was selected.
func (c classifier) variant(keep func(int, arm) bool) classifier {
	v := c
	v.arms = nil
	for i, a := range c.arms {
		if keep(i, a) {
			a.label, a.quotes = fmt.Sprint(i), false
			v.arms = append(v.arms, a)
		}
	}
	return v
}
