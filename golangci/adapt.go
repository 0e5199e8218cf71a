package golangci

import (
	"bytes"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/lower"
)

// adapt returns a copy of a whose findings mean the same to golangci-lint as
// they do to the other drivers.
func adapt(a *analysis.Analyzer) *analysis.Analyzer {
	adapted := *a
	adapted.Run = func(pass *analysis.Pass) (any, error) {
		if lower.InStandard(pass) {
			return nil, nil // here it is only ever a dependency, and it has no facts
		}
		var offered offeredEdits
		inner := *pass
		inner.Report = func(finding analysis.Diagnostic) {
			// golangci-lint makes each related position an issue of its own,
			// which //nolint on the finding's line does not silence.
			finding.Related = nil
			finding.SuggestedFixes = offered.admit(pass.Fset.File(finding.Pos), finding.SuggestedFixes)
			pass.Report(finding)
		}
		return a.Run(&inner)
	}
	return &adapted
}

// offeredEdits holds the edits of the fixes offered so far in one package.
type offeredEdits []analysis.TextEdit

// admit returns the first of a finding's fixes if golangci-lint can apply it
// whole, and otherwise none, which leaves the finding to be printed.
//
// Left alone, golangci-lint applies all alternatives at once and omits edits
// outside the finding's file. If two edits overlap, it changes nothing in that
// file, yet counts every finding there that has a fix as fixed.
func (o *offeredEdits) admit(file *token.File, fixes []analysis.SuggestedFix) []analysis.SuggestedFix {
	if len(fixes) == 0 {
		return nil
	}
	for _, edit := range fixes[0].TextEdits {
		if !contains(file, edit) || slices.ContainsFunc(*o, func(other analysis.TextEdit) bool { return conflict(edit, other) }) {
			return nil
		}
	}
	*o = append(*o, fixes[0].TextEdits...)
	return fixes[:1]
}

func contains(file *token.File, edit analysis.TextEdit) bool {
	return file != nil && file.Base() <= int(edit.Pos) && int(end(edit)) <= file.Base()+file.Size()
}

// conflict reports whether two edits overlap. Equal edits, such as one import
// added by two fixes, are applied once.
func conflict(a, b analysis.TextEdit) bool {
	equal := a.Pos == b.Pos && end(a) == end(b) && bytes.Equal(a.NewText, b.NewText)
	return !equal && a.Pos < end(b) && b.Pos < end(a)
}

// end allows for an insertion that leaves End unset.
func end(edit analysis.TextEdit) token.Pos {
	return max(edit.Pos, edit.End)
}
