package docs

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

var heading = regexp.MustCompile(`(?m)^## (.*)$`)

func TestEveryPageHasTheSameOutline(t *testing.T) {
	for _, name := range rule.All() {
		want := []string{"What it reports", "Why it matters"}
		if name != rule.NotAnalysed { // its smallest example would fill many pages
			want = append(want, "Bad example", "Corrected example")
		}
		want = append(want, "Options", "Fix safety", "Known limits", "How to suppress")

		var got []string
		for _, match := range heading.FindAllStringSubmatch(Page(name), -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the sections %q, want %q", name, got, want)
		}
	}
}

func TestSummaryIsTheWholeFirstParagraph(t *testing.T) {
	for _, name := range rule.All() {
		summary := Summary(name)
		if opening := "# " + string(name) + "\n\n" + summary + "\n\n## "; !strings.HasPrefix(Page(name), opening) {
			t.Errorf("%s does not open with %q", name, opening)
		}
		if !strings.HasSuffix(summary, ".") || strings.Contains(summary, "`") {
			t.Errorf("%s: summary %q is not a sentence of plain text", name, summary)
		}
	}
}

func TestEveryPageBelongsToARule(t *testing.T) {
	files, err := pages.ReadDir("rules")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if _, err := rule.Parse(strings.TrimSuffix(file.Name(), ".md")); err != nil {
			t.Errorf("%s: %v", file.Name(), err)
		}
	}
}

func TestUnknownRuleHasNoPage(t *testing.T) {
	if page, summary := Page("no-such-rule"), Summary("no-such-rule"); page != "" || summary != "" {
		t.Errorf("got page %q and summary %q, want neither", page, summary)
	}
}
