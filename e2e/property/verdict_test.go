package property_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// A claim is a fault that running a case has shown.
type claim struct {
	rule rule.Name
	// parts lists where the finding may stand.
	parts []string
	// optional is set where the rules let the analysis stay silent.
	optional bool
	evidence string
}

// A verdict is all that may be reported about a case.
type verdict struct {
	source string
	claims []claim
}

// compare requires a finding for each claim, and a claim for each finding.
// Verdicts are indexed by case, and lines hold the linted files.
func compare(t *testing.T, verdicts []verdict, findings []scratch.Finding, lines map[string][]string) {
	t.Helper()
	found := make([][]placed, len(verdicts))
	for _, f := range findings {
		var line string
		if f.Line <= len(lines[f.File]) {
			line = lines[f.File][f.Line-1]
		}
		if at, ok := placeOf(line); ok {
			found[at.id] = append(found[at.id], placed{f, at.part})
		} else {
			t.Errorf("a finding stands where no case has a test or a call: %s\n%s", f, line)
		}
	}

	const shown = 10
	failed := 0
	for id, v := range verdicts {
		if differences := v.differences(found[id]); len(differences) > 0 {
			if failed++; failed <= shown || testing.Verbose() {
				t.Errorf("case %d:\n%s\n%s", id, strings.Join(differences, "\n"), gofmt(t, v.source))
			} else {
				t.Errorf("case %d: %s", id, differences[0])
			}
		}
	}
	if failed > 0 {
		t.Errorf("%d of %d cases disagree with -seed=%d", failed, len(verdicts), *seed)
	}
}

// placed is a finding, and the part of its case at which it stands.
type placed struct {
	scratch.Finding
	part string
}

func (v verdict) differences(findings []placed) (differences []string) {
	answers := func(f placed, c claim) bool { return f.Rule == c.rule && slices.Contains(c.parts, f.part) }
	for _, c := range v.claims {
		// One call gets one finding, and all the rows of a table are tried by one call.
		if !c.optional && !slices.ContainsFunc(findings, func(f placed) bool { return answers(f, c) || f.part == tablePart }) {
			differences = append(differences, fmt.Sprintf("missed: %s at %s: %s", c.rule, c.parts[0], c.evidence))
		}
	}
	faults := len(v.claims)
	for _, f := range findings {
		if !slices.ContainsFunc(v.claims, func(c claim) bool { return answers(f, c) }) {
			differences = append(differences, fmt.Sprintf("false: at %s: %s", f.part, f.Message))
		} else if faults--; faults < 0 {
			differences = append(differences, fmt.Sprintf("repeated: at %s: %s", f.part, f.Message))
		}
	}
	return differences
}

// requireVariety fails if the generator has stopped making faults of some
// rule, or clean cases, since agreement would then prove little.
func requireVariety(t *testing.T, verdicts []verdict, rules ...rule.Name) {
	t.Helper()
	required := make(map[rule.Name]int)
	clean, optional := 0, 0
	for _, v := range verdicts {
		if len(v.claims) == 0 {
			clean++
		}
		for _, c := range v.claims {
			if c.optional {
				optional++
			} else {
				required[c.rule]++
			}
		}
	}
	t.Logf("%d cases: %d clean, %d optional findings, required %v", len(verdicts), clean, optional, required)
	if len(verdicts) < 400 {
		return // a short run may lack a rule by chance
	}
	for _, name := range rules {
		if required[name] == 0 {
			t.Errorf("no case has a fault of %s", name)
		}
	}
	if clean == 0 {
		t.Error("no case is clean")
	}
}
