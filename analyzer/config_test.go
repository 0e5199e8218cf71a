package analyzer_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/analyzer"
)

// checkFunctions fails unless the findings stand in exactly the space-separated functions.
func checkFunctions(t *testing.T, findings []finding, functions string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, f.function())
	}
	want := strings.Fields(functions)
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the findings are in %v, want %v", got, want)
	}
}

// withFlags returns a new pass that has parsed the flags, or the error that one of them gave.
func withFlags(t *testing.T, flags ...string) (*analysis.Analyzer, error) {
	t.Helper()
	pass, err := analyzer.New(analyzer.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		if err := pass.Flags.Set(name, value); err != nil {
			return nil, err
		}
	}
	return pass, nil
}

func TestFlags(t *testing.T) {
	const (
		kv      = "transport=" + fixtureModule + "/settings/kv"
		kvCalls = "FuncGet FuncPut MethodGet MethodPut InterfaceGet GenericGet"
	)
	for _, test := range []struct {
		name, dir string
		flags     []string
		functions string
	}{
		{"nothing disabled", "evidence", nil, "Misordered summary Remove Shadowed Canceled Flatten Send fetch"},
		{
			"disabled in a list and again", "evidence", []string{"disable=untyped-transport, lost-cause,", "disable=os-before-net"},
			"summary Remove Shadowed Canceled",
		},
		{"generated and test files", "settings/files", nil, "Plain MentionsGeneration missing FlattensGenerated"},
		{"tests", "settings/files", []string{"tests=true"}, "Plain MentionsGeneration missing FlattensGenerated InTest InExternalTest"},
		{"no transport", "settings/transport", nil, ""},
		{"transport function and method", "settings/transport", []string{kv + ".Get", kv + ".Client.Put"}, "FuncGet MethodPut"},
		{"transport types", "settings/transport", []string{kv + ".Client", kv + ".Store", kv + ".Typed"}, "MethodGet MethodPut InterfaceGet GenericGet"},
		{"transport package", "settings/transport", []string{kv}, kvCalls},
		{"transport tree", "settings/transport", []string{kv + "/..."}, kvCalls + " Compact"},
	} {
		t.Run(test.name, func(t *testing.T) {
			pass, err := withFlags(t, test.flags...)
			if err != nil {
				t.Fatal(err)
			}
			checkFunctions(t, lintWith(t, pass, fixtures(t, test.dir)), test.functions)
		})
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for _, test := range []struct {
		config analyzer.Config
		says   string
	}{
		{analyzer.Config{Disable: []string{"lost-cause", "lost-clause"}}, `disable: unknown rule "lost-clause"`},
		{analyzer.Config{Disable: []string{""}}, "disable: "},
		{analyzer.Config{Transport: []string{""}}, "transport: "},
		{analyzer.Config{Transport: []string{"example.com/kv Get"}}, "example.com/kv Get"},
		{analyzer.Config{Wrapper: "Wrap"}, "wrapper: "},
	} {
		if pass, err := analyzer.New(test.config); pass != nil || err == nil || !strings.Contains(err.Error(), test.says) {
			t.Errorf("New(%+v) gave the error %v, want one that says %q", test.config, err, test.says)
		}
	}
	for flag, says := range map[string]string{"disable=lost-clause": "lost-clause", "transport=example.com/kv Get": "kv Get"} {
		if _, err := withFlags(t, flag); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("-%s gave the error %v, want one that says %q", flag, err, says)
		}
	}
}

func TestNewCopiesItsSettings(t *testing.T) {
	config := analyzer.Config{Disable: []string{"lost-cause"}}
	pass, err := analyzer.New(config)
	if err != nil {
		t.Fatal(err)
	}
	config.Disable[0] = "shadowed-arm"
	if got := pass.Flags.Lookup("disable").Value.String(); got != "lost-cause" {
		t.Errorf("the pass disables %q, want lost-cause", got)
	}
	if got := analyzer.Analyzer.Flags.Lookup("disable").Value.String(); got != "" {
		t.Errorf("the default pass disables %q, want nothing", got)
	}
}
