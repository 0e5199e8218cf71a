package check

import (
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// netErrorTakesLocal judges a local failure whose errno passes for a net.Error:
//
//	case errors.As(err, &netErr): return "network"
func netErrorTakesLocal(m *Misrouting, arrives bool) {
	switch {
	case m.Err.Failure().Class.Origin != failure.Local, m.arm.reads() == readsLocal:
	case m.arm.usesMatch() && m.arm.reads() == readsNeither:
		// As in "return netErr.Timeout()", the arm asks before it answers.
	case m.robs() && (m.Rival.Test.Group()&(failure.File|failure.BroadOS) != 0 || m.other.reads() == readsLocal), arrives && m.picksOutcome():
		m.Rule, m.text = rule.NetMatchesLocal, "an errno is a net.Error too, so use classifier.IsNetwork or take file errors out first"
	}
}

// osArmTakesLocal judges a file error that arrives at a broad OS arm which is meant for the network.
func osArmTakesLocal(m *Misrouting, arrives bool) {
	if arrives && m.Err.Failure().Class.Origin == failure.Local && m.arm.reads() == readsNetwork {
		m.Rule, m.text = rule.NetMatchesLocal, "files have errnos too, so use classifier.IsNetwork or take file errors out first"
	}
}

// urlArmTakesParse judges the error of url.Parse at a *url.Error arm which is meant for the network.
func urlArmTakesParse(m *Misrouting, arrives bool) {
	if arrives && m.arm.reads() == readsNetwork {
		m.Rule, m.text = rule.NetMatchesLocal, `url.Parse makes a *url.Error too, so use classifier.IsNetwork or require Op != "parse"`
	}
}
