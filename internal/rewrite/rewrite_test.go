package rewrite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/internal/finding"
)

func TestBatchAdd(t *testing.T) {
	edit := func(start, end int, text string) finding.Edit { return finding.Edit{Start: start, End: end, New: text} }
	wrap := []finding.Edit{edit(0, 0, `import ("w")`), edit(10, 10, "w.Wrap("), edit(20, 20, ")")}
	tests := []struct {
		name  string
		edits []finding.Edit
		want  bool
	}{
		{"the same fix", wrap, true},
		{"the same import", []finding.Edit{wrap[0], edit(30, 31, "x")}, true},
		{"inside the wrap", []finding.Edit{edit(12, 20, "x")}, true},
		{"another import", []finding.Edit{edit(0, 0, `import "x"`)}, false},
		{"across the wrap's start", []finding.Edit{edit(9, 11, "x")}, false},
		{"the same closing parenthesis", []finding.Edit{edit(15, 15, "f("), wrap[2]}, false},
	}
	for _, test := range tests {
		var batch Batch
		batch.Add(finding.Fix{Edits: wrap})
		if got := batch.Add(finding.Fix{Edits: test.edits}); got != test.want {
			t.Errorf("%s: Add = %v, want %v", test.name, got, test.want)
		}
	}
}

func TestChangesRefusesAnEditedFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte("package q\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var batch Batch
	batch.Add(finding.Fix{Edits: []finding.Edit{{File: file, Start: 8, End: 9, New: "r"}}})
	_, err := batch.Changes(map[string]Analysed{file: {Sum: Sum([]byte("package p\n"))}})
	if err == nil || !strings.Contains(err.Error(), "changed while it was analysed") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestTidyRemovesOnlyUnusedImports(t *testing.T) {
	const src = `package p

import (
	_ "embed"
	"example.com/added"
	"example.com/yaml.v3"
	. "math"
	"net"
	old "os"
	str "strings"
)

func f(net struct{ x int }) { yaml.F(net.x, Pi, str.Clone, added.V) }
`
	want := strings.NewReplacer("\t\"net\"\n", "", "\told \"os\"\n", "").Replace(src)
	names := map[string]string{"embed": "embed", "example.com/yaml.v3": "yaml", "math": "math", "net": "net", "os": "os", "strings": "strings"}
	if got, err := tidy([]byte(src), []byte(src), names); err != nil || string(got) != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, got, want)
	}
}
