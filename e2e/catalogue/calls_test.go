//go:build linux

package catalogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/failure/failuretest"
)

// A subject is an origin of the catalogue, and the probe of the call that it describes.
type subject struct {
	origin failure.Origin
	probe  probe
}

func callProbes() map[string]probe {
	all := map[string]probe{}
	for _, group := range []map[string]probe{dialProbes(), lookupProbes(), listenProbes(), connProbes(),
		datagramProbes(), tlsProbes(), requestProbes(), serverProbes(), parseProbes(), fileProbes(), protocolProbes()} {
		maps.Copy(all, group)
	}
	return all
}

func subjects(t *testing.T) map[string]subject {
	all, probes := streamSubjects(), callProbes()
	for _, name := range failure.Calls() {
		origin, _ := failure.Call(name)
		if probes[name] == nil {
			t.Errorf("nothing makes %s fail", name)
			continue
		}
		all[name] = subject{origin, probes[name]}
		delete(probes, name)
	}
	for name := range probes {
		t.Errorf("the catalogue does not list %s", name)
	}
	return all
}

// TestCatalogue runs its probes one at a time, since some calls use the process's defaults.
func TestCatalogue(t *testing.T) {
	var seen []error
	all := subjects(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Run("call/"+name, func(t *testing.T) { seen = append(seen, measure(t, all[name])...) })
	}
	for _, f := range classifiertest.Failures() {
		t.Run("class/"+f.Name, func(t *testing.T) {
			err := f.Provoke(t)
			seen = append(seen, err)
			checkClass(t, f, err)
			if origin, ok := httpOrigin(f.Name); ok && !failuretest.Covers(origin.Failures, err) {
				t.Errorf("no entry covers %s: %v", classifiertest.Chain(err), err)
			}
		})
	}
	entries := standardEntries()
	for _, f := range entries {
		t.Run("entry/"+f.Name, func(t *testing.T) { checkEntry(t, f, seen) })
	}
	t.Logf("%d calls and streams, %d real errors; %d entries, of which %d are compared here", len(all), len(seen), len(failure.All()), len(entries))
}

// httpOrigin returns the origin for one of classifiertest's HTTP failures, which know more of HTTP/2 than the probes.
func httpOrigin(name string) (failure.Origin, bool) {
	switch {
	case !strings.HasPrefix(name, "http"):
		return failure.Origin{}, false
	case strings.Contains(name, "/body-"):
		return failure.ReadingAll(failure.BodyStream), true
	}
	return failure.Call("net/http.Client.Do")
}

// measure returns the real failures of a call, and checks them against its origin.
func measure(t *testing.T, s subject) []error {
	run := &trial{T: t, patience: 10 * time.Millisecond}
	for s.probe(run); len(unseen(s.origin, run.errs)) > 0 && run.patience < time.Second/2; s.probe(run) {
		run.patience *= 2
	}
	if len(run.errs) == 0 {
		t.Error("the call never failed")
	}
	for _, f := range unseen(s.origin, run.errs) {
		t.Errorf("the call never gave its witness %s (%s)", f.Name, f.Chain)
	}
	errs := distinct(run.errs)
	for _, err := range errs {
		t.Logf("%s: %v", classifiertest.Chain(err), err)
		if !s.origin.Open && !failuretest.Covers(s.origin.Failures, err) {
			t.Errorf("no entry covers %s: %v", classifiertest.Chain(err), err)
		}
	}
	return errs
}

// distinct drops the errors that differ from an earlier one only in their numbers, such as ports.
func distinct(errs []error) []error {
	seen := map[string]bool{}
	return slices.DeleteFunc(errs, func(err error) bool {
		key := strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				return -1
			}
			return r
		}, fmt.Sprint(classifiertest.Chain(err), err))
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// unseen returns the origin's witnesses that are not among errs.
func unseen(origin failure.Origin, errs []error) (missing []*failure.Failure) {
	for f := range origin.Failures.All() {
		if f.Witness && !needsRealNetwork(f) && !slices.ContainsFunc(errs, func(err error) bool {
			return failuretest.Matches(f.Chain, err) && len(failuretest.LinkDisagreements(f.Chain, err)) == 0
		}) {
			missing = append(missing, f)
		}
	}
	return missing
}

// needsRealNetwork reports whether f takes a missing route or lost packets.
// On loopback only one call can be brought to that, which classifiertest does.
func needsRealNetwork(f *failure.Failure) bool {
	return strings.HasSuffix(f.Name, "dial/unreachable") || strings.HasSuffix(f.Name, "dial/socket-timeout")
}
