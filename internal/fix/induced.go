package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
)

// lookingFor returns the test that errors.As makes for t.
func (d *draft) lookingFor(t types.Type) failure.Test {
	return failure.Test{Form: failure.As, Type: d.flows.Source.Describe(t)}
}

// records lists what is known of the tests in the function around at, with the syntax of each.
func (d *draft) records(at cursor) (records []*flow.TestRecord, places []cursor) {
	fn := function(at).Node()
	for _, record := range d.flows.Tests {
		if pos := record.Local.Instr.Pos; within(fn, pos) {
			if place, ok := d.syntax.At(pos, record.Test); ok {
				records, places = append(records, record), append(places, place)
			}
		}
	}
	return records, places
}

// record returns the errors that meet the test, or nil if none is known to.
func (d *draft) record(test cursor) *flow.TestRecord {
	records, places := d.records(test)
	if i := slices.Index(places, test); i >= 0 {
		return records[i]
	}
	return nil
}

// fits reports whether errors.As for t, in the place of the test, can match and is not at fault itself.
// uses are those of the value that it finds.
func (d *draft) fits(test cursor, t types.Type, uses []cursor) bool {
	as := d.lookingFor(t)
	if record := d.record(test); record != nil && !record.Passed && !record.Open && len(record.Failing) > 0 &&
		!slices.ContainsFunc(record.Failing, func(seen flow.Sighting) bool { return passes(as, seen.Err) }) {
		return false
	}
	return !d.endangers(test, as, uses)
}

func passes(test failure.Test, err *failure.Link) bool {
	answer, _ := test.Apply(err)
	return answer != failure.No
}

// endangers reports whether the new test could take failures that are meant for another arm.
// An arm that goes on to examine what it found is taken to be narrow.
func (d *draft) endangers(at cursor, as failure.Test, uses []cursor) bool {
	if slices.ContainsFunc(uses, d.examined) {
		return false
	}
	if d.shadows(at, as) {
		return true
	}
	stray := map[failure.Group]func(*failure.Failure) bool{
		failure.BroadOS: (*failure.Failure).IsNetwork,
		failure.AnyNet:  func(f *failure.Failure) bool { return f.IsLocal() && f.Class.Origin == failure.Local },
	}[as.Group()]
	if stray == nil {
		return false
	}
	record := d.record(at)
	return record == nil || record.Open || record.Passed || slices.ContainsFunc(record.Failing, func(seen flow.Sighting) bool {
		return stray(seen.Err.Failure()) && passes(as, seen.Err)
	})
}

// examined reports whether a use of a value goes into a condition.
func (d *draft) examined(use cursor) bool {
	for at := use; ; at = at.Parent() {
		expr, ok := at.Node().(ast.Expr)
		if !ok {
			return false
		}
		if t := d.info.TypeOf(expr); t != nil && isBool(t) || at.ParentEdgeKind() == edge.SwitchStmt_Tag {
			return true
		}
	}
}

// shadows reports whether the test, once it unwraps, takes all that a later one beside it is for.
func (d *draft) shadows(at cursor, test failure.Test) bool {
	if test.Type == nil {
		test.Form = failure.Is
	}
	own, _ := armOf(at)
	records, places := d.records(at)
	for i, later := range records {
		pos := places[i].Node().Pos()
		if pos <= at.Node().Pos() || pos < ownEnd(own) || later.Test.Form == failure.Text {
			continue
		}
		sample := later.Test.Target
		if later.Test.Type != nil {
			sample = &failure.Link{Type: later.Test.Type}
		}
		// Two tests for one thing are most likely on different errors.
		if sample == nil || sample.Type == nil || later.Test.Subject() == test.Subject() {
			continue
		}
		if answer, _ := test.Apply(sample); answer == failure.Yes {
			return true
		}
	}
	return false
}
