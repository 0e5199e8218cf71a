package analyzer_test

import (
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/analyzer"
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

// TestAllRulesTogether checks that correct code stays clean, and that one test or call gets one finding.
func TestAllRulesTogether(t *testing.T) {
	for _, dir := range []string{"traps", "precedence"} {
		t.Run(dir, func(t *testing.T) {
			pkgs := fixtures(t, dir)
			checkWants(t, pkgs, lintWith(t, analyzer.Analyzer, pkgs))
		})
	}
}

func TestPlatforms(t *testing.T) {
	t.Run("linux", func(t *testing.T) {
		pkgs := fixtures(t, "platforms")
		checkWants(t, pkgs, lint(t, analyzer.Config{}, pkgs))
	})
	for _, goos := range []string{"darwin", "windows"} {
		t.Run(goos, func(t *testing.T) {
			pkgs, err := load(goos, false, "./platforms")
			if err != nil {
				t.Fatal(err)
			}
			checkWants(t, pkgs, lint(t, analyzer.Config{}, pkgs))
		})
	}
}
