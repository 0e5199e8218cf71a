package baseline

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/rule"
)

const (
	head  = "errclasslint baseline version 1\n"
	entry = "example.com/m T.Get lost-cause fmt.Errorf(\"get: %v\", err)\n"
)

var files = []struct {
	name, text string
	copies     int
	problem    string
}{
	{"no findings", head, 0, ""},
	{"two copies", head + entry + entry, 2, ""},
	{"saved on Windows", "\ufeff" + strings.ReplaceAll(head+entry, "\n", "\r\n"), 1, ""},
	{"edited", "# known faults\n" + head + "\n" + strings.ReplaceAll(strings.TrimSpace(entry), " ", " \t"), 1, ""},
	{"two shards", head + entry + head + entry, 2, ""},
	{"empty", "", 0, "empty"},
	{"no header", entry, 0, "line 1: want"},
	{"UTF-16", "\xff\xfee\x00r\x00", 0, "in UTF-8"},
	{"newer", "errclasslint baseline version 2\n{}", 0, "version 2 is newer"},
	{"cut short", head + "example.com/m T.Get lost", 0, "line 2: want a package"},
	{"unknown rule", head + "m F lost f()", 0, `line 2: unknown rule "lost"`},
	{"conflict", head + "<<<<<<< HEAD\n" + entry, 0, "line 2: unresolved merge conflict"},
}

func TestParse(t *testing.T) {
	id := finding.Identity{Package: "example.com/m", Declaration: "T.Get", Rule: rule.LostCause, Code: `fmt.Errorf("get: %v", err)`}
	for _, test := range files {
		b, err := parse(test.text)
		if b[id] != test.copies || (err == nil) != (test.problem == "") || err != nil && !strings.Contains(err.Error(), test.problem) {
			t.Errorf("%s: got %v, %v; want %d copies, %q", test.name, b, err, test.copies, test.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range files {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parse(text)
		if err != nil {
			return
		}
		if again, err := parse(b.format()); err != nil || !maps.Equal(b, again) {
			t.Errorf("%q is written as %q, which reads as %v, %v", text, b.format(), again, err)
		}
	})
}

// FuzzRecord checks that a finding is known from its own baseline, whatever code it stands on.
func FuzzRecord(f *testing.F) {
	f.Add("package p\nvar x = f(`a\n\tb`,\n\"\x1b[2J\u00a0 \u2028\")\n", uint8(2), uint8(9), uint8(4), uint8(30))
	f.Add("package p\nfunc (r (*T[K])) M() {} //errclasslint:ignore\n", uint8(2), uint8(25), uint8(2), uint8(46))
	f.Add("\xff", uint8(0), uint8(0), uint8(9), uint8(1))
	file := filepath.Join(f.TempDir(), "p.go")
	f.Fuzz(func(t *testing.T, src string, line, column, endLine, endColumn uint8) {
		if err := os.WriteFile(file, []byte(src), 0o666); err != nil {
			t.Fatal(err)
		}
		findings := []finding.Finding{{
			Package: "example.com/p",
			Rule:    rule.LostCause,
			Start:   finding.Position{File: file, Line: int(line), Column: int(column)},
			End:     finding.Position{File: file, Line: int(endLine), Column: int(endColumn)},
		}}
		text := Of(findings).format()
		b, err := parse(text)
		if fresh, unused := b.Filter(findings); err != nil || len(fresh)+len(unused) > 0 {
			t.Errorf("%q does not hold its finding: %v", text, err)
		}
	})
}
