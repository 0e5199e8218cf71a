package property_test

import (
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

func TestClassifiers(t *testing.T) {
	m, d := newModule(t, "classifiers"), newDice()
	classifiers := make([]classifier, *cases)
	for id := range classifiers {
		classifiers[id] = randomClassifier(d)
	}
	trials, lines := runClassifiers(t, m, classifiers)

	var verdicts []verdict
	for _, tr := range trials {
		verdicts = append(verdicts, tr.verdict())
	}
	requireVariety(t, verdicts, rule.OSBeforeNet, rule.NetMatchesLocal, rule.ShadowedArm)
	compare(t, verdicts, m.Lint(t, "./cases/...", "./match"), lines)
}
