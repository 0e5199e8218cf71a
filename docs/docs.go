// Package docs embeds the rules' pages, so that the command explains a rule in
// the same words as the manual.
package docs

import (
	"embed"
	"strings"

	"github.com/errclasslint/errclasslint/internal/rule"
)

//go:embed rules/*.md
var pages embed.FS

// Page returns the rule's page as Markdown, or "" if name is not a rule.
func Page(name rule.Name) string {
	page, err := pages.ReadFile("rules/" + string(name) + ".md")
	if err != nil {
		return ""
	}
	return string(page)
}

// Summary returns the one-line sentence of plain text under the title of the
// rule's page, or "" if name is not a rule.
func Summary(name rule.Name) string {
	_, body, _ := strings.Cut(Page(name), "\n\n")
	summary, _, _ := strings.Cut(body, "\n")
	return summary
}
