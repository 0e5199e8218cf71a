package hard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// A function past the work limit is reported, and its neighbours are still checked.
func TestWorkLimit(t *testing.T) {
	// Every error stays in use to the end, so each is followed past all the others.
	const errs = 1000
	var calls, uses strings.Builder
	for i := range errs {
		fmt.Fprintf(&calls, "\terr%d := step()\n\tif done() {\n\t\tprintln()\n\t}\n", i)
		fmt.Fprintf(&uses, "\tuse(err%d)\n", i)
	}
	m := scratch.New(t)
	m.Write(t, "limit/p.go", fmt.Sprintf(`package limit

import "net"

func Huge(step func() error, done func() bool, use func(error)) {
%s%s}

func Ping(addr string) error {
	_, err := net.Dial("tcp", addr)
	return err
}
`, &calls, &uses))

	findings := m.Lint(t, "./...")
	slices.SortFunc(findings, func(a, b scratch.Finding) int { return a.Line - b.Line })
	var rules []rule.Name
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	if !slices.Equal(rules, []rule.Name{rule.NotAnalysed, rule.UntypedTransport}) || findings[0].Line != 5 {
		t.Errorf("got %v, want not-analysed at Huge and untyped-transport in Ping", findings)
	}
}
