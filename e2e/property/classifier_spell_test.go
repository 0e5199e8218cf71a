package property_test

import (
	"fmt"
	"strconv"
	"strings"
)

// tablePart is the line of a table's loop that applies every row's test.
const tablePart = "table"

func armPart(i int) string { return fmt.Sprint("arm", i) }

// A speller writes one classifier as Go.
type speller struct {
	classifier
	id   int
	name string
	// body is the function, and after holds the declarations that it needs.
	body, after code
}

// spell returns the declarations of c as an exported function.
func (c classifier) spell(id int, name string) string {
	s := &speller{classifier: c, id: id, name: name}
	switch c.delivery {
	case returned:
		s.body.line("func %s(err error) string {", name)
	case assigned:
		s.body.line("func %s(err error) (label string) {\nlabel = %q", name, fallback)
	case effect:
		s.body.line("func %s(err error) {", name)
	}

	switch c.walk {
	case eachLink:
		s.body.line("for ; err != nil; err = errors.Unwrap(err) {")
	case innermost:
		s.body.line("for errors.Unwrap(err) != nil {\nerr = errors.Unwrap(err)\n}")
	}
	if len(c.arms) > 0 {
		s.writeArms()
	}
	if c.walk == eachLink {
		s.body.line("}")
	}

	switch c.delivery {
	case returned:
		s.body.line("return %q", fallback)
	case assigned:
		s.body.line("return label")
	}
	s.body.line("}\n")
	return s.body.String() + s.after.String()
}

func (s *speller) writeArms() {
	switch s.shape {
	case switchCases:
		s.writeSwitch()
	case storedBooleans:
		s.writeStored()
	case elseIfs, earlyReturns:
		s.writeIfs()
	case negations:
		s.writeNegation(0)
	case localTable, globalTable:
		s.writeTable()
	case typeSwitch:
		s.writeTypeSwitch()
	}
}

func (s *speller) tag(i int) string { return place{s.id, armPart(i)}.tag() }

// A spelledTest is an expression, and the statement that must come before it, if any.
type spelledTest struct {
	declaration, assignment, expr string
}

func (s *speller) test(i int) spelledTest {
	a := s.arms[i]
	if s.walk != wholeChain {
		if a.sentinel != "" {
			return spelledTest{expr: "err == " + a.sentinel}
		}
		return a.commaOK(i, "err.(%s)")
	}
	switch {
	case a.form == withImportedPredicate:
		return spelledTest{expr: fmt.Sprintf("match.%s(err)", a.name)}
	case a.form == withPredicate:
		inner := a.search(i)
		s.after.line("func is%s_%d(err error) bool {", s.name, i)
		s.prepare(&s.after, i, inner)
		s.after.line("return %s %s\n}\n", inner.expr, s.tag(i))
		return spelledTest{expr: fmt.Sprintf("is%s_%d(err)", s.name, i)}
	case a.sentinel != "" || a.form == withAs:
		return a.search(i)
	case a.form == withAsType:
		return a.commaOK(i, "errors.AsType[%s](err)")
	case a.narrowing != "":
		return a.commaOK(i, "match.Find[%s](err)")
	case a.form == withGeneric:
		return spelledTest{expr: fmt.Sprintf("match.Has[%s](err)", a.typ)}
	default:
		return spelledTest{expr: fmt.Sprintf("match.Holds[%s](err)", a.typ)}
	}
}

// search spells the test with errors.Is or errors.As.
func (a arm) search(i int) spelledTest {
	if a.sentinel != "" {
		return spelledTest{expr: fmt.Sprintf("errors.Is(err, %s)", a.sentinel)}
	}
	return spelledTest{
		declaration: fmt.Sprintf("var v%d %s", i, a.typ),
		expr:        a.narrowed(i, fmt.Sprintf("errors.As(err, &v%d)", i)),
	}
}

// commaOK spells the test with an operation on the type that has two results.
func (a arm) commaOK(i int, operation string) spelledTest {
	value := "_"
	if a.quotes || a.narrowing != "" {
		value = fmt.Sprint("v", i)
	}
	return spelledTest{
		assignment: fmt.Sprintf("%s, ok%d := %s", value, i, fmt.Sprintf(operation, a.typ)),
		expr:       a.narrowed(i, fmt.Sprint("ok", i)),
	}
}

func (a arm) narrowed(i int, expr string) string {
	if a.narrowing == "" {
		return expr
	}
	return expr + " && " + fmt.Sprintf(a.narrowing, fmt.Sprint("v", i))
}

