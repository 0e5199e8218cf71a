package property_test

import (
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

func TestFlows(t *testing.T) {
	m, d := newModule(t, "flows"), newDice()
	files := make(program)
	for layer := range lastLayer + 1 {
		files.file(layerFile(layer)).WriteString(layerTypes)
	}
	list := files.file("run/list_test.go")
	list.line("var subjects = []subject{")
	flows, verdicts := make([]flow, *cases), make([]verdict, *cases)
	for id := range flows {
		f := randomFlow(d)
		flows[id], verdicts[id].source = f, f.spell(id, files)
		list.line("{%s, %s, %s},", f.stepName(id, f.boundary(), outside), f.stepName(id, len(f.steps)-1, outside), f.entryName(id, outside))
	}
	list.line("}")
	lines := files.write(t, m)

	for id, run := range execute[[]flowRun](t, m) {
		verdicts[id].claims = flows[id].claims(run)
	}
	requireVariety(t, verdicts, rule.NeverMatches, rule.OSWithoutNet, rule.LostCause, rule.UntypedTransport)
	compare(t, verdicts, m.Lint(t, "./cases/...", "./kit"), lines)
}

// A sighting describes an error that a step really returned.
type sighting struct {
	Chain string
	// Network is set if it holds a network failure, Local if a file's, and
	// Typed if it holds a typed wrapper.
	Network, Local, Typed bool
}

// A flowRun is what happened when a flow was run.
type flowRun struct {
	// Boundary left the first exported step, and Arrived the last.
	Boundary, Arrived sighting
	Outcome           string
}

func (f flow) claims(run flowRun) []claim {
	var claims []claim
	for _, judge := range []func(flowRun) (claim, bool){f.probeFault, f.lostCause, f.untypedTransport} {
		if c, ok := judge(run); ok {
			claims = append(claims, c)
		}
	}
	return claims
}

// openBy reports whether a channel or field lies on the way through step i.
func (f flow) openBy(i int) bool { return f.first(func(s step) bool { return s.route.open() }) <= i }

func (f flow) probeFault(run flowRun) (claim, bool) {
	c := claim{parts: []string{probePart}, optional: f.openBy(len(f.steps) - 1), evidence: run.Arrived.Chain + " gets " + run.Outcome}
	if f.seat == inImport {
		c.parts = []string{callPart}
	}
	switch {
	case run.Outcome != f.probe.outcome:
		c.rule = rule.NeverMatches
		// An exported function has other callers, and a rare local failure may get past a guard.
		c.optional = c.optional || f.seat == inImport || f.guarded
	case run.Outcome == localOutcome && run.Arrived.Network:
		c.rule = rule.OSWithoutNet
	case run.Outcome == networkOutcome && run.Arrived.Local:
		c.rule = rule.NetMatchesLocal
	}
	return c, c.rule != ""
}

func (f flow) lostCause(run flowRun) (claim, bool) {
	dropped := f.first(func(s step) bool { return s.drops })
	return claim{
		rule: rule.LostCause, parts: []string{stepPart(dropped)},
		optional: f.openBy(dropped), evidence: "only " + run.Arrived.Chain + " arrives",
	}, f.origin.network && !run.Arrived.Network
}

func (f flow) untypedTransport(run flowRun) (claim, bool) {
	c := claim{rule: rule.UntypedTransport, parts: []string{originPart}, evidence: run.Boundary.Chain + " leaves the package"}
	if run.Boundary.Network {
		c.optional = f.openBy(f.boundary())
		return c, f.origin.transport && !run.Boundary.Typed
	}
	// A function that returns the bare error to a caller that drops it fits the
	// rule, but the one defect has its finding already.
	c.optional = true
	dropped := f.first(func(s step) bool { return s.drops })
	returnedBare := dropped > 0 || f.steps[0].route == viaClosure
	return c, f.origin.transport && returnedBare && dropped < f.first(func(s step) bool { return s.typed })
}
