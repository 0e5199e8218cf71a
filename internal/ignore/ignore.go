// Package ignore applies the directives that silence single findings,
// and reports those that do nothing.
package ignore

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// Apply returns the findings that no directive in files silences, in their
// order, and then a bad-ignore finding for each directive that is malformed or
// silences nothing. A directive for a rule that is not enabled is left alone.
func Apply(fset *token.FileSet, files []*ast.File, findings []analysis.Diagnostic, enabled func(rule.Name) bool) []analysis.Diagnostic {
	silenced := make(map[site]bool) // has a key for each site with a finding
	for _, finding := range findings {
		silenced[siteOf(fset, finding.Pos, rule.Name(finding.Category))] = false
	}

	var bad []analysis.Diagnostic
	for _, file := range files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				problem := obey(fset, group, comment, silenced, enabled)
				if problem != "" && enabled(rule.BadIgnore) {
					bad = append(bad, analysis.Diagnostic{
						Pos:      comment.Pos(),
						End:      comment.End(),
						Category: string(rule.BadIgnore),
						Message:  fmt.Sprintf("%s: %s", rule.BadIgnore, problem),
					})
				}
			}
		}
	}

	var kept []analysis.Diagnostic
	for _, finding := range findings {
		if !silenced[siteOf(fset, finding.Pos, rule.Name(finding.Category))] {
			kept = append(kept, finding)
		}
	}
	return append(kept, bad...)
}

// A site is one rule on one line. Lines are those of the file that was parsed,
// since //line directives, cgo's too, can give two lines the same number.
type site struct {
	file *token.File
	line int
	rule rule.Name
}

func siteOf(fset *token.FileSet, pos token.Pos, name rule.Name) site {
	return site{fset.File(pos), fset.PositionFor(pos, false).Line, name}
}

// obey marks the sites that comment silences, and returns what is wrong with it, if anything.
func obey(fset *token.FileSet, group *ast.CommentGroup, comment *ast.Comment, silenced map[site]bool, enabled func(rule.Name) bool) (problem string) {
	rules, err := parse(comment.Text)
	if err != nil {
		return err.Error()
	}
	for _, name := range rules {
		// Further directives, or the rest of a long reason, may stand before the code.
		last := fset.PositionFor(group.End(), false).Line + 1
		if !silenceFirst(silenced, siteOf(fset, comment.Pos(), name), last) && enabled(name) && problem == "" {
			problem = fmt.Sprintf("no %s finding is on this line or the next; remove the rule from the directive, or move it", name)
		}
	}
	return problem
}

// silenceFirst marks the first site with a finding from start down to line last.
// So a directive that ends a faulty line does not also hide the line below.
func silenceFirst(silenced map[site]bool, start site, last int) bool {
	for at := start; at.line <= last; at.line++ {
		if _, found := silenced[at]; found {
			silenced[at] = true
			return true
		}
	}
	return false
}
