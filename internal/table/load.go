package table

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/lower"
)

// Load makes the table for a function ("summary") or method ("Worker.summary")
// of the one package that pattern matches.
func Load(ctx context.Context, pattern, name string, buildFlags []string) (*Table, error) {
	config := &packages.Config{Context: ctx, Mode: packages.LoadAllSyntax | packages.NeedModule, BuildFlags: buildFlags}
	roots, err := packages.Load(config, pattern)
	if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("cannot load %s: %s", pattern, strings.TrimSpace(err.Error())))
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s matches %d packages; want one", pattern, len(roots))
	}
	for pkg := range packages.Postorder(roots) {
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("cannot load %s: %w", pattern, pkg.Errors[0])
		}
	}
	root := roots[0].Types
	fn, err := lookup(root, name)
	if err != nil {
		return nil, err
	}

	var table *Table
	graph, err := checker.Analyze([]*analysis.Analyzer{{
		Name: "table", Doc: "tabulate a function's outcomes", FactTypes: []analysis.Fact{new(flow.Fact)},
		Run: func(pass *analysis.Pass) (_ any, err error) {
			if pass.Pkg == root {
				table, err = build(flow.Analyse(pass, flow.Options{}), fn)
			} else if !lower.InStandard(pass) && len(pass.Files) > 0 {
				flow.Analyse(pass, flow.Options{})
			}
			return nil, err
		},
	}}, roots, nil)
	if err != nil {
		return nil, err
	}
	return table, graph.Roots[0].Err
}

func lookup(pkg *types.Package, name string) (*types.Func, error) {
	first, method, isMethod := strings.Cut(strings.NewReplacer("(", "", "*", "", ")", "").Replace(name), ".")
	obj := pkg.Scope().Lookup(first)
	if isMethod && obj != nil {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
	}
	fn, ok := obj.(*types.Func)
	if !ok || fn.Pkg() != pkg {
		return nil, fmt.Errorf("package %s has no function %s; name a method as Type.Method", pkg.Path(), name)
	}
	return fn.Origin(), nil
}
