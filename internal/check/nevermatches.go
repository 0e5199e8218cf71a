package check

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// neverMatches reports the tests that no error arriving there can pass.
func (c *checker) neverMatches() {
	c.impossibleTargets()
	if !c.Complete() {
		return // an unfinished caller may pass anything
	}
	neighbours := map[decide.Site][]*flow.TestRecord{}
	for _, record := range c.Tests {
		if record.Passed {
			neighbours[scope(record)] = append(neighbours[scope(record)], record)
		}
	}
	fixed := map[*ir.Func]map[*ir.Instr]bool{}
	for _, record := range c.Tests {
		if record.Passed || len(record.Failing) == 0 || !c.Sealed(record) {
			continue
		}
		if record.Func.Local && fixed[record.Func] == nil {
			fixed[record.Func] = c.fixedTests(record.Func)
		}
		if !record.Func.Local || fixed[record.Func][record.Instr] {
			c.neverPassed(record, neighbours[scope(record)])
		}
	}
}

// scope is the function that holds a test or, for another package's, the call that leads to it.
func scope(record *flow.TestRecord) decide.Site {
	if record.Func.Local {
		return decide.Site{Func: record.Func}
	}
	return record.Local
}

// fixedTests finds the tests whose targets the function itself names. One that a caller supplies is no fault of the function.
func (c *checker) fixedTests(body *ir.Func) map[*ir.Instr]bool {
	fixed := map[*ir.Instr]bool{}
	if f := c.FuncOf(body); f != nil && f.Survey != nil {
		c.Within(f, func() {
			for _, source := range f.Survey.Sources {
				for _, hit := range c.Machine.Probe(source).Hits {
					if hit.Inner.Func == body && (hit.Test.Subject() != "" || hit.Test.Form == failure.OSIs) {
						fixed[hit.Inner.Instr] = true
					}
				}
			}
		})
	}
	return fixed
}

// neverPassed words the finding for a test that nothing passes, unless it is a harmless precaution.
// neighbours are the tests around it that something does pass.
func (c *checker) neverPassed(record *flow.TestRecord, neighbours []*flow.TestRecord) {
	test, pos := record.Test, record.Local.Instr.Pos
	var caught, caughtAlike failure.Set
	alike := false
	for _, n := range neighbours {
		if n.Test.Subject() == test.Subject() && (test.Subject() != "" || n.Test.Form == test.Form) {
			return // the function looks for the same thing at another depth too
		}
		caught = failure.Union(caught, n.Passing)
		if !record.Func.Local || c.syntax.alternatives(n.Instr.Pos, n.Test) == c.syntax.alternatives(pos, test) {
			caughtAlike, alike = failure.Union(caughtAlike, n.Passing), true
		}
	}
	spelled := c.syntax.quote(pos, test)
	if !record.Func.Local {
		spelled = "the test for " + subjectName(test) + " in " + failure.Short(record.Func.Outer)
	}

	seen := firstSighting(record, caughtAlike, func(err *failure.Link) bool { return holdsDeeper(test, err) })
	if seen == nil && test.Form == failure.Swapped {
		seen = firstSighting(record, failure.Set{}, isListed)
	}
	if seen == nil && c.reportTakenEarlier(record, neighbours) {
		return
	}
	if seen != nil {
		if returnsErrors := !record.Func.Predicate && !record.Func.Local; !isCondition(test) && !isEnd(test) || returnsErrors && record.Local.Instr.Errors != nil {
			return
		}
		finding := Finding{Rule: rule.NeverMatches, Related: c.trace(seen.Way)}
		finding.Text = fmt.Sprintf("%s never matches: %s; %s", spelled, arrives(seen.Err), remedy(test, seen.Err))
		if record.Func.Local && seen.Err.Lost() == nil {
			finding.Never = record
		}
		c.report(pos, test, finding)
		return
	}

	if !record.Func.Local && !record.Func.Predicate || alike || !isCondition(test) || test.Type != nil && test.Type.Interface && test.Subject() != failure.NetError {
		return
	}
	seen = firstSighting(record, caught, func(err *failure.Link) bool { return means(test, err.Base().Of) })
	if seen == nil && len(neighbours) == 0 && record.Func.Local {
		seen = firstSighting(record, caught, isListed)
	}
	if seen != nil {
		c.report(pos, test, Finding{Rule: rule.NeverMatches, Related: c.trace(seen.Way), Text: fmt.Sprintf(
			"%s never matches: %s, and no error that gets here holds %s; test for what does arrive", spelled, arrives(seen.Err), subjectName(test))})
	}
}

