package flow

import (
	"encoding/json"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/ir"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// A Fact is what importers need to know of a function, a variable or a field.
//
// It stands alone, with all that the object's code refers to, because go vet
// drops most facts of indirect imports. It stays encoded until it is used.
type Fact struct {
	// JSON is a map from names to entries.
	JSON []byte
}

// AFact marks the type as an [analysis.Fact].
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("errors(%d bytes)", len(f.JSON)) }

type entry struct {
	// Results is nil if nothing is known of any.
	Results  []Flow   `json:",omitempty"`
	Body     *ir.Func `json:",omitempty"`
	NoReturn bool     `json:",omitempty"`
	Platform bool     `json:",omitempty"`
}

func (e entry) result(i int) Flow {
	if i >= len(e.Results) {
		return Flow{Open: true}
	}
	return e.Results[i]
}

func (e entry) empty() bool { return e.Results == nil && e.Body == nil && !e.NoReturn }

// facts holds the imported entries by name.
type facts struct {
	pass   *analysis.Pass
	known  map[string]entry
	loaded map[types.Object]bool
}

func newFacts(pass *analysis.Pass) facts {
	return facts{pass: pass, known: map[string]entry{}, loaded: map[types.Object]bool{}}
}

// Load implements [lower.Imports].
func (f *facts) Load(obj types.Object) bool {
	found, ok := f.loaded[obj]
	if ok || obj.Pkg() == f.pass.Pkg {
		return found
	}
	var fact Fact
	var entries map[string]entry
	found = f.pass.ImportObjectFact(obj, &fact) && json.Unmarshal(fact.JSON, &entries) == nil
	for name, e := range entries {
		if old, ok := f.known[name]; !ok || old.Body == nil && e.Body != nil {
			f.known[name] = e
		}
	}
	f.loaded[obj] = found
	return found
}

// NoReturn implements [lower.Imports].
func (f *facts) NoReturn(name string) bool { return f.known[name].NoReturn }

const (
	// maxFactSize caps the instructions in one fact. What does not fit is unknown to importers.
	maxFactSize = 2000
	// maxAccessorSize is the size up to which a function's code is exported on lesser grounds.
	maxAccessorSize = 60
)

// export gives importers the facts about all that they can name.
func (a *Analysis) export() {
	pkg := a.Pass.Pkg
	if pkg.Name() == "main" || lower.InStandard(a.Pass) {
		return // the standard library is known from the catalogue, in every driver alike
	}
	entries := map[string]entry{}
	for _, fn := range a.Source.Funcs {
		if obj := fn.Object(); obj != nil && obj.Exported() && !lower.InTest(a.Pass.Fset, obj.Pos()) {
			a.exportFact(obj, a.Source.Name(fn), entries)
		}
	}
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Var:
			if obj.Exported() && a.Source.Sentinel(obj) != "" {
				a.exportFact(obj, symbol.Name(obj), entries)
			}
		case *types.TypeName:
			fields, ok := obj.Type().Underlying().(*types.Struct)
			if !ok || obj.IsAlias() {
				continue
			}
			for field := range fields.Fields() {
				if name := symbol.Name(obj) + "." + field.Name(); field.Exported() && field.Pkg() == pkg && a.places[name] != nil {
					a.exportFact(field, name, entries)
				}
			}
		}
	}
}

// exportFact exports the entry of that name, and those that its code mentions, nearest first.
func (a *Analysis) exportFact(obj types.Object, root string, cache map[string]entry) {
	entries, size := map[string]entry{}, 0
	seen := map[string]bool{root: true}
	for queue := []string{root}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		e, ok := cache[name]
		if !ok {
			e = a.entry(name)
			cache[name] = e
		}
		if e.Body == nil && name != root {
			e.Body = a.helper(name)
		}
		if e.Body != nil && size+e.Body.Size > maxFactSize {
			e.Body = nil
		}
		if e.empty() {
			continue
		}
		entries[name] = e
		if e.Body == nil {
			continue
		}
		size += e.Body.Size
		for _, mentioned := range e.Body.Mentions() {
			if !seen[mentioned] {
				seen[mentioned], queue = true, append(queue, mentioned)
			}
		}
	}
	if len(entries) == 0 {
		return
	}
	data, err := json.Marshal(entries)
	if err != nil {
		panic(fmt.Sprintf("encoding the facts about %v: %v", slices.Sorted(maps.Keys(entries)), err)) // they are plain data
	}
	a.Pass.ExportObjectFact(obj, &Fact{data})
}

func (a *Analysis) entry(name string) entry {
	if p := a.places[name]; p != nil {
		return entry{Results: informative(Flow{Bundles: p.flow.Bundles, Open: true})}
	}
	fn := a.Source.Source(name)
	if fn == nil {
		if initializer := a.Source.Func(name); initializer != nil {
			return entry{Body: initializer}
		}
		return a.facts.known[name]
	}
	e := entry{NoReturn: a.Source.NoReturn(fn)}
	if a.Source.Shares(fn) {
		e.Body = a.Source.Func(name)
	}
	f := a.funcs[name]
	if f == nil || !f.started {
		return e
	}
	var results []Flow
	for i, flow := range f.results {
		flow.Open = flow.Open || !lower.IsError(fn.Signature.Results().At(i).Type())
		results = append(results, flow)
	}
	e.Results, e.Platform = informative(results...), f.Body.Platform
	if f.Unfinished {
		e.Body = nil
	} else if f.Body.Size <= maxAccessorSize && isAccessor(f) {
		e.Body = f.Body
	}
	return e
}

// informative returns the flows, or nil if they tell nothing.
func informative(flows ...Flow) []Flow {
	for i := range flows {
		flows[i] = flows[i].compact()
	}
	if !slices.ContainsFunc(flows, func(f Flow) bool { return !f.Open || len(f.Bundles) > 0 }) {
		return nil
	}
	return flows
}

// isAccessor reports whether f does no more with errors than make them, or hand back those that it holds.
func isAccessor(f *Func) bool {
	if f.Body.Builds {
		return true
	}
	returnsError := slices.ContainsFunc(slices.Collect(f.SSA.Signature.Results().Variables()), func(v *types.Var) bool { return lower.IsError(v.Type()) })
	return returnsError && len(f.SSA.Params) > 0 && !slices.ContainsFunc(f.feeds, func(feed *feed) bool {
		return (feed.Instr.Op == ir.Call || feed.Instr.Op == ir.Invoke) &&
			(feed.followed || slices.ContainsFunc(feed.done.Bundles, func(b Bundle) bool { return !b.Failures.Empty() }))
	})
}

// helper returns the code of a function that exported code needs although
// importers could not hand it an error themselves: a closure, a wrapper, a test on text.
func (a *Analysis) helper(name string) *ir.Func {
	fn := a.Source.Source(name)
	if fn == nil || fn.Parent() == nil && fn.Synthetic == "" && !takesText(fn) {
		return nil
	}
	return a.Source.Func(name)
}

func takesText(fn *ssa.Function) bool {
	return fn.Signature.Results().Len() == 1 && len(fn.Blocks) <= 12 && slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool {
		return types.Identical(p.Type(), types.Typ[types.String])
	})
}
