package report

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
)

// GitHub prints each finding as a workflow command, which GitHub Actions shows as an annotation.
func (r *Report) GitHub(w io.Writer) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")

	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		file := finding.Printable(filepath.ToSlash(r.path(f.Start.File)))
		fmt.Fprintf(out, "::error file=%s,line=%d", property.Replace(file), f.Start.Line)
		switch {
		case f.End.File == f.Start.File && f.End.Line > f.Start.Line:
			// GitHub takes columns only for a single line.
			fmt.Fprintf(out, ",endLine=%d", f.End.Line)
		case f.Start.Column > 0:
			fmt.Fprintf(out, ",col=%d,endColumn=%d", r.column(f.Start), max(r.column(f.Start), r.column(f.End)))
		}
		// The log shows only the message, so it repeats the place.
		lines := []string{r.place(f.Start) + ": " + finding.Printable(f.Message)}
		for _, step := range f.Related {
			lines = append(lines, r.place(step.Start)+": "+finding.Printable(step.Message))
		}
		fmt.Fprintf(out, ",title=%s::%s\n", f.Rule, data.Replace(strings.Join(lines, "\n")))
	}
	return out.Flush()
}
