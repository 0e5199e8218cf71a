package classifier_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func TestSummaryHoldsOnlyFixedWords(t *testing.T) {
	shape := regexp.MustCompile(`^((network|local I/O) operation failed|operation (failed|canceled))` +
		`(: [a-z-]+)?( \(([A-Z_]+|errno \d+|\*?\w+\.\w+)\))?$`)
	forEachFailure(t, func(t *testing.T, _ classifiertest.Failure, err error) {
		for _, err := range []error{err, classifier.WrapTransport(classifiertest.Secret, err)} {
			summary, kind := classifier.Summary(err), classifier.Classify(err).Kind
			if !shape.MatchString(summary) || strings.Contains(summary, classifiertest.Secret) {
				t.Errorf("%q is not made of fixed words", summary)
			}
			if kind != classifier.KindOther && !strings.Contains(summary, string(kind)) {
				t.Errorf("%q lacks the kind %s", summary, kind)
			}
		}
	})
}

func TestSummary(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the errnos are Linux's")
	}
	for name, want := range map[string]string{
		"http/refused":             "network operation failed: refused (ECONNREFUSED)",
		"conn/write-broken-pipe":   "network operation failed: reset (EPIPE)",
		"conn/datagram-too-long":   "network operation failed (EMSGSIZE)",
		"dial/bad-port":            "network operation failed (*net.AddrError)",
		"https/expired":            "network operation failed: tls-certificate",
		"copy/socket-to-full-disk": "local I/O operation failed: no-space (ENOSPC)",
		"http/canceled":            "operation canceled",
		"context/deadline":         "operation canceled: deadline",
		"parse/number":             "operation failed (*strconv.NumError)",
		"file/short-read":          "operation failed (*errors.errorString)",
	} {
		err := fmt.Errorf("job: %w", classifiertest.Provoke(t, name))
		if got := classifier.Summary(err); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
