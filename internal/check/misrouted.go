package check

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// A Misrouting is a failure that an arm takes because of one group of tests.
// The three rules on the order of arms are judgements on it.
type Misrouting struct {
	Source *decide.Source
	Err    *failure.Link
	// Group is the kind of test that takes the failure, and Hit the one that does.
	Group failure.Group
	Hit   decide.Hit
	// Rival is the later test that would have taken it otherwise, if there is one.
	Rival *decide.Hit

	// Rule and text are the judgement.
	Rule rule.Name
	text string

	machine    *decide.Machine
	taken      []decide.Path
	arm, other arm
}

// Judge runs a failure from a source, and returns how it is misrouted, or nil.
// arrives says whether it is known to get there, which some of the rules need.
func Judge(machine *decide.Machine, source *decide.Source, err *failure.Link, arrives bool) *Misrouting {
	type judgement struct {
		group failure.Group
		judge func(*Misrouting, bool)
	}
	judgements := []judgement{{failure.AnyNet, netErrorTakesLocal}, {failure.BroadOS, osArmTakesLocal}, {failure.AnyURL, urlArmTakesParse}}
	if f := err.Failure(); f.IsNetwork() {
		judgements = []judgement{{failure.BroadOS, osArmTakesNetwork}}
	} else if !f.IsLocal() {
		return nil
	}
	groups := groupsOf(machine.Probe(source).Hits)
	for _, j := range judgements {
		if groups&j.group == 0 {
			continue
		}
		if m := contest(machine, source, err, j.group); m != nil {
			if j.judge(m, arrives); m.Rule != "" {
				return m
			}
		}
	}
	return nil
}

func osArmTakesNetwork(m *Misrouting, arrives bool) {
	if osBeforeNet(m); m.Rule == "" && arrives {
		osWithoutNet(m)
	}
}

func groupsOf(hits []decide.Hit) (groups failure.Group) {
	for _, hit := range hits {
		groups |= hit.Test.Group()
	}
	return groups
}

// contest finds out whether tests of the group decide the failure's outcome, by
// running it again with some tests made to fail. It returns nil if they do not.
func contest(machine *decide.Machine, source *decide.Source, err *failure.Link, group failure.Group) *Misrouting {
	suppose := func(failing failure.Group) *decide.Trail {
		return machine.Decide(source, err, decide.Supposition{Groups: failing})
	}
	real := suppose(0)
	hits := slices.DeleteFunc(real.Hits, func(hit decide.Hit) bool { return hit.Test.Group() != group })
	if len(hits) == 0 {
		return nil
	}
	without := suppose(group)
	taken := slices.DeleteFunc(real.Paths, func(p decide.Path) bool { return !p.Sure || includes(without.Paths, p) })
	if len(taken) == 0 {
		return nil
	}
	// An arm that needs another test as well is narrow, or lies within the other's arm.
	alone := suppose(failure.Every &^ group)
	if taken = slices.DeleteFunc(taken, func(p decide.Path) bool { return !includes(alone.Paths, p) }); len(taken) == 0 {
		return nil
	}

	m := &Misrouting{
		Source: source, Err: err, Group: group, Hit: hits[len(hits)-1],
		machine: machine, taken: taken, arm: armOf(taken, without.Paths),
	}
	// Earlier hits were mostly narrowed away, but stored booleans can be in any order.
	for _, hit := range slices.Backward(hits[max(0, len(hits)-4):]) {
		if len(hits) > 1 && !includes(machine.Decide(source, err, decide.Supposition{Groups: group, Site: hit.Site.Instr}).Paths, taken[0]) {
			m.Hit = hit
			break
		}
	}
	neither := suppose(failure.Every)
	if robbed := slices.DeleteFunc(without.Paths, func(p decide.Path) bool { return includes(neither.Paths, p) }); len(robbed) > 0 {
		m.other = armOf(robbed, neither.Paths)
		for _, hit := range without.Hits {
			if hit.Test.Group() != failure.Plumbing {
				m.Rival = &hit
			}
		}
	}
	return m
}

// includes reports whether one of the paths has the same outcome as path, however it got there.
func includes(paths []decide.Path, path decide.Path) bool {
	covers := func(a, b decide.Path) bool {
		return !slices.ContainsFunc(b.Atoms, func(atom decide.Atom) bool { return !atom.Echo && !a.Has(atom) })
	}
	return slices.ContainsFunc(paths, func(other decide.Path) bool { return covers(other, path) && covers(path, other) })
}

// robs reports whether a later arm of this function would have taken the failure. Within
// one call the rival is the callee's business, unless the call picks its tests from a table.
func (m *Misrouting) robs() bool {
	return m.Rival != nil && (m.Rival.Site != m.Hit.Site || m.Rival.Inner.Func != m.Hit.Inner.Func || m.Rival.Inner == m.Hit.Inner ||
		m.Hit.Site.Instr.Args[0].Kind != ir.Function || m.Hit.Picker != nil && m.Hit.Picker.Local)
}

// picksOutcome reports whether the function does more than answer yes or no for its caller.
func (m *Misrouting) picksOutcome() bool {
	return !m.Hit.Site.Func.Predicate || m.arm.reads() != readsNeither
}