// prepare writes what must come before the test of arm i.
func (s *speller) prepare(c *code, i int, test spelledTest) {
	if statement := test.declaration + test.assignment; statement != "" {
		c.line("%s %s", statement, s.tag(i))
	}
}

// writeOutcome writes the statements that arm i selects.
func (s *speller) writeOutcome(i int) {
	value := strconv.Quote(s.arms[i].label)
	if s.arms[i].quotes {
		value += fmt.Sprintf(` + ": " + v%d.Error()`, i)
	}
	s.deliver(value)
}

func (s *speller) deliver(value string) {
	s.body.line(map[delivery]string{returned: "return %s", assigned: "label = %s", effect: "match.Note(%s)"}[s.delivery], value)
	if s.delivery != returned && (s.walk == eachLink || s.shape == earlyReturns || s.tabular()) {
		s.body.line("return")
	}
}

// writeCases writes the body of a switch. Neighbours with one outcome share a case.
func (s *speller) writeCases(exprs []string) {
	keyword := "case "
	for i, expr := range exprs {
		if i+1 < len(exprs) && s.arms[i].sameOutcome(s.arms[i+1]) {
			s.body.line("%s%s, %s", keyword, expr, s.tag(i))
			keyword = ""
			continue
		}
		s.body.line("%s%s: %s", keyword, expr, s.tag(i))
		s.writeOutcome(i)
		keyword = "case "
	}
	s.body.line("}")
}

func (s *speller) writeSwitch() {
	var exprs []string
	for i := range s.arms {
		test := s.test(i)
		s.prepare(&s.body, i, test)
		exprs = append(exprs, test.expr)
	}
	s.body.line("switch {")
	s.writeCases(exprs)
}

// writeStored makes the tests in the reverse of the order in which they count.
func (s *speller) writeStored() {
	exprs := make([]string, len(s.arms))
	for i := len(s.arms) - 1; i >= 0; i-- {
		test := s.test(i)
		s.prepare(&s.body, i, test)
		exprs[i] = fmt.Sprint("found", i)
		s.body.line("%s := %s %s", exprs[i], test.expr, s.tag(i))
	}
	s.body.line("switch {")
	s.writeCases(exprs)
}

func (s *speller) writeTypeSwitch() {
	var types []string
	for _, a := range s.arms {
		types = append(types, a.typ)
	}
	s.body.line("switch err.(type) {")
	s.writeCases(types)
}

func (s *speller) writeIfs() {
	var headers []string
	for i := range s.arms {
		test := s.test(i)
		s.prepare(&s.body, i, spelledTest{declaration: test.declaration})
		headers = append(headers, strings.TrimPrefix(test.assignment+"; "+test.expr, "; "))
	}
	for i, header := range headers {
		s.body.line("if %s { %s", header, s.tag(i))
		s.writeOutcome(i)
		if s.shape == elseIfs && i+1 < len(headers) {
			s.body.WriteString("} else ")
		} else {
			s.body.line("}")
		}
	}
}

// writeNegation puts the later arms before the outcome of arm i.
func (s *speller) writeNegation(i int) {
	test := s.test(i)
	s.prepare(&s.body, i, test)
	s.body.line("if !(%s) { %s", test.expr, s.tag(i))
	if i+1 < len(s.arms) {
		s.writeNegation(i + 1)
	}
	s.body.line("} else {")
	s.writeOutcome(i)
	s.body.line("}")
}

func (s *speller) writeTable() {
	var table code
	table.line("var rows%s = []struct {\ntakes func(error) bool\nlabel string\n}{", s.name)
	for i, a := range s.arms {
		test := s.test(i)
		if predicate, ok := strings.CutSuffix(test.expr, "(err)"); ok {
			table.line("{%s, %q}, %s", predicate, a.label, s.tag(i))
			continue
		}
		table.line("{func(err error) bool { %s", s.tag(i))
		s.prepare(&table, i, test)
		table.line("return %s %s\n}, %q},", test.expr, s.tag(i), a.label)
	}
	table.line("}\n")
	if s.shape == localTable {
		s.body.WriteString(table.String())
	} else {
		s.after.WriteString(table.String())
	}
	s.body.line("for _, row := range rows%s {\nif row.takes(err) { %s", s.name, place{s.id, tablePart}.tag())
	s.deliver("row.label")
	s.body.line("}\n}")
}

// writePredicates writes one predicate of package match for each condition.
func writePredicates(c *code) {
	written := make(map[string]bool)
	for _, condition := range conditions {
		if !written[condition.name] {
			written[condition.name] = true
			test := arm{condition: condition}.search(0)
			c.line("func %s(err error) bool {\n%s\nreturn %s\n}\n", condition.name, test.declaration, test.expr)
		}
	}
}
