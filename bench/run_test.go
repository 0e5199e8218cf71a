//go:build linux

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The module imports nothing of the standard library, so that even an empty
// build cache is cheap to fill.
const appSource = "package app\n\nimport \"example.com/lib\"\n\nfunc Twice() int { return 2 * lib.One }\n"

// writeModule writes a module that needs another one beside it.
func writeModule(t *testing.T, source string) (dir string) {
	t.Helper()
	root := t.TempDir()
	for name, content := range map[string]string{
		"app/go.mod": "module example.com/app\ngo 1.26.0\nrequire example.com/lib v0.0.0\nreplace example.com/lib => ../lib\n",
		"app/app.go": source,
		"lib/go.mod": "module example.com/lib\ngo 1.26.0\n",
		"lib/lib.go": "package lib\n\nconst One = 1\n",
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(root, "app")
}

func bench(t *testing.T, args ...string) (string, error) {
	t.Helper()
	opts, err := parseOptions(args, io.Discard)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = run(t.Context(), opts, &out, io.Discard)
	return out.String(), err
}

func TestEveryToolRunsInEveryScenario(t *testing.T) {
	out, err := bench(t, "-repeats=1", "-scenarios="+names(allScenarios()), writeModule(t, appSource))
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range allTools() {
		// Every process has some memory, whereas its CPU time may round to zero.
		memoryRow := regexp.MustCompile(`(?m)^\| ` + tool.String() + `( \| [1-9]\d*){4} \|$`)
		if len(memoryRow.FindAllString(out, -1)) != 2 {
			t.Errorf("no two rows of memory for %s in\n%s", tool, out)
		}
	}
	if got := strings.Count(out, " / "); got != len(goals) {
		t.Errorf("%d ratios, want %d, in\n%s", got, len(goals), out)
	}
}

func TestEditChangesOnlyTheCopy(t *testing.T) {
	module := writeModule(t, appSource)
	opts := options{module: module, patterns: []string{"./..."}, scenarios: []scenario{edited}}
	s, err := newSubject(t.Context(), opts, t.TempDir(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	expect := func(dir, want string) {
		t.Helper()
		if got, err := os.ReadFile(filepath.Join(dir, "app.go")); err != nil || string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", dir, got, err, want)
		}
	}
	if err := s.edit.apply(); err != nil {
		t.Fatal(err)
	}
	expect(s.dir, strings.Replace(appSource, "{", "{"+addedStatement, 1))
	expect(module, appSource)
	if err := s.edit.revert(); err != nil {
		t.Fatal(err)
	}
	expect(s.dir, appSource)
}

func TestBadInputGivesAnErrorAndNoTable(t *testing.T) {
	module := writeModule(t, appSource)
	for want, args := range map[string][]string{
		"no module directory":  {},
		`"lint" is not one of`: {"-tools=lint", module},
		`"warm" is not one of`: {"-scenarios=warm", module},
		"at least 1":           {"-repeats=0", module},
		"not a module":         {t.TempDir()},
		"no package matches":   {module, "example.com/app/none/..."},
		"no function to edit":  {"-edit=../lib/lib.go", module},
		"undefined: lib.Two":   {writeModule(t, strings.Replace(appSource, "One", "Two", 1))},
		// The go command fails on "./...", as a broken linter would.
		"errclasslint: exit status 2": {"-tools=errclasslint", "-errclasslint=" + goBinary(t), module},
	} {
		if out, err := bench(t, args...); err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("bench %q gave the error %v and the output %q, want only an error with %q", args, err, out, want)
		}
	}
}

func goBinary(t *testing.T) string {
	t.Helper()
	path, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	return path
}
