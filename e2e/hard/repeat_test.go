package hard_test

import (
	"bytes"
	"testing"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

// variedModule returns a module with a little of all the hard code.
func variedModule(t *testing.T) scratch.Module {
	t.Helper()
	m := scratch.New(t)
	m.Copy(t, "testdata/tangles")
	manyArms(t, m, "arms", 20)
	conditionsOnError(t, m, "onerror", 10)
	conditionsOnOptions(t, m, "onoptions", 10)
	conditionalWrappers(t, m, "wrappers", 10)
	deepCalls(t, m, "calls", 10)
	deepHelpers(t, m, "helpers", 10)
	manyFunctions(t, m, "functions", 10)
	manyPackages(t, m, "packages", 4)
	return m
}

// Each run has a directory of its own, or the build cache would replay the first.
func TestSameOutput(t *testing.T) {
	first := variedModule(t).Errclasslint(t, "./...")
	second := variedModule(t).Errclasslint(t, "./...")
	if len(first) == 0 {
		t.Fatal("there are no findings to compare")
	}
	if !bytes.Equal(first, second) {
		t.Errorf("two runs differ:\n%s\n\n%s", first, second)
	}
}

// Each run loads the packages anew, so that addresses and token.Pos values differ.
func TestSameFacts(t *testing.T) {
	m := variedModule(t)
	first := resultOf(t, analyse(t, analyzer.Analyzer, load(t, m.Dir)))
	if len(first.facts) == 0 {
		t.Fatal("there are no facts to compare")
	}
	for range 3 {
		first.mustEqual(t, resultOf(t, analyse(t, analyzer.Analyzer, load(t, m.Dir))))
	}
}
