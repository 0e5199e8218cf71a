package check

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// untypedTransports reports the transport calls whose errors are returned without a typed wrapper.
func (c *checker) untypedTransports() {
	if slices.ContainsFunc(c.Pass.Files, c.supportsTests) {
		return
	}
	for _, call := range c.Untyped() {
		failed := ""
		if call.Witness.Base().Of.Name != failure.Declared {
			failed = ", such as " + witness(call.Witness) + ","
		}
		finding := Finding{Rule: rule.UntypedTransport, Call: call, Text: fmt.Sprintf(
			"the error of %s%s is returned without a type that marks it as a transport failure; wrap it in one",
			c.syntax.callee(call.Pos), failed)}
		for _, pos := range slices.Sorted(slices.Values(call.Returns)) {
			if pos.IsValid() {
				finding.Related = append(finding.Related, analysis.RelatedInformation{Pos: pos, Message: "it is returned here"})
			}
		}
		finding.Related = append(finding.Related, c.trace(call.Escape)...)
		c.report(call.Pos, failure.Test{}, finding)
	}
}

// supportsTests reports whether file is an ordinary file that imports package testing.
func (c *checker) supportsTests(file *ast.File) bool {
	return !lower.InTest(c.Pass.Fset, file.FileStart) && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		path, _ := strconv.Unquote(spec.Path.Value)
		return path == "testing"
	})
}
