//go:build linux

package main

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"
)

// A toolName is a tool's spelling in -tools and in the tables.
type toolName string

const (
	alone       toolName = "errclasslint"
	underVet    toolName = "errclasslint-vet"
	floor       toolName = "floor"
	staticcheck toolName = "staticcheck"
	errorlint   toolName = "go-errorlint"
	wrapcheck   toolName = "wrapcheck"
)

const linterPackage = "./cmd/errclasslint"

// A tool is a linter and the way to run it.
type tool struct {
	name toolName
	pkg  string // its main package; go.mod pins the peers' versions
	vet  bool   // run it as go vet's tool
	// findingsStatus is the exit status that means findings. Any other but 0
	// is a failure, whose cost says nothing.
	findingsStatus int
}

func (t tool) String() string { return string(t.name) }

func allTools() []tool {
	return []tool{
		{name: alone, pkg: linterPackage, findingsStatus: 1},
		{name: underVet, pkg: linterPackage, vet: true},
		{name: floor, pkg: "./floor", vet: true},
		{name: staticcheck, pkg: "honnef.co/go/tools/cmd/staticcheck", findingsStatus: 1},
		{name: errorlint, pkg: "codeberg.org/polyfloyd/go-errorlint", findingsStatus: 3},
		{name: wrapcheck, pkg: "github.com/tomarrell/wrapcheck/v2/cmd/wrapcheck", findingsStatus: 3},
	}
}

// commandLine returns the arguments that run the tool's binary on patterns.
func (t tool) commandLine(binary string, patterns []string) []string {
	if t.vet {
		// Without -json, go vet exits 1 for findings and crashes alike.
		return slices.Concat([]string{"go", "vet", "-vettool=" + binary, "-json"}, patterns)
	}
	return slices.Concat([]string{binary}, patterns)
}

// completed reports whether a run that ended this way analysed the packages.
func (t tool) completed(status int, stdout []byte) bool {
	if t.name == staticcheck && status == t.findingsStatus {
		// Staticcheck has one status for findings and failures.
		return len(stdout) > 0 && !bytes.Contains(stdout, []byte("(compile)\n")) && !bytes.Contains(stdout, []byte("(config)\n"))
	}
	return status == 0 || status == t.findingsStatus
}

// buildTools builds the tools into dir and returns their binaries by main
// package. The working directory is this module's.
func buildTools(ctx context.Context, opts options, dir string) (map[string]string, error) {
	binaries := make(map[string]string)
	if opts.linter != "" {
		linter, err := filepath.Abs(opts.linter)
		if err != nil {
			return nil, err
		}
		binaries[linterPackage] = linter
	}
	for _, t := range opts.tools {
		if binaries[t.pkg] != "" {
			continue
		}
		module := "."
		if t.pkg == linterPackage {
			module = ".."
		}
		binaries[t.pkg] = filepath.Join(dir, path.Base(t.pkg))
		if _, err := goCommand(ctx, module, []string{"GOWORK=off"}, "build", "-o", binaries[t.pkg], t.pkg); err != nil {
			return nil, err
		}
	}
	return binaries, nil
}