// Usual lists the failures that any classifier must expect.
func Usual() (errs []*failure.Link) {
	for _, name := range []string{
		"dial/refused", "http/dial/refused", "conn/read-reset", "http/conn/read-reset", "conn/write-broken",
		"dial/unreachable", "listen/in-use",
		"file/missing", "link/missing", "file/exists", "file/disk-full", "file/not-executable", "getwd/removed",
	} {
		errs = append(errs, failure.Named(name).Chain)
	}
	return errs
}

// A suspect is a misrouting, with the arrival that it rests on if it needs one.
type suspect struct {
	*Misrouting
	arrival *flow.Arrival
}

// misrouted runs os-before-net, os-without-net and net-matches-local.
func (c *checker) misrouted() {
	suspects := slices.Concat(c.judgeArrivals(), c.judgeUsual())

	// A finding stands in the function that picks the outcome, and not again in its callers.
	faulty := map[*ir.Func]bool{}
	for _, s := range suspects {
		faulty[s.Hit.Site.Func] = true
	}
	for _, s := range suspects {
		site := s.Hit.Site
		if s.Hit.Picker != nil && faulty[s.Hit.Picker] || s.Hit.Inner.Func != site.Func && faulty[s.Hit.Inner.Func] {
			continue
		}
		finding := Finding{Rule: s.Rule, Misrouted: s.Misrouting}
		if s.arrival != nil {
			finding.Related = c.trace(s.arrival.Way)
		}
		var test string
		if site.Func.Local {
			test = c.syntax.quote(site.Instr.Pos, s.Hit.Test)
		} else if s.robs() {
			continue // that needs no caller, so the other package has the finding
		} else {
			test = "the test for " + failure.Short(s.Hit.Test.Subject()) + " in " + failure.Short(site.Func.Outer)
			site, finding.Misrouted = s.arrival.Call, nil
		}
		if s.robs() {
			finding.Related = append(finding.Related, c.syntax.related(analysis.RelatedInformation{
				Pos: s.Rival.Site.Instr.Pos, Message: "this test would have taken it, and given " + s.other.String(),
			}))
		}
		finding.Text = witness(s.Err) + " matches " + test + " and gets " + s.arm.String() + "; " + s.text
		c.report(site.Instr.Pos, s.Hit.Test, finding)
	}
}

// judgeArrivals judges the failures that provably reach a function.
func (c *checker) judgeArrivals() (suspects []suspect) {
	surveys := map[*ir.Func]*decide.Survey{}
	for _, arrival := range c.Arrivals {
		owner := c.FuncOf(arrival.Func)
		if !arrival.Func.Local {
			owner = c.FuncOf(arrival.Call.Func)
		}
		if owner == nil || owner.Survey == nil {
			continue
		}
		c.Within(owner, func() {
			source := arrival.Source
			if source == nil {
				if arrival.Func.Local {
					surveys[arrival.Func] = owner.Survey
				} else if surveys[arrival.Func] == nil {
					surveys[arrival.Func] = c.Machine.Survey(arrival.Func)
				}
				sources := surveys[arrival.Func].Sources
				i := slices.IndexFunc(sources, func(s *decide.Source) bool { return s.Instr == arrival.Entry })
				if i < 0 {
					return
				}
				source = sources[i]
			}
			if m := Judge(c.Machine, source, arrival.Err, true); m != nil {
				suspects = append(suspects, suspect{m, arrival})
			}
		})
	}
	return suspects
}

// judgeUsual judges the usual failures wherever they could appear.
func (c *checker) judgeUsual() (suspects []suspect) {
	complete := c.Complete()
	for _, f := range c.Funcs {
		c.Within(f, func() {
			for i, source := range f.Survey.Sources {
				open := f.Open(i) || !complete
				if source.Instr.Narrow || !open && source.Instr.Op != ir.Param {
					continue
				}
				hits := c.Machine.Probe(source).Hits
				if groupsOf(hits)&(failure.BroadOS|failure.AnyNet) == 0 {
					continue
				}
				for _, err := range slices.Concat(Usual(), tested(hits)) {
					// Where all callers are in sight, the local failures that matter are those that arrive.
					if !open && !err.Failure().IsNetwork() {
						continue
					}
					if m := Judge(c.Machine, source, err, false); m != nil {
						suspects = append(suspects, suspect{Misrouting: m})
					}
				}
			}
		})
	}
	return suspects
}

// maxTested caps the failures that are made up to fit a function's own tests.
const maxTested = 8

// tested returns the failures that the function's narrow arms are there for:
// a file or socket with that errno, or a refused connection inside that wrapper.
func tested(hits []decide.Hit) (errs []*failure.Link) {
	for _, hit := range hits {
		switch t := hit.Test.Type; {
		case len(errs) == maxTested:
		case t != nil && t.Wrapper && t.Has(failure.MethodUnwrap) && read(failure.Short(t.Name)) == readsNetwork:
			errs = append(errs, (&failure.Link{Type: t}).Over(failure.Named("dial/refused").Chain))
		case t == nil && failure.IsErrno(hit.Test.Subject()):
			if err := failure.WithErrno(hit.Test.Target); err != nil {
				errs = append(errs, err)
			}
		}
	}
	return errs
}
