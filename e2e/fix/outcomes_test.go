package fix_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

// A trial is one function of testdata/service meeting one real failure.
type trial struct{ Func, Failure, Origin string }

func outcomes(t *testing.T, m scratch.Module) map[trial]string {
	t.Helper()
	m.Go(t, "test", "-count=1", "-vet=off", "./run")
	var rows []struct {
		trial
		Outcome string
	}
	data, err := os.ReadFile(filepath.Join(m.Dir, "run", "outcomes.json"))
	if err == nil {
		err = json.Unmarshal(data, &rows)
	}
	if err != nil {
		t.Fatal(err)
	}
	all := map[trial]string{}
	for _, row := range rows {
		all[row.trial] = row.Outcome
	}
	return all
}

// misrouted says whether a safe fix must change the outcome.
func (c trial) misrouted(outcome string) bool {
	switch c.Func {
	case "ErrnoFirst", "PredicateFirst":
		return c.Origin == "network" && outcome == "disk"
	case "NetErrorFirst":
		return c.Origin == "local" && outcome == "network"
	case "Compared", "Flattened":
		return c.Failure == "refuse"
	case "Body":
		return c.Failure == "truncate"
	}
	return false
}

func TestSafeFixesMoveOnlyMisroutedFailures(t *testing.T) {
	m := scratch.New(t)
	m.Copy(t, "testdata/service")
	before := outcomes(t, m)
	fix(t, m)
	after := outcomes(t, m)

	moved := map[string]int{}
	for c, outcome := range before {
		changed := after[c] != outcome
		if changed != c.misrouted(outcome) {
			t.Errorf("%s on %s (%s): %q became %q", c.Func, c.Failure, c.Origin, outcome, after[c])
		}
		if changed {
			moved[c.Func]++
		}
	}
	if len(moved) != 6 {
		t.Errorf("failures moved in %v, want six functions", moved)
	}
	for c, want := range map[trial]string{
		{"ErrnoFirst", "http/refused", "network"}: "network",
		{"Flattened", "refuse", "network"}:        "down",
		{"Method", "refuse", "network"}:           "Get",
		{"Reply", "hang-up", "network"}:           "ended",
		{"Reply", "garble", "network"}:            "answered",
	} {
		if after[c] != want {
			t.Errorf("%s on %s gives %q, want %q", c.Func, c.Failure, after[c], want)
		}
	}

	var left []string
	for _, f := range m.Lint(t) {
		left = append(left, f.File+" "+string(f.Rule))
	}
	if want := []string{"status/status.go untyped-transport", "triage/triage.go os-before-net"}; !slices.Equal(left, want) {
		t.Errorf("the findings left are %q, want %q", left, want)
	}
}
