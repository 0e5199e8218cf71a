package vettool

import (
	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/rewrite"
)

// withoutConflicts makes run leave out a fix that overlaps an earlier one.
// On a conflict go vet -fix would drop all the package's fixes, on every try.
func withoutConflicts(run runFunc) runFunc {
	return func(pass *analysis.Pass) (any, error) {
		var batch rewrite.Batch
		report := pass.Report
		pass.Report = func(d analysis.Diagnostic) {
			if len(d.SuggestedFixes) == 0 {
				return
			}
			var fix finding.Fix
			for _, edit := range d.SuggestedFixes[0].TextEdits {
				start, end := pass.Fset.PositionFor(edit.Pos, false), pass.Fset.PositionFor(max(edit.Pos, edit.End), false)
				fix.Edits = append(fix.Edits, finding.Edit{File: start.Filename, Start: start.Offset, End: end.Offset, New: string(edit.NewText)})
			}
			if batch.Add(fix) {
				d.SuggestedFixes = d.SuggestedFixes[:1]
				report(d)
			}
		}
		return run(pass)
	}
}
