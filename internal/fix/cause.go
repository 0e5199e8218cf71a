package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/errclasslint/errclasslint/internal/check"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/lower"
	"github.com/errclasslint/errclasslint/internal/printf"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// keepCause makes the new error hold the one whose text it had:
//
//	fmt.Errorf("ping: %v", err)         =>  fmt.Errorf("ping: %w", err)
//	errors.New("ping: " + err.Error())  =>  fmt.Errorf("ping: %w", err)
func keepCause(d *draft, finding check.Finding) bool {
	return d.keep(finding, change{exposes: true}) != nil
}

// keepAndWrapCause also adds the typed wrapper, if the cause comes straight from a transport call.
// Otherwise untyped-transport will ask for it at that call.
func keepAndWrapCause(d *draft, finding check.Finding) bool {
	loss := finding.Loss
	if bound, _ := lower.Contract(loss.Func.SSA); bound || !loss.Transport || !d.Enabled(rule.UntypedTransport) {
		return false
	}
	origin := loss.Source.Instr.Origin
	at, found := d.locate(loss.Source.Instr)
	if !found || origin == nil || !origin.Transport && !origin.Declared {
		return false
	}
	t, ok := d.transportAt(at)
	causes := d.keep(finding, change{exposes: true, wraps: true})
	if !ok || len(causes) != 1 || !d.holdsOnly(causes[0], t) || !d.trusted() && !d.notNil(causes[0]) {
		return false
	}
	cause := causes[0].Node()
	d.around(cause, cause, d.opening(cause.Pos(), t), ")")
	d.title += " and %w"
	return true
}

// keep rewrites the call that drops the cause, and returns the errors that it now holds, or nil.
func (d *draft) keep(finding check.Finding, c change) (causes []cursor) {
	call, ok := finding.At.Node().(*ast.CallExpr)
	if !ok || finding.Loss.Err.Loss != failure.Flattened || len(call.Args) == 0 || call.Ellipsis.IsValid() || !d.goAtLeast("go1.13") {
		return nil
	}
	name := d.callee(call)
	if name != "errors.New" && name != "fmt.Errorf" {
		return nil // another package's Errorf may not know %w
	}
	var kept []ast.Expr
	switch inner, _ := ast.Unparen(call.Args[0]).(*ast.CallExpr); {
	case len(call.Args) > 1:
		kept = d.reverb(call)
	case inner != nil && d.callee(inner) == "fmt.Sprintf" && !inner.Ellipsis.IsValid() && len(inner.Args) > 1:
		kept = d.reverb(inner)
		d.replace(call.Pos(), inner.Lparen, d.qualify(call.Pos(), "fmt", "Errorf"))
		d.replace(inner.End(), call.End(), "")
	default:
		kept = d.unconcatenate(call)
	}
	d.title = "Keep the cause with %w"
	for _, e := range kept {
		at, _ := finding.At.FindNode(e)
		causes = append(causes, at)
		// A nil error prints differently under %w, and one that was not the failure is a guess.
		d.unsafe = d.unsafe || !d.notNil(at) || len(kept) > 1
	}
	value := d.calls().at[call.Lparen]
	d.unsafe = d.unsafe || value == nil || !d.watch(c, value).safe()
	return causes
}

// textOf returns x if e is x.Error(), or else nil.
func (d *draft) textOf(e ast.Expr) ast.Expr {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && len(call.Args) == 0 {
		if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && selector.Sel.Name == "Error" &&
			!d.info.Types[selector.X].IsType() && d.isError(selector.X) {
			return selector.X
		}
	}
	return nil
}

// addends returns the operands of a + b + c.
func addends(e ast.Expr) []ast.Expr {
	if sum, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return append(addends(sum.X), addends(sum.Y)...)
	}
	return []ast.Expr{ast.Unparen(e)}
}

// reverb turns into %w the verbs that print errors other than sentinels, and returns those errors.
func (d *draft) reverb(call *ast.CallExpr) (kept []ast.Expr) {
	verbs, letters := d.verbs(call.Args[0])
	wrapping := 0
	for i, verb := range verbs {
		if verb.Arg+1 >= len(call.Args) {
			return nil
		}
		arg := call.Args[verb.Arg+1]
		cause := arg
		if x := d.textOf(arg); x != nil {
			cause = x
		}
		if verb.Letter == 'w' {
			wrapping++
		}
		if !strings.ContainsRune("vsq", verb.Letter) || !d.isError(cause) || d.isGlobal(cause) || slices.Contains(kept, cause) {
			continue
		}
		if !letters[i].IsValid() {
			return nil // a named constant may have other uses
		}
		d.edit(letters[i], letters[i]+1, "w")
		if cause != arg {
			d.around(arg, cause, "", "")
		}
		d.unsafe = d.unsafe || verb.Letter == 'q' // the quotes go
		kept = append(kept, cause)
	}
	if wrapping+len(kept) > 1 && !d.goAtLeast("go1.20") {
		return nil
	}
	return kept
}

// verbs returns the verbs of a constant format, and where the letter of each stands if that is in a literal.
func (d *draft) verbs(format ast.Expr) (verbs []printf.Verb, letters []token.Pos) {
	whole := d.info.Types[format].Value
	if whole == nil || whole.Kind() != constant.String {
		return nil, nil
	}
	verbs, _ = printf.Parse(constant.StringVal(whole))
	for _, part := range addends(format) {
		literal, ok := part.(*ast.BasicLit)
		if !ok {
			named, _ := printf.Parse(constant.StringVal(d.info.Types[part].Value))
			letters = append(letters, make([]token.Pos, len(named))...)
			continue
		}
		// Reading the source spares mapping escapes to offsets. If one hides a %, the counts differ.
		spelled, _ := printf.Parse(d.text(literal))
		for _, verb := range spelled {
			letters = append(letters, literal.Pos()+token.Pos(verb.End-1))
		}
	}
	if len(letters) != len(verbs) {
		return nil, nil
	}
	return verbs, letters
}

// unconcatenate turns the sum of strings that is the call's one argument into a format.
func (d *draft) unconcatenate(call *ast.CallExpr) (kept []ast.Expr) {
	var format strings.Builder
	var args []ast.Expr
	for _, part := range addends(call.Args[0]) {
		literal, _ := part.(*ast.BasicLit)
		switch cause := d.textOf(part); {
		case literal != nil:
			text, _ := strconv.Unquote(literal.Value)
			if d.callee(call) == "errors.New" {
				text = strings.ReplaceAll(text, "%", "%%")
			}
			format.WriteString(text)
		case cause != nil && !d.isGlobal(cause):
			format.WriteString("%w")
			args, kept = append(args, cause), append(kept, cause)
		case types.Identical(types.Default(d.info.TypeOf(part)), types.Typ[types.String]):
			format.WriteString("%s")
			args = append(args, part)
		default:
			return nil
		}
	}
	if verbs, _ := printf.Parse(format.String()); len(verbs) != len(args) || len(kept) == 0 || len(kept) > 1 && !d.goAtLeast("go1.20") {
		return nil
	}
	from, text := call.Pos(), d.qualify(call.Pos(), "fmt", "Errorf")+"("+strconv.Quote(format.String())+", "
	for _, arg := range args {
		d.replace(from, arg.Pos(), text)
		from, text = arg.End(), ", "
	}
	d.replace(from, call.End(), ")")
	return kept
}
