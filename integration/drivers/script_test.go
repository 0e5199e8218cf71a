package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/script. Each script starts outside the checkout, with
// errclasslint and custom-gcl on PATH, a copy of testdata/shop in ./shop, and:
//
//	$BIN       the directory of those two binaries
//	$REPO      a git repository of the checkout's files, tagged $VERSION
//	$ZIPPROXY  a GOPROXY that serves $REPO as a module zip, and its requirements
func TestScripts(t *testing.T) {
	shared := t.TempDir()
	bin := filepath.Join(shared, "bin")
	repo := filepath.Join(shared, "errclasslint")
	buildTools(t, bin)
	commitCheckout(t, repo)

	env := append(gitEnv(),
		"BIN="+bin,
		"REPO="+repo,
		"VERSION="+version,
		"ZIPPROXY="+publishZip(t, repo, filepath.Join(shared, "proxy")),
		"PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"),
		"PRE_COMMIT_HOME="+filepath.Join(shared, "pre-commit"), // so that the hook is built once
		"GOCACHE="+goEnv(t, "GOCACHE"),
		"GOMODCACHE="+goEnv(t, "GOMODCACHE"),
		"GOFLAGS="+goEnv(t, "GOFLAGS"),
		"GOPROXY=off",
		"GOSUMDB=off",
		"GOTOOLCHAIN=local",
	)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"expand": expand, "findings": findings},
		Setup: func(e *testscript.Env) error {
			for _, setting := range env {
				name, value, _ := strings.Cut(setting, "=")
				e.Setenv(name, value)
			}
			e.Setenv("HOME", filepath.Join(e.WorkDir, ".home"))
			return os.CopyFS(filepath.Join(e.WorkDir, "shop"), os.DirFS(filepath.Join("testdata", "shop")))
		},
	})
}

// expand is the script command
//
//	expand FROM TO
//
// It copies a file, with variables replaced by their values.
func expand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: expand FROM TO")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o644))
}
