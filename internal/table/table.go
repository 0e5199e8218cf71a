// Package table shows what a function does with each failure of the catalogue.
package table

import (
	"fmt"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/decide"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/rule"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// A Table is a function's truth table.
type Table struct {
	Function string `json:"function"`
	Rows     []Row  `json:"rows"`
}

// A Row is what the function does with one failure.
type Row struct {
	Failure string `json:"failure"`
	Origin  string `json:"origin"`
	Kind    string `json:"kind"`
	Chain   string `json:"chain"`
	// Outcomes has several members if conditions other than the error play a part, or if Unknown is set.
	Outcomes []string `json:"outcomes"`
	// Unknown is set if the outcome depends on the error in a way that the analysis cannot follow.
	Unknown bool `json:"unknown"`
	// Position is the test that decides or, if none does, the return.
	Position string `json:"position"`
	// Misrouted names the rule that this row would break.
	Misrouted rule.Name `json:"misrouted,omitempty"`
}

func build(a *flow.Analysis, fn *types.Func) (*Table, error) {
	table := &Table{Function: symbol.Name(fn)}
	i := slices.IndexFunc(a.Funcs, func(f *flow.Func) bool { return f.SSA.Object() == fn })
	noParameter := fmt.Errorf("%s does not use a parameter of type error", failure.Short(table.Function))
	if i < 0 {
		return nil, noParameter
	}
	f := a.Funcs[i]
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	syntax := check.NewSyntax(a)
	position := func(pos token.Pos) string {
		if at, ok := syntax.At(pos, failure.Test{}); ok {
			pos = at.Node().Pos()
		} else {
			pos = fn.Pos()
		}
		p := a.Pass.Fset.Position(pos)
		return fmt.Sprintf("%s:%d:%d", finding.ShortPath(dir, p.Filename), p.Line, p.Column)
	}

	i = slices.IndexFunc(f.Survey.Sources, func(s *decide.Source) bool {
		return s.Func == f.Body && s.Instr.Op == ir.Param && !s.Instr.Narrow
	})
	for _, entry := range failure.All() {
		if i >= 0 && !entry.Spare {
			a.Within(f, func() { table.Rows = append(table.Rows, row(a.Machine, f.Survey.Sources[i], entry, position)) })
		}
	}
	switch {
	case f.Unfinished:
		return nil, fmt.Errorf("%s is too large to analyse (see errclasslint explain %s)", failure.Short(table.Function), rule.NotAnalysed)
	case i < 0:
		return nil, noParameter
	}
	return table, nil
}

func row(machine *decide.Machine, source *decide.Source, f *failure.Failure, position func(token.Pos) string) Row {
	r := Row{Failure: f.Name, Origin: f.Class.Origin, Kind: f.Class.Kind, Chain: f.Chain.String(), Outcomes: []string{}}
	var decided token.Pos
	for _, path := range machine.Decide(source, f.Chain, decide.Supposition{}).Paths {
		r.Unknown = r.Unknown || !path.Sure || path.Murky
		if text := outcome(path); !slices.Contains(r.Outcomes, text) {
			r.Outcomes = append(r.Outcomes, text)
		}
		decided = max(decided, path.Decided)
	}
	r.Position = position(decided)
	if m := check.Judge(machine, source, f.Chain, true); m != nil {
		r.Misrouted = m.Rule
	}
	return r
}

// maxEffects caps what is shown of an outcome that is not a plain result.
const maxEffects = 4

// outcome shows a path's results or, where those do not tell, the names and constants in what it does.
func outcome(path decide.Path) string {
	if len(path.Results) > 0 && !slices.Contains(path.Results, "?") {
		return strings.Join(path.Results, ", ")
	}
	var shown []string
	for _, atom := range path.Atoms {
		if atom.Shown != "" && atom.Shown != "?" && !slices.Contains(shown, atom.Shown) && len(shown) < maxEffects {
			shown = append(shown, atom.Shown)
		}
	}
	switch {
	case shown != nil:
		return "does: " + strings.Join(shown, " ")
	case len(path.Results) > 0:
		return strings.Join(path.Results, ", ")
	}
	return "nothing"
}
