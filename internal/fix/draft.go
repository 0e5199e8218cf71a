package fix

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/errclasslint/errclasslint/internal/rule"
)

// A source is a file with its bytes.
type source struct {
	root    inspector.Cursor
	file    *ast.File
	content []byte
}

// source returns the file that holds at, or nil if it cannot be edited.
func (f *fixer) source(at inspector.Cursor) *source {
	file, root := enclosing[*ast.File](at)
	src, known := f.sources[file]
	if known {
		return src
	}
	// With cgo the pass sees a generated copy, whose offsets are not the author's.
	if handle := f.pass.Fset.File(file.FileStart); f.pass.ReadFile != nil && !ast.IsGenerated(file) {
		if content, err := f.pass.ReadFile(handle.Name()); err == nil && len(content) == handle.Size() {
			src = &source{root, file, content}
		}
	}
	f.sources[file] = src
	return src
}

func (s *source) between(from, to token.Pos) string {
	return string(s.content[from-s.file.FileStart : to-s.file.FileStart])
}

// lineStart and nextLine read the bytes, since line numbers obey //line directives.
func (s *source) lineStart(pos token.Pos) token.Pos {
	return s.file.FileStart + token.Pos(bytes.LastIndexByte(s.content[:pos-s.file.FileStart], '\n')+1)
}

func (s *source) nextLine(pos token.Pos) token.Pos {
	if i := bytes.IndexByte(s.content[pos-s.file.FileStart:], '\n'); i >= 0 {
		return pos + token.Pos(i+1)
	}
	return s.file.FileEnd
}

// indent returns the white space that starts the line of pos.
func (s *source) indent(pos token.Pos) string {
	line := s.between(s.lineStart(pos), pos)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (s *source) startsLine(pos token.Pos) bool {
	return s.lineStart(pos)+token.Pos(len(s.indent(pos))) == pos
}

// endsLine reports whether at most a line comment follows pos on its line.
func (s *source) endsLine(pos token.Pos) bool {
	rest := strings.TrimSpace(s.between(pos, s.nextLine(pos)))
	return rest == "" || strings.HasPrefix(rest, "//")
}

// top returns where n starts, counting the comment that stands right above it.
func (s *source) top(n ast.Node) token.Pos {
	for _, group := range s.file.Comments {
		if group.End() < n.Pos() && s.startsLine(group.Pos()) && s.startsLine(n.Pos()) &&
			s.nextLine(group.End()) == s.lineStart(n.Pos()) && s.indent(group.Pos()) == s.indent(n.Pos()) {
			return group.Pos()
		}
	}
	return n.Pos()
}

func (s *source) hasComment(from, to token.Pos) bool {
	return slices.ContainsFunc(s.file.Comments, func(g *ast.CommentGroup) bool { return from < g.End() && g.Pos() < to })
}

// newline returns the file's line end.
func (s *source) newline() string {
	if first, _, _ := bytes.Cut(s.content, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return "\r\n"
	}
	return "\n"
}

// A draft is a fix while it is being written.
type draft struct {
	*fixer
	*source

	title  string
	unsafe bool
	edits  []analysis.TextEdit
	// imports maps the path of each package that the edits name to its new import, or to "" if the file has one.
	imports map[string]string
	names   []scopedName
	// copied lists the code that the edits repeat, and renamed the identifiers that they rename.
	copied, renamed []ast.Node

	// spoiled is set once some step has proved impossible, which spares the others a check each.
	spoiled bool
	// lacking is a package that the edits name and the module does not require.
	lacking string
}

// goAtLeast reports whether the file may use what the release added. An unknown version passes for Go 1.21.
func (d *draft) goAtLeast(release string) bool {
	return version.Compare(cmp.Or(d.info.FileVersions[d.file], d.pass.Pkg.GoVersion(), "go1.21"), release) >= 0
}

// text returns the source of n, for use in an edit.
func (d *draft) text(n ast.Node) string {
	d.copied = append(d.copied, n)
	return d.between(n.Pos(), n.End())
}

// edited reports whether some edit touches the inside of the range.
func (d *draft) edited(from, to token.Pos) bool {
	return slices.ContainsFunc(d.edits, func(e analysis.TextEdit) bool { return e.Pos < to && from < e.End })
}

func (d *draft) edit(from, to token.Pos, text string) {
	d.edits = append(d.edits, analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)})
}

func (d *draft) insert(pos token.Pos, text string) { d.edit(pos, pos, text) }

// replace spoils the draft rather than lose a comment.
func (d *draft) replace(from, to token.Pos, text string) {
	d.spoiled = d.spoiled || d.hasComment(from, to)
	d.edit(from, to, text)
}

// around replaces all of outer but its part inner.
func (d *draft) around(outer, inner ast.Node, before, after string) {
	d.replace(outer.Pos(), inner.Pos(), before)
	d.replace(inner.End(), outer.End(), after)
}

// lines joins statements for a place that is indented like the line of pos.
func (d *draft) lines(pos token.Pos, statements ...string) string {
	return strings.Join(statements, d.newline()+d.indent(pos))
}

// before adds lines ahead of stmt and its comment, which may be a directive.
func (d *draft) before(stmt ast.Node, lines ...string) {
	d.insert(d.top(stmt), d.lines(stmt.Pos(), append(lines, "")...))
}

// after adds lines behind the statement or brace that ends at pos, and behind its comment.
func (d *draft) after(pos token.Pos, indent string, lines ...string) {
	if !d.endsLine(pos) {
		d.spoiled = true
		return
	}
	d.insert(d.nextLine(pos), indent+strings.Join(lines, d.newline()+indent)+d.newline())
}

// pin rewrites, unchanged, each identifier that the draft has copied and another renames.
// The two fixes then overlap, so no driver applies both at once.
func (d *draft) pin(all []*draft) {
	for _, other := range all {
		if other == nil || other == d {
			continue
		}
		for _, id := range other.renamed {
			if slices.ContainsFunc(d.copied, func(n ast.Node) bool { return within(n, id.Pos()) }) && !d.edited(id.Pos(), id.End()) {
				d.edit(id.Pos(), id.End(), d.between(id.Pos(), id.End()))
			}
		}
	}
}

// finish returns the fix. all holds the package's drafts, which may be applied with it.
func (d *draft) finish(all []*draft) analysis.SuggestedFix {
	d.pin(all)
	d.addImports()
	d.dropImports(all)
	slices.SortStableFunc(d.edits, func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
	})
	// Drivers disagree on the order of edits that start at one place.
	var edits []analysis.TextEdit
	for _, edit := range d.edits {
		if last := len(edits) - 1; last >= 0 && edits[last].Pos == edit.Pos {
			edits[last].End, edits[last].NewText = edit.End, slices.Concat(edits[last].NewText, edit.NewText)
		} else if edit.Pos < edit.End || len(edit.NewText) > 0 {
			edits = append(edits, edit)
		}
	}
	if d.unsafe {
		d.title += rule.UnsafeSuffix
	}
	return analysis.SuggestedFix{Message: d.title, TextEdits: edits}
}
