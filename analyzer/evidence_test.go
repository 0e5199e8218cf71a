package analyzer_test

import (
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// source returns the text of the finding's package from pos to end or, without an end, all of pos's line.
func (f finding) source(t *testing.T, pos, end token.Pos) string {
	t.Helper()
	file := f.pkg.Fset.File(pos)
	data, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	if end.IsValid() {
		return string(data[file.Offset(pos):file.Offset(end)])
	}
	return strings.Split(string(data), "\n")[file.Line(pos)-1]
}

func TestRangesAndRelatedPositions(t *testing.T) {
	findings := lint(t, analyzer.Config{}, fixtures(t, "evidence"))
	for _, test := range []struct {
		function string
		rule     rule.Name
		covers   string
		says     string
		// way holds parts of the lines that Related must visit, in order. The first must come first.
		way []string
	}{
		{
			"Misordered", rule.OSBeforeNet, "errors.As(err, &errno)",
			`os-before-net: a refused connection (*net.OpError > *os.SyscallError > ECONNREFUSED) matches errors.As(err, &errno) and gets "local I/O failed"; test for network errors first`,
			[]string{"errors.As(err, &op)"},
		},
		{"summary", rule.OSWithoutNet, "errors.As(err, new(*os.SyscallError))", "*url.Error > *net.OpError", []string{"http.Get(", "summary(fetch("}},
		{"Remove", rule.NetMatchesLocal, "errors.As(err, new(net.Error))", "*fs.PathError > E", []string{"os.Remove("}},
		{"Shadowed", rule.ShadowedArm, "*net.DNSError", "net.Error", []string{"case net.Error"}},
		{"Canceled", rule.NeverMatches, "fetch(target) == context.Canceled", "use errors.Is", []string{"http.Get(", "fetch(target) =="}},
		{"Flatten", rule.LostCause, "errors.New(err.Error())", "*url.Error > *net.OpError", []string{"http.Get(", "err := fetch("}},
		{"Send", rule.UntypedTransport, "c.Write(nil)", "*net.OpError > *os.SyscallError", nil},
	} {
		t.Run(string(test.rule), func(t *testing.T) {
			i := slices.IndexFunc(findings, func(f finding) bool { return f.function() == test.function })
			if i < 0 {
				t.Fatalf("no finding in %s", test.function)
			}
			f := findings[i]
			if f.Category != string(test.rule) {
				t.Errorf("the category is %q", f.Category)
			}
			if got := f.source(t, f.Pos, f.End); got != test.covers {
				t.Errorf("the range covers %q, want %q", got, test.covers)
			}
			if !strings.Contains(f.Message, test.says) {
				t.Errorf("the message is %q, want it to say %q", f.Message, test.says)
			}
			var lines []string
			way := test.way
			for _, related := range f.Related {
				line := f.source(t, related.Pos, token.NoPos)
				lines = append(lines, line)
				if related.Message == "" {
					t.Errorf("the related position at %q has no message", line)
				}
				if len(way) > 0 && strings.Contains(line, way[0]) {
					way = way[1:]
				}
			}
			if len(way) > 0 || len(test.way) > 0 && !strings.Contains(lines[0], test.way[0]) {
				t.Errorf("the related lines are %q, want a way through %q", lines, test.way)
			}
		})
	}
}
