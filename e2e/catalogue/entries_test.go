//go:build linux

package catalogue

import (
	"reflect"
	"slices"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/failure/failuretest"
)

// standardEntries leaves out the wildcards, and the libraries' entries, which integration/stacks compares.
func standardEntries() []*failure.Failure {
	var libraries failure.Set
	for _, library := range failure.Libraries() {
		libraries = failure.Union(libraries, failure.FromLibrary(library.Path).Failures)
	}
	return slices.DeleteFunc(slices.Clone(failure.All()), func(f *failure.Failure) bool {
		return f.Spare || failure.SetOf(f).Minus(libraries).Empty()
	})
}

func isInstance(f *failure.Failure, err error) bool {
	return failuretest.Matches(f.Chain, err) && failuretest.HasText(f.Chain, err)
}

// checkEntry compares f with each of the real errors that has its chain and its text.
func checkEntry(t *testing.T, f *failure.Failure, errs []error) {
	instances := slices.DeleteFunc(slices.Clone(errs), func(err error) bool { return !isInstance(f, err) })
	if len(instances) == 0 {
		text, _ := f.Chain.Message()
		t.Fatalf("nothing provokes %s with the text %q", f.Chain, text)
	}
	for _, err := range instances {
		wrappedChain, wrapped := failure.WrapTransport(f.Chain), classifier.WrapTransport("step", err)
		for _, wrong := range slices.Concat(
			failuretest.LinkDisagreements(f.Chain, err),
			failuretest.Disagreements(wrappedChain, wrapped, reflect.TypeFor[*classifier.TransportError]()),
		) {
			t.Error(wrong)
		}
		if class, known := failure.Classify(f.Chain); !known || class.String() != classifier.Classify(err).String() {
			t.Errorf("%v shows %s, not %s", err, classifier.Classify(err), class)
		}
		if class, known := failure.Classify(wrappedChain); known && class.String() != classifier.Classify(wrapped).String() {
			t.Errorf("%v is %s, not %s", wrapped, classifier.Classify(wrapped), class)
		}
		if t.Failed() {
			return
		}
	}
}

// checkClass compares what really went wrong. Several entries can have one
// chain, as for an EOF, so one of them must agree.
func checkClass(t *testing.T, provoked classifiertest.Failure, err error) {
	var classes []string
	for _, f := range standardEntries() {
		if isInstance(f, err) {
			classes = append(classes, f.Class.String())
		}
	}
	if len(classes) > 0 && !slices.Contains(classes, provoked.Class.String()) {
		t.Errorf("%v is %s, but its entries say %v", err, provoked.Class, classes)
	}
}

func TestEntriesAreWellFormed(t *testing.T) {
	for _, f := range failure.All() {
		if failure.Named(f.Name) != f {
			t.Errorf("two entries are named %s", f.Name)
		}
		for l := f.Chain; l != nil; l = l.Next {
			if l.Type == nil || l.Type.Covers != nil && !f.Spare {
				t.Errorf("%s has a link of no known type: %s", f.Name, f.Chain)
			}
		}
		if _, known := f.Chain.Message(); f.Spare && (f.Witness || known) {
			t.Errorf("the wildcard %s is a witness, or has a known text", f.Name)
		}
	}
}
