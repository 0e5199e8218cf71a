package property_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// A specimen is an error that the classifiers were run on.
type specimen struct {
	// Name is that of the catalogue's entry. It is empty for a made-up chain.
	Name  string
	Chain string
	// Witness is "network" or "local" if findings may rest on this error.
	Witness string
}

// A trial is what one classifier and its variants did with each specimen.
type trial struct {
	classifier
	source    string
	specimens []specimen
	// outcomes are keyed by the name of the variant.
	outcomes map[string][]string
}

// The variants that are not about one arm.
const (
	original   = "original"
	numbered   = "numbered"
	withoutOS  = "without-os"
	withoutNet = "without-net"
)

// none is the index of the arm that is selected when none is.
const none = -1

func alone(i int) string   { return fmt.Sprint("alone-", i) }
func widened(i int) string { return fmt.Sprint("widened-", i) }

// variants calls add for each function that the oracle runs beside c.
func (c classifier) variants(add func(name string, v classifier)) {
	all := func(int, arm) bool { return true }
	add(numbered, c.variant(all))
	add(withoutOS, c.variant(func(_ int, a arm) bool { return a.family != broadOS }))
	add(withoutNet, c.variant(func(_ int, a arm) bool { return a.family != anyNet }))
	for i, a := range c.arms {
		add(alone(i), c.variant(func(j int, _ arm) bool { return j == i }))
		if a.narrowing != "" {
			wide := c.variant(all)
			wide.arms[i].narrowing, wide.arms[i].form = "", withAs
			add(widened(i), wide)
		}
	}
}

func classifierName(id int) string { return fmt.Sprint("Classify", id) }

// runClassifiers adds the classifiers to m, as package cases/arms, and runs
// them. It returns the trials and the lines of the generated files.
func runClassifiers(t *testing.T, m scratch.Module, classifiers []classifier) ([]trial, map[string][]string) {
	t.Helper()
	files := make(program)
	writePredicates(files.file("match/predicates.go"))
	list := files.file("run/list_test.go")
	list.line("var subjects = []map[string]any{")
	trials := make([]trial, len(classifiers))
	for id, c := range classifiers {
		trials[id] = trial{classifier: c, source: c.spell(id, classifierName(id))}
		files.file("cases/arms/arms.go").WriteString(trials[id].source)
		list.line("{\n%q: arms.%s,", original, classifierName(id))
		c.variants(func(name string, v classifier) {
			function := classifierName(id) + "_" + strings.ReplaceAll(name, "-", "_")
			files.file("variants/variants.go").WriteString(v.spell(id, function))
			list.line("%q: variants.%s,", name, function)
		})
		list.line("},")
	}
	list.line("}")
	lines := files.write(t, m)

	record := execute[struct {
		Specimens []specimen
		Outcomes  []map[string]string
	}](t, m)
	for id := range trials {
		tr := &trials[id]
		tr.specimens, tr.outcomes = record.Specimens, make(map[string][]string)
		for name, outcomes := range record.Outcomes[id] {
			tr.outcomes[name] = strings.Split(outcomes, "\n")
		}
		tr.checkNumbering(t)
	}
	return trials, lines
}

// checkNumbering makes sure that the variants speak for the linted function.
func (tr trial) checkNumbering(t *testing.T) {
	t.Helper()
	for s, got := range tr.outcomes[original] {
		want := fallback
		if i := tr.selected(numbered, s); i != none {
			want = tr.arms[i].label
		}
		if !strings.HasPrefix(got, want) {
			t.Fatalf("%s gets %q, but %q from the numbered variant of\n%s", tr.specimens[s].Chain, got, want, tr.source)
		}
	}
}

// selected returns the index of the arm that specimen s selected in a variant.
func (tr trial) selected(variant string, s int) int {
	if outcome := tr.outcomes[variant][s]; outcome != fallback {
		i, _ := strconv.Atoi(outcome)
		return i
	}
	return none
}

// misrouted returns the order rule that specimen s is a witness for, or "".
func (tr trial) misrouted(s int) rule.Name {
	i := tr.selected(numbered, s)
	if i == none {
		return ""
	}
	taker := tr.arms[i]
	robs := func(variant string, families ...family) bool {
		j := tr.selected(variant, s)
		return j != none && slices.Contains(families, tr.arms[j].family) && !taker.sameOutcome(tr.arms[j])
	}
	switch witness := tr.specimens[s].Witness; {
	case witness == "network" && taker.family == broadOS && !taker.echoes() && taker.reading != asNetwork && robs(withoutOS, anyNet, otherNet):
		return rule.OSBeforeNet
	case witness == "local" && taker.family == anyNet && robs(withoutNet, fileError, broadOS):
		return rule.NetMatchesLocal
	}
	return ""
}

func (tr trial) verdict() verdict {
	v := verdict{source: tr.source}
	for i := range tr.arms {
		if c, ok := tr.fault(i); ok {
			c.parts = []string{armPart(i), tablePart}
			v.claims = append(v.claims, c)
		}
	}
	return v
}

// fault returns what is wrong with arm i.
func (tr trial) fault(i int) (claim, bool) {
	for s, specimen := range tr.specimens {
		if name := tr.misrouted(s); name != "" && tr.selected(numbered, s) == i {
			return claim{rule: name, evidence: specimen.Chain + " selects it"}, true
		}
	}
	if tr.selectable(numbered, i) {
		return claim{}, false
	}

	var same, different bool
	evidence := "no error selects it after"
	for j, earlier := range tr.arms[:i] {
		if tr.covers(j, i) {
			evidence += " " + armPart(j)
			same = same || earlier.sameOutcome(tr.arms[i])
			different = different || !earlier.sameOutcome(tr.arms[i])
		}
	}
	// The rule does not say which of two covering arms has the outcome that
	// counts, nor whether it speaks of a narrowed arm whose first test can pass.
	unsettled := same || tr.arms[i].narrowing != "" && tr.selectable(widened(i), i)
	return claim{rule: rule.ShadowedArm, optional: unsettled, evidence: evidence}, different
}

func (tr trial) selectable(variant string, i int) bool {
	return slices.Contains(tr.outcomes[variant], strconv.Itoa(i))
}

// covers reports whether arm j takes every specimen that arm i would.
func (tr trial) covers(j, i int) bool {
	wide, narrow := alone(j), alone(i)
	for s := range tr.specimens {
		if tr.selected(narrow, s) == i && tr.selected(wide, s) != j {
			return false
		}
	}
	return true
}
