package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
)

// Text writes the table for a terminal of the given width. Rows with the same outcome share a heading.
func (t *Table) Text(w io.Writer, width int) error {
	var headings []string
	groups := map[string][]Row{}
	nameWidth := 0
	for _, r := range t.Rows {
		outcome := strings.Join(r.Outcomes, " or ")
		if r.Unknown {
			outcome = "unknown"
		}
		where := "  at " + finding.Printable(r.Position[:strings.LastIndex(r.Position, ":")])
		heading := fit(finding.Printable(outcome), max(width/2, width-len(where))) + where
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		groups[heading], nameWidth = append(groups[heading], r), max(nameWidth, len(r.Failure))
	}

	var out bytes.Buffer
	var rules []string
	misrouted, unknown := 0, 0
	for _, heading := range headings {
		fmt.Fprintln(&out, fitEnd(heading, width))
		for _, r := range groups[heading] {
			mark := ' '
			if r.Misrouted != "" {
				mark, misrouted, rules = '!', misrouted+1, append(rules, string(r.Misrouted))
			} else if r.Unknown {
				mark, unknown = '?', unknown+1
			}
			// The innermost links say most, so a long chain loses its start.
			fmt.Fprintf(&out, "%c %-*s %s\n", mark, nameWidth, r.Failure, fitEnd(r.Chain, width-nameWidth-3))
		}
		fmt.Fprintln(&out)
	}
	fmt.Fprintf(&out, "%d failures, %d misrouted (!), %d unknown (?)\n", len(t.Rows), misrouted, unknown)
	slices.Sort(rules)
	for _, name := range slices.Compact(rules) {
		fmt.Fprintf(&out, "see: errclasslint explain %s\n", name)
	}
	_, err := w.Write(out.Bytes())
	return err
}

func fit(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return string(runes[:max(0, width-1)]) + "…"
	}
	return text
}

func fitEnd(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return "…" + string(runes[len(runes)-max(0, width-1):])
	}
	return text
}
