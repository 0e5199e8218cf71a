package ignore

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

var spellings = []struct{ comment, rules, problem string }{
	{"//errclasslint:ignore lost-cause the text is the API", "[lost-cause]", ""},
	{"// errclasslint:ignore lost-cause why", "[lost-cause]", ""},
	{"//\terrclasslint:ignore\tlost-cause\twhy", "[lost-cause]", ""},
	{"//\u00a0errclasslint:ignore\u00a0lost-cause\u00a0why", "[lost-cause]", ""},
	{"///ErrClassLint:Ignore LOST-CAUSE why", "[lost-cause]", ""},
	{"//errclasslint: ignore lost-cause: why", "[lost-cause]", ""},
	{"//errclasslint ignore lost-cause -- why", "[lost-cause]", ""},
	{"//errclasslint-ignore lost-cause // why", "[lost-cause]", ""},
	{"//errclasslint:ignore=lost-cause 理由", "[lost-cause]", ""},
	{"/* errclasslint:ignore lost-cause why */", "[lost-cause]", ""},
	{"//nolint:gosec //errclasslint:ignore lost-cause why", "[lost-cause]", ""},
	{"//errclasslint:ignore lost-cause,shadowed-arm why", "[lost-cause shadowed-arm]", ""},
	{"//errclasslint:ignore lost-cause , shadowed-arm why", "[lost-cause shadowed-arm]", ""},
	{"//errclasslint:ignore lost-cause shadowed-arm why", "[lost-cause shadowed-arm]", ""},

	{"//errclasslint:ignore", "[]", "names no rule"},
	{"//errclasslint:ignore lost-cause", "[]", "gives no reason"},
	{"//errclasslint:ignore lost-cause shadowed-arm --", "[]", "gives no reason"},
	{"/*errclasslint:ignore lost-cause*/", "[]", "gives no reason"},
	{"//errclasslint:ignore lost_cause why", "[]", `unknown rule "lost_cause"`},
	{"//errclasslint:ignore lost-cause,all why", "[]", `unknown rule "all"`},
	{"//errclasslint:ignore bad-ignore why", "[]", "cannot be ignored"},
	{"//errclasslint:ingore lost-cause why", "[]", `unknown directive "ingore"`},
	{"// errclasslint: disable-next-line lost-cause", "[]", `unknown directive "disable-next-line"`},

	{"// errclasslint ignores this file", "[]", ""},
	{"// Errclasslint reports classifiers.", "[]", ""},
	{"// errclasslint: cannot analyse", "[]", ""},
	{"// Write //errclasslint:ignore RULE reason.", "[]", ""},
	{"//\t//errclasslint:ignore lost-cause an example", "[]", ""},
	{"//nolint:errclasslint // for golangci-lint", "[]", ""},
}

func TestParse(t *testing.T) {
	for _, test := range spellings {
		rules, err := parse(test.comment)
		if fmt.Sprint(rules) != test.rules || (err == nil) != (test.problem == "") ||
			err != nil && !strings.Contains(err.Error(), test.problem) {
			t.Errorf("parse(%q) = %v, %v; want %s, %q", test.comment, rules, err, test.rules, test.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range spellings {
		f.Add(test.comment)
	}
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := parse(text)
		if err != nil && (rules != nil || strings.ContainsAny(err.Error(), "\r\n")) {
			t.Errorf("parse(%q) = %v, %q; want no rules and one line", text, rules, err)
		}
		for _, name := range rules {
			if !slices.Contains(rule.All(), name) {
				t.Errorf("parse(%q) gave the unknown rule %q", text, name)
			}
		}
		if rules, err := parse("//errclasslint:ignore " + text); rules == nil && err == nil {
			t.Errorf("a directive that ends in %q silently does nothing", text)
		}
	})
}
