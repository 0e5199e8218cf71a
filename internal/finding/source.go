package finding

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

// Sources reads the files that findings point into, each once.
// The zero value is ready to use.
type Sources struct {
	files map[string]*source
}

type source struct {
	lines []string
	decls []declaration // nil until first needed
}

type declaration struct {
	name        string
	first, last int // lines
}

func (s *Sources) load(name string) *source {
	if s.files[name] == nil {
		if s.files == nil {
			s.files = make(map[string]*source)
		}
		s.files[name] = new(source)
		// A //line directive can name any file, and other files' contents do not belong in a log.
		if filepath.Ext(name) == ".go" {
			if data, err := os.ReadFile(name); err == nil {
				s.files[name].lines = strings.Split(string(data), "\n")
			}
		}
	}
	return s.files[name]
}

// Line returns the text before and from p on its line, or nothing if there is no such line.
func (s *Sources) Line(p Position) (before, from string) {
	lines := s.load(p.File).lines
	if p.Line < 1 || p.Line > len(lines) {
		return "", ""
	}
	line := strings.TrimSuffix(lines[p.Line-1], "\r")
	at := min(max(p.Column-1, 0), len(line))
	return strings.TrimPrefix(line[:at], "\ufeff"), line[at:]
}

// text returns the source in a finding's range, or the rest of its line if the range is empty.
func (s *Sources) text(f Finding) string {
	var b strings.Builder
	for at := f.Start; ; at = (Position{at.File, at.Line + 1, 1}) {
		_, from := s.Line(at)
		b.WriteString(from)
		if f.End == f.Start || f.End.File != at.File || f.End.Column == 0 {
			return b.String()
		}
		if at.Line >= f.End.Line {
			_, after := s.Line(f.End)
			return strings.TrimSuffix(b.String(), after)
		}
		b.WriteByte('\n')
	}
}

// declarationAt names the top-level declaration around p, or returns "-".
func (s *Sources) declarationAt(p Position) string {
	src := s.load(p.File)
	if src.decls == nil {
		src.decls = declarations(strings.Join(src.lines, "\n"))
	}
	for _, decl := range src.decls {
		if decl.first <= p.Line && p.Line <= decl.last {
			return decl.name
		}
	}
	return "-"
}

func declarations(src string) []declaration {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	var decls []declaration
	add := func(name string, node ast.Node) {
		decls = append(decls, declaration{name, fset.PositionFor(node.Pos(), false).Line, fset.PositionFor(node.End(), false).Line})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			name := decl.Name.Name
			if decl.Recv.NumFields() > 0 {
				receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
				name = strings.Trim(receiver, "*()") + "." + name
			}
			add(name, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if value, ok := spec.(*ast.ValueSpec); ok {
					add(value.Names[0].Name, value)
				}
			}
		}
	}
	return decls
}
