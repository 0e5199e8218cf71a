package docs_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the first command's output into README.md")

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestFirstCommandOfREADMEPrintsWhatIsShown(t *testing.T) {
	path := filepath.Join(checkout, "README.md")
	readme := readFile(t, path)
	args := strings.Fields(codeBlock(t, readme, "# errclasslint", "sh"))
	shown := codeBlock(t, readme, "# errclasslint", "text")

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = checkout, &stdout, &stderr
	// The tests' own -race would only slow the linter, which starts once a package.
	cmd.Env = append(cmd.Environ(), "GOFLAGS="+os.Getenv("GOFLAGS")+" -race=false")
	if err := cmd.Run(); !strings.HasSuffix(stderr.String(), "exit status 1\n") {
		t.Fatalf("%s: %v, want the status of findings\n%s", cmd, err, &stderr)
	}
	if *update {
		const fence = "```text\n"
		writeFile(t, path, strings.Replace(readme, fence+shown, fence+stdout.String(), 1))
	} else if stdout.String() != shown {
		t.Errorf("README.md shows\n%s\nbut %s prints\n%s\nRun go test ./e2e/docs -update if that is right.", shown, cmd, &stdout)
	}
}

// relativeLink matches the file in a Markdown link that is not a URL.
var relativeLink = regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`)

// code matches code blocks and spans, where f[T](x) is no link.
var code = regexp.MustCompile("(?s)```.*?```|`[^`]*`")

func TestLinksLeadToFiles(t *testing.T) {
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/rules/*.md"} {
		pages, err := filepath.Glob(filepath.Join(checkout, pattern))
		if err != nil || len(pages) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		for _, page := range pages {
			for _, link := range relativeLink.FindAllStringSubmatch(code.ReplaceAllString(readFile(t, page), ""), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
					t.Errorf("%s: %v", page, err)
				}
			}
		}
	}
}
