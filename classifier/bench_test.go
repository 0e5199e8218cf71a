//go:build go1.26

package classifier_test

import (
	"errors"
	"io/fs"
	"net"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// switchOfThree is the classifier that a service would write for itself.
func switchOfThree(err error) classifier.Class {
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return classifier.Class{Origin: classifier.OriginLocal}
	}
	if _, ok := errors.AsType[net.Error](err); ok {
		return classifier.Class{Origin: classifier.OriginNetwork}
	}
	if _, ok := errors.AsType[syscall.Errno](err); ok {
		return classifier.Class{Origin: classifier.OriginLocal}
	}
	return classifier.Class{Origin: classifier.OriginOther}
}

var sink classifier.Class

// BenchmarkClassify reports the mean cost over the real failures, beside that
// of switchOfThree. The two take turns, and each is judged by its median turn,
// so that a busy machine favours neither.
func BenchmarkClassify(b *testing.B) {
	var errs []error
	for _, f := range classifiertest.Failures() {
		errs = append(errs, f.Provoke(b))
	}
	const rounds = 10
	measure := func(classify func(error) classifier.Class) time.Duration {
		start := time.Now()
		for range rounds {
			for _, err := range errs {
				sink = classify(err)
			}
		}
		return time.Since(start)
	}
	perCall := func(turns []time.Duration) float64 {
		slices.Sort(turns)
		return float64(turns[len(turns)/2]) / float64(rounds*len(errs))
	}

	var ours, theirs []time.Duration
	for b.Loop() {
		ours = append(ours, measure(classifier.Classify))
		theirs = append(theirs, measure(switchOfThree))
	}
	b.ReportMetric(0, "ns/op") // suppresses the column
	b.ReportMetric(perCall(ours), "ns/Classify")
	b.ReportMetric(perCall(theirs), "ns/switch")
	b.ReportMetric(perCall(ours)/perCall(theirs), "ratio")
}
