package property_test

import (
	"fmt"
	"strings"
)

// The parts of a flow, other than its steps.
const (
	originPart = "origin"
	probePart  = "probe"
	// callPart hands the error to a probe in another package.
	callPart = "call"
)

func stepPart(i int) string { return fmt.Sprint("step", i) }

func layerFile(layer int) string { return fmt.Sprintf("cases/layer%d/flows.go", layer) }

// layerTypes are declared in each layer.
const layerTypes = `
type stepError struct{ cause error }

func (e *stepError) Error() string { return "step: " + e.cause.Error() }
func (e *stepError) Unwrap() error { return e.cause }

type sealedError struct{ cause error }

func (e *sealedError) Error() string { return "step failed" }

type attempt struct{ err error }
`

// outside stands for the layer of the package that runs the flows.
const outside = -1

// qualify returns how code in one layer refers to a name in another.
func qualify(name string, layer, from int) string {
	if layer == from {
		return name
	}
	return fmt.Sprintf("layer%d.%s", layer, name)
}

func (f flow) stepName(id, i, from int) string {
	name := fmt.Sprintf("step%d_%d", id, i)
	if f.steps[i].exported {
		name = "S" + name[1:]
	}
	return qualify(name, f.steps[i].layer, from)
}

func (f flow) entryName(id, from int) string { return qualify(fmt.Sprint("Handle", id), f.layer, from) }

// spell adds the functions of f to their layers, and returns them all.
func (f flow) spell(id int, files program) string {
	var all code
	add := func(layer int, source string) {
		files.file(layerFile(layer)).WriteString(source)
		all.line("// In layer%d:\n%s", layer, source)
	}
	for i, s := range f.steps {
		add(s.layer, f.spellStep(id, i))
	}

	test := f.spellProbe(id)
	if f.seat != inCaller {
		name, layer := fmt.Sprint("describe", id), f.layer
		if f.seat == inImport {
			name, layer = fmt.Sprint("Describe", id), 0
		}
		add(layer, fmt.Sprintf("func %s(err error) string {\n%s}\n\n", name, test))
		test = fmt.Sprintf("return %s(err)\n", qualify(name, layer, f.layer))
		if f.seat == inImport {
			test = strings.Replace(test, "\n", place{id, callPart}.tag()+"\n", 1)
		}
	}

	var entry code
	entry.line("func %s(s *kit.Scene) string {", f.entryName(id, f.layer))
	if f.direct {
		entry.line("%s", f.origin.spell(":="))
	} else {
		entry.line("err := %s(s)", f.stepName(id, len(f.steps)-1, f.layer))
	}
	entry.line("if err == nil {\nreturn \"done\"\n}")
	if f.finish != unchanged {
		entry.line("err = %s", f.finish.expr)
	}
	if f.guarded {
		entry.line("if classifier.IsNetwork(err) {\nreturn %q\n}", networkOutcome)
	}
	entry.line("%s}\n", test)
	add(f.layer, entry.String())
	return all.String()
}

// spell returns a statement that declares or assigns err.
func (o origin) spell(operator string) string {
	return fmt.Sprintf("%serr %s %s", strings.Repeat("_, ", o.results-1), operator, o.call)
}

func (f flow) spellProbe(id int) string {
	var c code
	if f.probe.declaration != "" {
		c.line("%s", f.probe.declaration)
	}
	c.line("if %s { %s\nreturn %q\n}\nreturn %q", f.probe.header, place{id, probePart}.tag(), f.probe.outcome, fallback)
	return c.String()
}

func (f flow) spellStep(id, i int) string {
	var c code
	s, tag := f.steps[i], place{id, stepPart(i)}.tag()
	// call declares or assigns err.
	call := func(operator string) string {
		if i > 0 {
			return fmt.Sprintf("err %s %s(s)", operator, f.stepName(id, i-1, s.layer))
		}
		return f.origin.spell(operator) + place{id, originPart}.tag()
	}

	wrapped := s.expr
	switch s.route {
	case viaHelper:
		c.line("func wrap%d_%d(err error) error {\nreturn %s %s\n}\n", id, i, s.expr, tag)
		wrapped = fmt.Sprintf("wrap%d_%d(err)", id, i)
	case viaImport:
		wrapped = s.imported
	case viaDefer:
		if s.wrapper == unchanged {
			wrapped = s.imported // rather than err = err
		}
		c.line("func %s(s *kit.Scene) (err error) {", f.stepName(id, i, s.layer))
		c.line("defer func() {\nif err != nil {\nerr = %s %s\n}\n}()\n%s\nreturn err\n}\n", wrapped, tag, call("="))
		return c.String()
	}

	c.line("func %s(s *kit.Scene) error {", f.stepName(id, i, s.layer))
	switch s.route {
	case viaClosure:
		c.line("try := func() error {\n%s\nreturn err\n}\nerr := try()", call(":="))
	case viaChannel:
		c.line("errs := make(chan error, 1)\ngo func() {\n%s\nerrs <- err\n}()\nerr := <-errs", call(":="))
	case viaField:
		c.line("last := new(attempt)\nfunc() {\n%s\nlast.err = err\n}()\nerr := last.err", call(":="))
	default:
		c.line("%s", call(":="))
	}
	c.line("if err != nil {\nreturn %s %s\n}\nreturn nil\n}\n", wrapped, tag)
	return c.String()
}
