package golangci_test

import (
	"flag"
	"maps"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/golangci"
)

// settings has the shape in which golangci-lint passes decoded YAML.
type settings = map[string]any

func TestEveryFlagIsASetting(t *testing.T) {
	plugin, err := golangci.New(settings{
		"disable":      []any{"lost-cause", "shadowed-arm"},
		"tests":        true,
		"transport":    []any{"example.com/kv.Client"},
		"wrapper":      "example.com/errs.Transport",
		"unsafe-fixes": true,
	})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := plugin.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	got := make(map[string]string)
	analyzers[0].Flags.VisitAll(func(f *flag.Flag) { got[f.Name] = f.Value.String() })
	want := map[string]string{
		"disable":      "lost-cause,shadowed-arm",
		"tests":        "true",
		"transport":    "example.com/kv.Client",
		"wrapper":      "example.com/errs.Transport",
		"unsafe-fixes": "true",
	}
	if !maps.Equal(got, want) {
		t.Errorf("the analyzer's flags are %v, want %v", got, want)
	}
	analyzer.Analyzer.Flags.VisitAll(func(f *flag.Flag) {
		if f.Value.String() != f.DefValue {
			t.Errorf("the plugin changed -%s of the shared analyzer", f.Name)
		}
	})
}

func TestSettingsAreOptional(t *testing.T) {
	if _, err := golangci.New(nil); err != nil {
		t.Error(err)
	}
}

func TestBadSettingIsRefusedByName(t *testing.T) {
	for name, bad := range map[string]settings{
		"unsafe_fixes": {"unsafe_fixes": true},
		"lost-clause":  {"disable": []any{"lost-clause"}},
		"transport":    {"transport": 7},
	} {
		if _, err := golangci.New(bad); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("New(%v) gave the error %v, want one that names %s", bad, err, name)
		}
	}
}
