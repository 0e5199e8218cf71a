package finding

import (
	"cmp"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// maxTokens keeps an edit deep inside a long range from changing a finding's identity.
const maxTokens = 32

// An Identity recognises a finding on another machine, after its lines have
// moved and after reformatting. Copies within one declaration share it.
type Identity struct {
	Package     string
	Declaration string // "Func", "Type.Method", a variable, or "-"
	Rule        rule.Name
	Code        string // the tokens in the finding's range, on one line
}

// String joins the parts with spaces. Only the last part holds any.
func (id Identity) String() string {
	return strings.Join([]string{id.Package, id.Declaration, string(id.Rule), id.Code}, " ")
}

// Identify returns the identity of f. The message is no part of it,
// since wording changes with the linter's version and the module's requirements.
func (s *Sources) Identify(f Finding) Identity {
	text := s.text(f)
	code := cmp.Or(canonical(text), text) // a directive has no tokens
	code = Printable(strings.Join(strings.Fields(code), " "))
	return Identity{f.Package, s.declarationAt(f.Start), f.Rule, cmp.Or(code, "-")}
}

// canonical prints code without what formatting may change:
// spacing, comments, semicolons, trailing commas and the case of numbers.
func canonical(code string) string {
	var scan scanner.Scanner
	scan.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	isWord := func(tok token.Token) bool { return tok.IsLiteral() || tok.IsKeyword() }

	var b strings.Builder
	for count, previous := 0, token.ILLEGAL; count < maxTokens; {
		_, tok, text := scan.Scan()
		if tok == token.EOF {
			break
		}
		if tok == token.INT || tok == token.FLOAT || tok == token.IMAG {
			text = strings.ToLower(text)
		}
		if tok == token.COMMA {
			previous = tok
		}
		if tok == token.COMMA || tok == token.SEMICOLON {
			continue
		}
		if previous == token.COMMA && tok != token.RPAREN && tok != token.RBRACE && tok != token.RBRACK {
			b.WriteString(", ")
		} else if isWord(previous) && isWord(tok) {
			b.WriteByte(' ')
		}
		b.WriteString(cmp.Or(text, tok.String()))
		count, previous = count+1, tok
	}
	return b.String()
}
