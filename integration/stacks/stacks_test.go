package stacks_test

import (
	"cmp"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/integration/stacks"
)

func TestMain(m *testing.M) {
	if err := os.Setenv("AWS_EC2_METADATA_DISABLED", "true"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func wantClass(t *testing.T, err error, want string) {
	t.Helper()
	if got := classifier.Classify(err).String(); got != want {
		t.Errorf("got %q, want %q for %s: %v", got, want, classifiertest.Chain(err), err)
	}
	if summary := classifier.Summary(err); strings.Contains(summary, classifiertest.Secret) || strings.Contains(summary, "127.0.0.1") {
		t.Errorf("the summary %q leaks", summary)
	}
}

func TestClassify(t *testing.T) {
	for _, f := range stacks.Failures() {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			err := f.Provoke(t)
			t.Log(classifiertest.Chain(err))
			wantClass(t, err, f.Class)
			wantClass(t, classifier.WrapTransport("step", err), cmp.Or(f.Wrapped, f.Class))
		})
	}
}
