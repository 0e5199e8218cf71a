package scratch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// A Finding is one diagnostic of the binary.
type Finding struct {
	// File is relative to the module, and slash-separated.
	File    string
	Line    int
	Rule    rule.Name
	Message string
}

func (f Finding) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

var position = regexp.MustCompile(`^(.*?):(\d+)(:\d+)?$`)

// Lint returns the findings in the packages that match the patterns, sorted.
func (m Module) Lint(t testing.TB, patterns ...string) []Finding {
	t.Helper()
	var findings []Finding
	decoder := json.NewDecoder(bytes.NewReader(m.Errclasslint(t, append([]string{"-json"}, patterns...)...)))
	for decoder.More() {
		var packages map[string]map[string][]struct{ Category, Posn, Message string }
		if err := decoder.Decode(&packages); err != nil {
			t.Fatalf("reading the findings: %v", err)
		}
		for _, analyzers := range packages {
			for _, d := range analyzers["errclasslint"] {
				file, line := m.locate(t, d.Posn)
				findings = append(findings, Finding{file, line, rule.Name(d.Category), d.Message})
			}
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return strings.Compare(a.String(), b.String()) })
	return findings
}

func (m Module) locate(t testing.TB, posn string) (file string, line int) {
	t.Helper()
	parts := position.FindStringSubmatch(posn)
	if parts == nil {
		t.Fatalf("a finding stands at %q, which is no position", posn)
	}
	file, err := filepath.Rel(m.Dir, parts[1])
	if err != nil {
		t.Fatal(err)
	}
	if line, err = strconv.Atoi(parts[2]); err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(file), line
}
