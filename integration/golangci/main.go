// Command golangci is golangci-lint with this checkout's plugin: the binary that
// `golangci-lint custom` builds, but from the module cache instead of a clone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/errclasslint/errclasslint/golangci" // registers the plugin
)

func main() {
	// With "(devel)" the cache is keyed by the binary's hash. With any other
	// version, a rebuilt plugin would replay the old one's findings.
	info := commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}
	if err := commands.Execute(info); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
