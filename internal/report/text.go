package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/errclasslint/errclasslint/internal/finding"
)

// Terminal styles.
const (
	bold = "1"
	dim  = "2"
	red  = "1;31"
)

// Text prints each finding with its source line and its trace.
func (r *Report) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		message := finding.Printable(strings.TrimPrefix(f.Message, string(f.Rule)+": "))
		fmt.Fprintf(out, "%s: %s: %s\n", r.style(bold, r.place(f.Start)), r.style(red, string(f.Rule)), message)
		r.quote(out, f)
		for _, step := range f.Related {
			fmt.Fprintf(out, "    %s: %s\n", r.style(dim, r.place(step.Start)), finding.Printable(step.Message))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// quote prints the line on which f starts, and underlines its range.
func (r *Report) quote(w io.Writer, f finding.Finding) {
	before, marked := r.sources.Line(f.Start)
	if marked == "" {
		return
	}
	line := before + marked
	if f.End.Line == f.Start.Line {
		_, after := r.sources.Line(f.End)
		marked = strings.TrimSuffix(marked, after)
	}
	show := func(code string) string { return finding.Printable(strings.ReplaceAll(code, "\t", " ")) }
	width := func(code string) int { return utf8.RuneCountInString(show(code)) }

	gutter := r.style(dim, "    | ")
	fmt.Fprintf(w, "%s%s\n", gutter, show(strings.TrimLeft(line, " \t")))
	if f.Start.Column > 0 {
		indent := strings.Repeat(" ", width(strings.TrimLeft(before, " \t")))
		fmt.Fprintf(w, "%s%s%s\n", gutter, indent, r.style(red, strings.Repeat("^", max(width(marked), 1))))
	}
}

func (r *Report) style(code, text string) string {
	if !r.Colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
