package drivers

import (
	"bytes"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const (
	checkout   = "../.."
	modulePath = "github.com/errclasslint/errclasslint"
	version    = "v0.0.1" // exists only in these tests
)

// buildTools puts the command and golangci-lint with the plugin into bin.
func buildTools(t *testing.T, bin string) {
	command(t, checkout, nil, "go", "build", "-o", bin+string(filepath.Separator), "./cmd/errclasslint")
	// The go command keeps a tool's binary in its cache, which saves a slow link.
	golangci := command(t, filepath.Join("..", "golangci"), nil, "go", "tool", "-n", "golangci")
	check(t, os.Symlink(golangci, filepath.Join(bin, "custom-gcl")))
}

// commitCheckout makes repo a git repository of the checkout's files as they are
// now, so that the tests see uncommitted changes too.
func commitCheckout(t *testing.T, repo string) {
	files := command(t, checkout, nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	for name := range strings.SplitSeq(strings.TrimSuffix(files, "\x00"), "\x00") {
		content, err := os.ReadFile(filepath.Join(checkout, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // deleted, but not yet committed
		}
		check(t, err)
		writeFile(t, filepath.Join(repo, name), content)
	}
	command(t, repo, gitEnv(), "git", "init")
	command(t, repo, gitEnv(), "git", "add", ".")
	command(t, repo, gitEnv(), "git", "commit", "-m", "Snapshot")
	command(t, repo, gitEnv(), "git", "tag", version)
}

// publishZip serves repo's root module from the directory proxy. It returns a
// GOPROXY that takes the module's requirements from the module cache.
func publishZip(t *testing.T, repo, proxy string) string {
	var archive bytes.Buffer
	check(t, zip.CreateFromDir(&archive, module.Version{Path: modulePath, Version: version}, repo))
	goMod, err := os.ReadFile(filepath.Join(repo, "go.mod"))
	check(t, err)
	for name, content := range map[string][]byte{
		"list":            []byte(version + "\n"),
		version + ".info": []byte(`{"Version":"` + version + `"}`),
		version + ".mod":  goMod,
		version + ".zip":  archive.Bytes(),
	} {
		writeFile(t, filepath.Join(proxy, modulePath, "@v", name), content)
	}
	// pre-commit builds the hook in the workspace, and go install builds it alone.
	command(t, repo, []string{"GOWORK="}, "go", "mod", "download")
	command(t, repo, []string{"GOWORK=off"}, "go", "mod", "download")
	return fileURL(proxy) + "," + fileURL(filepath.Join(goEnv(t, "GOMODCACHE"), "cache", "download"))
}

// gitEnv makes git independent of the developer's settings.
func gitEnv() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	return command(t, ".", nil, "go", "env", name)
}

// command runs a program that must succeed, and returns what it printed.
func command(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func writeFile(t *testing.T, path string, content []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, content, 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
