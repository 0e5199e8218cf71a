package classifier_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const modulePath = "github.com/errclasslint/errclasslint/classifier"

func TestImporterGainsOneRequirement(t *testing.T) {
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":          "module service\n\ngo 1.24\n\nreplace " + modulePath + " => " + strconv.Quote(here) + "\n",
		"service.go":      "package service\n\nimport _ " + strconv.Quote(modulePath) + "\n",
		"service_test.go": "package service\n\nimport _ " + strconv.Quote(modulePath+"/classifiertest") + "\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	goCommand := func(args ...string) string {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off", "GOFLAGS=")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}

	goCommand("mod", "tidy")
	got := goCommand("list", "-m", "-f", "{{.Path}} {{.GoVersion}}", "all")
	if want := "service 1.24\n" + modulePath + " 1.24"; got != want {
		t.Errorf("got modules\n%s\nwant\n%s", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "go.sum")); err == nil {
		t.Error("the importer gained a go.sum")
	}
}
