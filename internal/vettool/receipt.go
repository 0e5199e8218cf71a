package vettool

import (
	"encoding/json"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/rewrite"
)

// ReceiptCategory marks the diagnostic whose message is a [Receipt] in JSON.
const ReceiptCategory = "receipt"

// A Receipt shows that a unit was analysed. Silence does not: go vet
// caches a unit's output apart from its facts, and passes if it is missing.
type Receipt struct {
	// Tests tells the package with its test files from the package without.
	Tests bool `json:",omitempty"`
	// Files describes the files that the unit's fixes edit, by name.
	Files map[string]rewrite.Analysed `json:",omitempty"`
}

type runFunc = func(*analysis.Pass) (any, error)

// withReceipt makes run end by reporting a receipt.
func withReceipt(run runFunc) runFunc {
	return func(pass *analysis.Pass) (any, error) {
		receipt := Receipt{Tests: hasTestFiles(pass), Files: make(map[string]rewrite.Analysed)}
		report := pass.Report
		pass.Report = func(d analysis.Diagnostic) {
			d.SuggestedFixes = slices.DeleteFunc(d.SuggestedFixes, func(fix analysis.SuggestedFix) bool {
				return slices.ContainsFunc(fix.TextEdits, func(edit analysis.TextEdit) bool {
					return !receipt.describe(pass, edit.Pos)
				})
			})
			report(d)
		}
		result, err := run(pass)
		if err != nil {
			return nil, err
		}
		message, err := json.Marshal(receipt)
		report(analysis.Diagnostic{Category: ReceiptCategory, Message: string(message)})
		return result, err
	}
}

// describe records the file that holds pos, and reports whether it can be edited.
func (r *Receipt) describe(pass *analysis.Pass, pos token.Pos) bool {
	// Under a //line directive, as in cgo's output, go vet prints
	// one file's name with another's offsets.
	file := pass.Fset.File(pos)
	if file == nil || file.Name() != pass.Fset.Position(pos).Filename {
		return false
	}
	if _, done := r.Files[file.Name()]; done {
		return true
	}
	content, err := os.ReadFile(file.Name())
	if err != nil || len(content) != file.Size() {
		return false
	}
	names := make(map[string]string)
	for _, imported := range pass.Pkg.Imports() {
		names[imported.Path()] = imported.Name()
	}
	r.Files[file.Name()] = rewrite.Analysed{Sum: rewrite.Sum(content), PackageNames: names}
	return true
}