// reportTakenEarlier reports a test for a network condition whose failures all go to another arm first:
//
//	case errors.As(err, &opErr): return "network"
//	case errors.As(err, &dnsErr): return "dns" // a dial's *net.DNSError lies inside a *net.OpError
func (c *checker) reportTakenEarlier(record *flow.TestRecord, neighbours []*flow.TestRecord) bool {
	test, pos := record.Test, record.Instr.Pos
	if !record.Func.Local || record.Func.Predicate || test.Group() != failure.OtherNet || !isCondition(test) {
		return false
	}
	own := c.syntax.branch(pos, test)
	for _, n := range neighbours {
		if theirs := c.syntax.branch(n.Instr.Pos, n.Test); own == "" || theirs == "" || own == theirs || n.Instr.Pos > pos {
			continue
		}
		for f := range n.Passing.All() {
			if !f.IsNetwork() || !holdsDeeper(test, f.Chain) {
				continue
			}
			earlier := analysis.RelatedInformation{Pos: n.Instr.Pos, Message: "this test takes it"}
			c.report(pos, test, Finding{
				Rule: rule.NeverMatches, Related: append(c.trace(record.Failing[0].Way), c.syntax.related(earlier)),
				Text: fmt.Sprintf("%s never matches: %s, which %s takes first; test for it before that, with errors.As or errors.Is",
					c.syntax.quote(pos, test), arrives(f.Chain), c.syntax.quote(n.Instr.Pos, n.Test)),
			})
			return true
		}
	}
	return false
}

func isListed(err *failure.Link) bool {
	return !err.Base().Of.Spare || err.Base().Type.Name == failure.Errno
}

// firstSighting returns the best error that fails the test, satisfies fits and is not among except.
func firstSighting(record *flow.TestRecord, except failure.Set, fits func(*failure.Link) bool) (best *flow.Sighting) {
	for i, seen := range record.Failing {
		f := seen.Err.Base().Of
		if !failure.SetOf(f).Minus(except).Empty() && (best == nil || best.Err.Base().Of.Spare && !f.Spare) && fits(seen.Err) {
			best = &record.Failing[i]
		}
	}
	return best
}

func arrives(err *failure.Link) string {
	whole := err.Edit(func(l *failure.Link) bool { return l.Loss == failure.Sealed }, func(l *failure.Link) { l.Loss = failure.Kept })
	if f := err.Base().Of; !f.Spare {
		return fmt.Sprintf("%s arrives as %s", f.Phrase, whole)
	}
	return fmt.Sprintf("an errno arrives as %s", whole)
}

func subjectName(test failure.Test) string {
	if test.Subject() == "" {
		return "a timeout"
	}
	return failure.SentinelName(test.Subject())
}

func remedy(test failure.Test, err *failure.Link) string {
	switch lost := err.Lost(); {
	case lost != nil && lost.Loss == failure.Sealed:
		return fmt.Sprintf("give %s an Unwrap method", lost.Type)
	case lost != nil:
		return "keep the cause with %w where it is turned into text"
	case test.Form == failure.Swapped:
		return "swap the arguments"
	case test.Type != nil || test.Target == nil:
		return "use errors.As"
	}
	return "use errors.Is"
}

// holdsDeeper reports whether what the test looks for is somewhere in err, if only behind a link that hides it.
func holdsDeeper(test failure.Test, err *failure.Link) bool {
	f := err.Base().Of
	if test.Group() == failure.AnyNet && f.Class.Origin != failure.Network {
		return false // that an errno is a net.Error is an accident, not what the test is after
	}
	if test.Form == failure.Swapped || test.Form == failure.OSIs && test.Target != nil || test.Form == failure.Equal {
		test.Form = failure.Is
	}
	for link := err; link != nil; link = link.Next {
		if link.Type == nil || link.Type.Covers != nil && link.Type.Name != failure.Errno {
			continue
		}
		alone := *link
		alone.Loss = failure.Sealed
		// Any errno can stand where a wildcard does.
		if answer, _ := test.Apply(&alone); answer == failure.Yes || answer == failure.Maybe && link.Type.Covers != nil && test.Target != nil {
			return true
		}
	}
	return false
}

// isCondition reports whether the test is for a network, OS or context condition.
func isCondition(test failure.Test) bool {
	pkg := failure.PackageOf(test.Subject())
	return test.Form == failure.OSIs || test.Type.Has(failure.MethodTimeout) && test.Type.Interface ||
		failure.IsNetworkPackage(pkg) || slices.Contains([]string{"os", "io/fs", "syscall", "context"}, pkg)
}

// isEnd reports whether the test is for the end of a stream.
func isEnd(test failure.Test) bool {
	return test.Subject() == failure.EOF || test.Subject() == failure.UnexpectedEOF
}

// means reports whether the failure is of the kind that the test is after.
func means(test failure.Test, f *failure.Failure) bool {
	subject, kind := test.Subject(), f.Class.Kind
	switch subject {
	case "", failure.ContextDeadline, failure.DeadlineExceeded, "net/http.ErrHandlerTimeout":
		return kind == "timeout" || kind == "deadline"
	case failure.NetClosed, failure.FileClosed, "net/http.ErrServerClosed":
		return kind == "closed"
	case failure.PathError, failure.LinkError:
		return f.IsLocal()
	case failure.SyscallError, failure.Errno:
		return f.Witness
	case failure.NetError, failure.OpError, failure.URLError:
		return f.IsNetwork()
	}
	pkg := failure.PackageOf(subject)
	if pkg == "crypto/tls" || pkg == "crypto/x509" {
		return kind == "tls-certificate" || kind == "tls-handshake"
	}
	return pkg == "syscall" && test.Group() == failure.OtherNet && f.IsNetwork()
}
