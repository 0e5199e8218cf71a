package classifier_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func TestClassifyDoesNotAllocate(t *testing.T) {
	forEachFailure(t, func(t *testing.T, _ classifiertest.Failure, err error) {
		for _, err := range []error{
			err,
			fmt.Errorf("job: %w", classifier.WrapTransport("step", err)),
			errors.Join(errors.New("job"), err),
		} {
			if n := testing.AllocsPerRun(100, func() { classifier.Classify(err) }); n != 0 {
				t.Errorf("%v allocations for %s", n, classifiertest.Chain(err))
			}
		}
	})
}
