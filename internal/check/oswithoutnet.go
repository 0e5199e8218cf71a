package check

import (
	"slices"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// osWithoutNet judges a network failure that arrives at a broad OS arm which is meant for files:
//
//	if errors.As(err, &errno) { return "local I/O failed" }
func osWithoutNet(m *Misrouting) {
	if m.rivalIsNetwork() || m.arm.echoes() || !m.picksOutcome() {
		return
	}
	if reads := m.arm.reads(); reads == readsLocal || reads == readsNeither && m.namesPathError() {
		m.Rule, m.text = rule.OSWithoutNet, "add an arm for network errors before it"
	}
}

// namesPathError reports whether a test for *fs.PathError selects the same outcome.
func (m *Misrouting) namesPathError() bool {
	file := failure.Named("file/missing").Chain
	byPath := m.machine.Decide(m.Source, file, decide.Supposition{Groups: failure.Every &^ failure.File})
	byNone := m.machine.Decide(m.Source, file, decide.Supposition{Groups: failure.Every})
	return includes(byPath.Paths, m.taken[0]) && !includes(byNone.Paths, m.taken[0]) &&
		slices.ContainsFunc(byPath.Hits, func(hit decide.Hit) bool { return hit.Test.Subject() == failure.PathError })
}
