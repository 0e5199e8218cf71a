package fix

import (
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A guard is a question to package classifier, and the answer without which a test may not pass.
type guard struct {
	function string
	origin   string
	answer   bool
}

var (
	notNetwork  = guard{"IsNetwork", failure.Network, false}
	onlyNetwork = guard{"IsNetwork", failure.Network, true}
	notLocal    = guard{"IsLocal", failure.Local, false}
)

func (g guard) rejects(shown failure.Class) bool { return (shown.Origin == g.origin) != g.answer }

// A trial runs failures through a faulty function, to see what an edit would do to them.
type trial struct {
	*check.Misrouting
	machine *decide.Machine
}

// try does some work on the misrouting's function. It reports false if that is past the work limit.
func (f *fixer) try(m *check.Misrouting, work func(trial) bool) (ok bool) {
	if m == nil {
		return false // the test is another package's
	}
	machine := f.flows.Machine
	return machine.Budget(func() { ok = work(trial{m, machine}) }) == nil && ok
}

// outcome sums up what happens to err, leaving out the failure's own text.
func (t trial) outcome(err *failure.Link, suppose decide.Supposition) string {
	var paths []string
	for _, path := range t.machine.Decide(t.Source, err, suppose).Paths {
		var atoms []string
		for _, atom := range path.Atoms {
			if atom.Shown != "" {
				atoms = append(atoms, atom.Shown)
			}
		}
		slices.Sort(atoms)
		paths = append(paths, strings.Join(atoms, "\x00"))
	}
	slices.Sort(paths)
	return strings.Join(slices.Compact(paths), "\x01")
}

// changes reports whether the supposition changes what happens to err.
func (t trial) changes(err *failure.Link, suppose decide.Supposition) bool {
	return !slices.EqualFunc(t.machine.Decide(t.Source, err, decide.Supposition{}).Paths, t.machine.Decide(t.Source, err, suppose).Paths,
		func(a, b decide.Path) bool {
			return slices.EqualFunc(a.Atoms, b.Atoms, func(x, y decide.Atom) bool { return x.Key == y.Key })
		})
}

// tests lists every test that the function may make on the failure.
func (t trial) tests() []decide.Hit { return t.machine.Probe(t.Source).Hits }

// culprits returns the places to guard: the finding's test and, if they would
// take the witness in its stead, the others of its kind. It is nil if that does not free the witness.
func (t trial) culprits() []*ir.Instr {
	sites := []*ir.Instr{t.Hit.Site.Instr}
	freed := t.outcome(t.Err, decide.Supposition{Groups: t.Group})
	for range t.tests() {
		denied := decide.Supposition{Denied: sites}
		hits := t.machine.Decide(t.Source, t.Err, denied).Hits
		next := slices.IndexFunc(hits, func(hit decide.Hit) bool {
			return hit.Test.Group() == t.Group && !slices.Contains(sites, hit.Site.Instr)
		})
		if t.outcome(t.Err, denied) == freed && t.changes(t.Err, denied) {
			return sites
		}
		if next < 0 {
			break
		}
		sites = append(sites, hits[next].Site.Instr)
	}
	return nil
}

// A specimen is a failure to try, with what went wrong and what package classifier says of it.
type specimen struct {
	err         *failure.Link
	class, says failure.Class
}

// specimens lists the catalogue, bare and wrapped like the witness, and the errnos that the function singles out.
func (t trial) specimens() (all []specimen) {
	for _, f := range failure.All() {
		if f.Spare {
			continue
		}
		all = append(all, specimen{f.Chain, f.Class, f.Shows})
		if base := t.Err.Base(); base != t.Err {
			wrapped := specimen{t.Err.Replace(base, f.Chain), f.Class, f.Shows}
			if says, known := failure.Classify(wrapped.err); known {
				wrapped.says = says
			}
			all = append(all, wrapped)
		}
	}
	for _, hit := range t.tests() {
		if !failure.IsErrno(hit.Test.Subject()) || hit.Test.Target == nil {
			continue
		}
		like := failure.Named("file/missing")
		if hit.Test.Group()&failure.Net != 0 {
			like = failure.Named("dial/refused")
		}
		errno := like.Chain
		for errno.Next != nil {
			errno = errno.Next
		}
		all = append(all, specimen{like.Chain.Replace(errno, hit.Test.Target), like.Class, like.Class})
	}
	return all
}

// safe reports whether a guard, whose veto has the effect of the supposition, moves none but
// misrouted failures: those that are on the witness's side and share its outcome.
func (t trial) safe(g guard, vetoed decide.Supposition) bool {
	side, wrong := t.Err.Failure().Class.Origin, t.outcome(t.Err, decide.Supposition{})
	return !slices.ContainsFunc(t.specimens(), func(s specimen) bool {
		if !g.rejects(s.says) || !t.changes(s.err, vetoed) {
			return false
		}
		return s.class.Origin != side || side == failure.Other || t.outcome(s.err, decide.Supposition{}) != wrong
	})
}

// bestGuard returns the first guard that is safe or, if none is, the plainest.
func (t trial) bestGuard(vetoed decide.Supposition) (g guard, safe bool) {
	if t.Err.Failure().IsNetwork() {
		return notNetwork, t.safe(notNetwork, vetoed)
	}
	// An expired context is a net.Error but no network failure, so IsNetwork may take too much from the arm.
	if t.safe(onlyNetwork, vetoed) {
		return onlyNetwork, true
	}
	if t.Err.Failure().Class.Origin == failure.Local {
		return notLocal, t.safe(notLocal, vetoed)
	}
	return onlyNetwork, false
}
