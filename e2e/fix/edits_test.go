package fix_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata/edits")

// An example is an archive in testdata/edits. Its comment may hold the lines
// "flags: ...", "go: VERSION" and "classifier: no". Beside the Go files it has
// what -fix makes of them under safe/, what -unsafe-fixes then does under
// unsafe/, and the findings that remain in left.txt.
type example struct {
	*txtar.Archive
	path string
}

func forEachExample(t *testing.T, test func(*testing.T, example)) {
	paths, err := filepath.Glob("testdata/edits/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, example{archive, path})
		})
	}
}

func (e example) setting(name string) string {
	for line := range strings.Lines(string(e.Comment)) {
		if value, ok := strings.CutPrefix(line, name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (e example) flags(more ...string) []string {
	return append(strings.Fields(e.setting("flags")), more...)
}

func isResult(file txtar.File) bool {
	return file.Name == "left.txt" || strings.HasPrefix(file.Name, "safe/") || strings.HasPrefix(file.Name, "unsafe/")
}

// module writes the example's Go files, each through encode.
func (e example) module(t *testing.T, encode func(string) string) scratch.Module {
	m := scratch.New(t)
	if e.setting("classifier") == "no" {
		m.Write(t, "go.mod", fmt.Sprintf("module %s\n\ngo %s\n", scratch.Path, cmp.Or(e.setting("go"), "1.26.0")))
	}
	for _, file := range e.Files {
		if !isResult(file) {
			m.Write(t, file.Name, encode(string(file.Data)))
		}
	}
	return m
}

// results fixes the module in two steps, and returns the files that each changed and the findings that remain.
func (e example) results(t *testing.T, m scratch.Module) (results []txtar.File) {
	before := sources(t, m)
	for _, step := range []struct {
		dir   string
		flags []string
	}{{"safe/", e.flags()}, {"unsafe/", e.flags("-unsafe-fixes")}} {
		after := fix(t, m, step.flags...)
		for _, name := range slices.Sorted(maps.Keys(after)) {
			if after[name] != before[name] {
				results = append(results, txtar.File{Name: step.dir + name, Data: []byte(after[name])})
			}
		}
		before = after
	}
	var left []byte
	for _, f := range m.Lint(t, e.flags()...) {
		left = fmt.Appendf(left, "%s:%d %s\n", f.File, f.Line, f.Rule)
	}
	return append(results, txtar.File{Name: "left.txt", Data: left})
}

func (e example) compare(t *testing.T, got []txtar.File, encode func(string) string) {
	t.Helper()
	want := map[string]string{}
	for _, file := range e.Files {
		if isResult(file) {
			want[file.Name] = encode(string(file.Data))
		}
		if file.Name == "left.txt" {
			want[file.Name] = string(file.Data)
		}
	}
	for _, file := range got {
		if string(file.Data) != want[file.Name] {
			t.Errorf("%s is\n%s\nwant\n%s", file.Name, file.Data, want[file.Name])
		}
		delete(want, file.Name)
	}
	for name := range want {
		t.Errorf("no fix gives %s", name)
	}
}

func plain(source string) string { return source }

func TestEdits(t *testing.T) {
	forEachExample(t, func(t *testing.T, e example) {
		got := e.results(t, e.module(t, plain))
		if !*update {
			e.compare(t, got, plain)
			return
		}
		e.Files = append(slices.DeleteFunc(e.Files, isResult), got...)
		if err := os.WriteFile(e.path, txtar.Format(e.Archive), 0o644); err != nil {
			t.Fatal(err)
		}
	})
}

func TestCRLFAndByteOrderMark(t *testing.T) {
	windows := func(source string) string { return "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n") }
	forEachExample(t, func(t *testing.T, e example) {
		m := e.module(t, windows)
		got, want := m.Lint(t, e.flags()...), e.module(t, plain).Lint(t, e.flags()...)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("the findings are\n%v\nwant\n%v", got, want)
		}
		e.compare(t, e.results(t, m), windows)
	})
}

func TestMessageSaysWhatToRequire(t *testing.T) {
	const hint = "(for a fix, add " + scratch.Classifier + " to go.mod)"
	m := scratch.New(t)
	m.Copy(t, "testdata/service/triage")
	count := func(flags ...string) (hints, all int) {
		for _, f := range m.Lint(t, flags...) {
			if all++; strings.HasSuffix(f.Message, hint) {
				hints++
			}
		}
		return hints, all
	}
	if hints, all := count(); hints != 0 || all == 0 {
		t.Errorf("with the requirement, %d of %d messages ask for it", hints, all)
	}
	m.Write(t, "go.mod", "module "+scratch.Path+"\n\ngo 1.26.0\n")
	for _, flags := range [][]string{nil, {"-unsafe-fixes"}} {
		if hints, all := count(flags...); hints != all || all == 0 {
			t.Errorf("without the requirement and with the flags %q, %d of %d messages ask for it", flags, hints, all)
		}
	}
}
