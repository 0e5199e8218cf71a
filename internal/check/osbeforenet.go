package check

import (
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// osBeforeNet judges a network failure that a broad OS arm takes from a later network arm:
//
//	case errors.As(err, &errno): return "disk"
//	case errors.As(err, &opErr): return "network"
func osBeforeNet(m *Misrouting) {
	if m.robs() && m.rivalIsNetwork() && !m.arm.echoes() && m.arm.reads() != readsNetwork {
		m.Rule, m.text = rule.OSBeforeNet, "test for network errors first"
	}
}

// rivalIsNetwork reports whether the arm that would have taken the failure is meant for network failures.
func (m *Misrouting) rivalIsNetwork() bool {
	if m.Rival == nil {
		return false
	}
	test := m.Rival.Test
	return test.Group()&failure.Net != 0 || max(m.other.reads(), read(failure.Short(test.Subject()))) == readsNetwork
}
