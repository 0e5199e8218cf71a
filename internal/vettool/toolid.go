package vettool

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/errclasslint/errclasslint/internal/gocmd"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

// oldestGo is the oldest release whose go vet the tool is known to work under.
const oldestGo = "go1.24"

// toolID returns the tool's share of every cache key: the binary,
// and whatever the tool reads that the go command does not know of.
func toolID(driver string) ([]byte, error) {
	// The go command passes its settings in the environment.
	// This is the one call whose failure it reports once, not for each package.
	if err := gocmd.CheckVersion(os.Getenv("GOVERSION"), oldestGo); err != nil {
		return nil, err
	}
	id := sha256.New()
	if err := copyExecutable(id); err != nil {
		return nil, err
	}
	if driver != "" {
		fmt.Fprintln(id, "driver", driver)
		return id.Sum(nil), nil
	}

	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// Any requirement may be the wrapper's module: this call is not given -wrapper.
	w := workspace.Load(dir, os.Getenv("GOWORK"))
	fmt.Fprintf(id, "%q\n", w.Requirements(func(string) bool { return true }))

	if cacheLosesFindings() {
		// A package that loses its last test must not replay the silence that replayedAsRoot allowed it.
		for _, module := range w.Main {
			// The go command reports an unreadable directory if it needs it.
			_ = workspace.Walk(module.Dir, func(dir string, entries []fs.DirEntry) {
				if hasInPackageTest(dir, entries, nil) {
					fmt.Fprintf(id, "tested %q\n", module.Path+strings.TrimPrefix(dir, module.Dir))
				}
			})
		}
	}
	return id.Sum(nil), nil
}

func copyExecutable(w io.Writer) error {
	name, err := os.Executable()
	if err != nil {
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}
