package classifiertest_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func TestNamesAreUnique(t *testing.T) {
	failures := classifiertest.Failures()
	for i := 1; i < len(failures); i++ {
		if failures[i-1].Name >= failures[i].Name {
			t.Errorf("%s is listed before %s", failures[i-1].Name, failures[i].Name)
		}
	}
}

// The linter's catalogue is compared with these chains, so they must not vary.
func TestChainsAreStable(t *testing.T) {
	for _, f := range classifiertest.Failures() {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			first := f.Provoke(t)
			for range 2 {
				again := classifiertest.Provoke(t, f.Name)
				if classifiertest.Chain(again) != classifiertest.Chain(first) || classifier.Summary(again) != classifier.Summary(first) {
					t.Fatalf("got %s (%v), then %s (%v)", classifiertest.Chain(first), first, classifiertest.Chain(again), again)
				}
			}
		})
	}
}

func TestErrorOfEachClass(t *testing.T) {
	for _, class := range classifier.Classes() {
		if class.Origin == classifier.OriginCanceled && class.Kind == classifier.KindOther {
			continue // only an ErrorClass method gives this one
		}
		t.Run(class.String(), func(t *testing.T) {
			defer func() {
				if t.Skipped() && runtime.GOOS == "linux" {
					t.Error("Linux should have a failure of every class")
				}
			}()
			if got := classifier.Classify(classifiertest.Error(t, class.Origin, class.Kind)); got != class {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestProvokeReleasesDescriptors(t *testing.T) {
	count := func() int {
		entries, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Skip("cannot count descriptors:", err)
		}
		return len(entries)
	}
	before := count()
	for range 50 {
		_ = classifiertest.Provoke(t, "conn/read-closed")
	}
	if after := count(); after > before+10 {
		t.Errorf("%d descriptors were open before, and %d after", before, after)
	}
}

type loop struct{}

func (loop) Error() string   { return "loop" }
func (l loop) Unwrap() error { return l }

func TestChain(t *testing.T) {
	for want, err := range map[string]error{
		"<nil>":         nil,
		"*fs.PathError": (*fs.PathError)(nil),
		"*errors.joinError[*errors.errorString; *fmt.wrapError > *errors.errorString]": errors.Join(fs.ErrExist, fmt.Errorf("%w", fs.ErrClosed)),
		strings.Repeat("classifiertest_test.loop > ", 100) + "...":                     loop{},
	} {
		if got := classifiertest.Chain(err); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// A fatalRecorder keeps the message that would have ended its test.
type fatalRecorder struct {
	testing.TB
	message string
}

func (r *fatalRecorder) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *fatalRecorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestMisuseEndsTheTest(t *testing.T) {
	for want, misuse := range map[string]func(testing.TB){
		`no failure "http/gremlins"`: func(t testing.TB) { _ = classifiertest.Provoke(t, "http/gremlins") },
		`"local.dns" is not a class`: func(t testing.TB) { _ = classifiertest.Error(t, classifier.OriginLocal, classifier.KindDNS) },
		"not one of Failures()":      func(t testing.TB) { _ = classifiertest.Failure{}.Provoke(t) },
		`unknown fault "melt"`:       func(t testing.TB) { classifiertest.NewServer(t, "melt") },
		`unknown DNS fault "melt"`:   func(t testing.TB) { classifiertest.Resolver(t, "melt") },
		"cannot be refused":          func(t testing.TB) { classifiertest.FailFirst(t, 1, classifiertest.Refuse, http.NotFoundHandler()) },
	} {
		recorder, done := &fatalRecorder{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			misuse(recorder)
		}()
		<-done
		if !strings.Contains(recorder.message, want) {
			t.Errorf("got %q, want it to say %s", recorder.message, want)
		}
	}
}
