package analyzer_test

import (
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// TestRules checks each rule's directory with the other rules turned off.
func TestRules(t *testing.T) {
	for _, name := range []rule.Name{
		rule.OSBeforeNet, rule.OSWithoutNet, rule.NetMatchesLocal, rule.ShadowedArm,
		rule.NeverMatches, rule.LostCause, rule.UntypedTransport,
	} {
		dir := strings.ReplaceAll(string(name), "-", "")
		t.Run(dir, func(t *testing.T) {
			pkgs := fixtures(t, dir)
			findings := lint(t, only(name), pkgs)
			checkWants(t, pkgs, findings)
			for _, f := range findings {
				if f.Category != string(name) || !strings.HasPrefix(f.Message, f.Category+": ") ||
					strings.Contains(f.Message, "\n") || strings.HasSuffix(f.Message, ".") {
					t.Errorf("%s: category %q and message %q, want one line that starts with %s", place(f.pkg, f.Pos), f.Category, f.Message, name)
				}
			}
		})
	}
}
