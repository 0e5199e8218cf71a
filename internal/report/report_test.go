package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// hostile would end a line or a field, or command a terminal, if it were printed as it is.
const hostile = "\"a,b\" 100%0A\r\n::stop-commands::\x1b[2J\u009b\u202e"

// hostileReport has a finding with that text in its message and trace, and as a file name and source line.
func hostileReport(t *testing.T) *Report {
	dir := t.TempDir()
	quoted := finding.Position{File: filepath.Join(dir, "p.go"), Line: 2, Column: 1}
	if err := os.WriteFile(quoted.File, []byte(hostile), 0o666); err != nil {
		t.Fatal(err)
	}
	named := finding.Position{File: filepath.Join(dir, hostile), Line: 1}
	return &Report{Dir: dir, Findings: []finding.Finding{
		{Rule: rule.LostCause, Start: named, End: named, Message: "lost-cause: " + hostile},
		{Rule: rule.LostCause, Start: quoted, End: quoted, Message: "lost-cause: x", Related: []finding.Related{{Start: named, Message: hostile}}},
	}}
}

func TestTextEscapes(t *testing.T) {
	const shown = `"a,b" 100%0A\r\n::stop-commands::\x1b[2J\u009b\u202e`
	const want = shown + ":1: lost-cause: " + shown + "\n\n" +
		"p.go:2:1: lost-cause: x\n" +
		`    | ::stop-commands::\x1b[2J\u009b\u202e` + "\n" +
		"    | ^\n" +
		"    " + shown + ":1: " + shown + "\n\n"
	var got strings.Builder
	if err := hostileReport(t).Text(&got); err != nil || got.String() != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, &got, want)
	}
}

func TestGitHubEscapes(t *testing.T) {
	const (
		property = `"a%2Cb" 100%250A\r\n%3A%3Astop-commands%3A%3A\x1b[2J\u009b\u202e`
		data     = `"a,b" 100%250A\r\n::stop-commands::\x1b[2J\u009b\u202e`
		want     = "::error file=" + property + ",line=1,title=lost-cause::" + data + ":1: lost-cause: " + data + "\n" +
			"::error file=p.go,line=2,col=1,endColumn=1,title=lost-cause::p.go:2:1: lost-cause: x%0A" + data + ":1: " + data + "\n"
	)
	var got strings.Builder
	if err := hostileReport(t).GitHub(&got); err != nil || got.String() != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, &got, want)
	}
}

func TestSARIFMessageHasNoLink(t *testing.T) {
	for text, want := range map[string]string{
		`gets "[disk](https://example.com)"`: `gets "\[disk\](https://example.com)"`,
		`errs[0] gets "\n"`:                  `errs[0] gets "\n"`,
	} {
		if got := *message(text).Text; got != want {
			t.Errorf("message(%s) = %s, want %s", text, got, want)
		}
	}
}
