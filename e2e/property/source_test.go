package property_test

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

// code is Go source that is being written.
type code struct{ strings.Builder }

func (c *code) line(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// A place is a part of a case, such as one arm, where a finding may stand.
// The lines that belong to it end with its tag.
type place struct {
	id   int
	part string
}

func (p place) tag() string { return fmt.Sprintf("// case %d %s", p.id, p.part) }

// importable lists what generated code may refer to without importing it.
var importable = []string{
	"context", "errors", "fmt", "io", "io/fs", "net", "net/http", "net/url", "os", "syscall",
	scratch.Classifier, scratch.Path + "/kit", scratch.Path + "/match",
	scratch.Path + "/cases/arms", scratch.Path + "/variants",
	scratch.Path + "/cases/layer0", scratch.Path + "/cases/layer1", scratch.Path + "/cases/layer2", scratch.Path + "/cases/layer3",
}

// A program holds the declarations of generated files, by file name.
type program map[string]*code

func (p program) file(name string) *code {
	if p[name] == nil {
		p[name] = new(code)
	}
	return p[name]
}

// write completes the files, adds them to m and returns their lines.
func (p program) write(t *testing.T, m scratch.Module) map[string][]string {
	t.Helper()
	lines := make(map[string][]string)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		var file code
		body := p[name].String()
		file.line("package %s", path.Base(path.Dir(name)))
		for _, pkg := range importable {
			if regexp.MustCompile(`\b` + path.Base(pkg) + `\.[A-Z]`).MatchString(body) {
				file.line("import %q", pkg)
			}
		}
		file.WriteString(body)
		source := gofmt(t, file.String())
		m.Write(t, name, source)
		lines[name] = strings.Split(source, "\n")
	}
	return lines
}

func gofmt(t *testing.T, source string) string {
	t.Helper()
	formatted, err := format.Source([]byte(source))
	if err != nil {
		t.Fatalf("the generator wrote bad Go: %v\n%.4000s", err, source)
	}
	return string(formatted)
}

// placeOf returns the place whose tag ends the line.
func placeOf(line string) (p place, ok bool) {
	_, tag, _ := strings.Cut(line, "// case ")
	_, err := fmt.Sscan(tag, &p.id, &p.part)
	return p, err == nil
}
