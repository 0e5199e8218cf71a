package lint

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/vettool"
	"github.com/errclasslint/errclasslint/internal/workspace"
)

const classifierPath = "github.com/errclasslint/errclasslint/classifier"

// maxAttempts bounds the cache keys tried when a package's output is missing from the cache.
const maxAttempts = 4

// A unit is a package with or without its test files.
type unit struct {
	importPath string
	tests      bool
}

// An output is what the tool printed for a unit.
type output struct {
	receipt  vettool.Receipt
	findings []finding.Finding
}

// roots returns the units that go vet analyses for the job's own sake. Each source file is in one.
func (j *job) roots() []unit {
	var roots []unit
	for _, p := range j.packages {
		// Package unsafe is built into the compiler, and its source is only documentation.
		if len(p.GoFiles)+len(p.CgoFiles)+len(p.TestGoFiles) > 0 && p.ImportPath != "unsafe" {
			roots = append(roots, unit{p.ImportPath, len(p.TestGoFiles) > 0})
		}
		if len(p.XTestGoFiles) > 0 {
			roots = append(roots, unit{p.ImportPath + "_test", true})
		}
	}
	return roots
}

// vet adds the findings of a job's packages to result.
func (l *Linter) vet(ctx context.Context, j *job, scratch string, result *Result) error {
	pending := j.roots()
	// The cache has a unit's facts without its output after an interrupt or an
	// eviction, and for a moment while another run stores them. go vet then
	// prints nothing and passes. Only another key makes it analyse the unit again.
	for attempt := 0; len(pending) > 0; attempt++ {
		if attempt == maxAttempts {
			return fmt.Errorf("go vet gave no result for %s; if the build cache is damaged, run go clean -cache", pending[0].importPath)
		}
		outputs, err := l.runVet(ctx, j, "GOTMPDIR="+scratch, vettool.DriverEnv+"="+l.cacheKey(j, attempt))
		if err != nil {
			return err
		}
		pending = slices.DeleteFunc(pending, func(root unit) bool {
			out, analysed := outputs[root]
			result.Findings = append(result.Findings, out.findings...)
			maps.Copy(result.Files, out.receipt.Files)
			return analysed
		})
	}
	return nil
}

// cacheKey covers what the analyzer reads from go.mod files: whether the packages
// that fixes import are at hand. Leaving out other requirements lets modules
// share their dependencies' results, and keeps those across a go get.
func (l *Linter) cacheKey(j *job, attempt int) string {
	requirements := j.workspace.Requirements(func(module string) bool {
		return workspace.Provides(module, classifierPath) || strings.HasPrefix(l.Wrapper, module)
	})
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q", attempt, requirements)))
	for _, p := range j.packages {
		if p.Module == nil {
			return vettool.WithStandard + key
		}
	}
	return key
}

func (l *Linter) runVet(ctx context.Context, j *job, env ...string) (map[unit]output, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// Asking for all fixes every time lets runs with and without -unsafe-fixes share the cache.
	// Under -trimpath, a copy of the code elsewhere would replay findings with that copy's paths.
	args := []string{"vet", "-vettool=" + self, "-json", "-unsafe-fixes", "-trimpath=false"}
	args = slices.Concat(args, l.buildFlags(), l.Settings, []string{"--"}, j.patterns)
	vet := j.Go
	vet.Env = slices.Concat(vet.Env, env)

	reader, writer := io.Pipe()
	finished := make(chan error)
	go func() {
		err := vet.Run(ctx, writer, args...)
		writer.Close()
		finished <- err
	}()
	outputs, readErr := l.readOutputs(reader)
	_, _ = io.Copy(io.Discard, reader) // let go vet finish
	if err := <-finished; err != nil {
		return nil, err
	}
	return outputs, readErr
}

// readOutputs reads a stream of objects that map a package, then the analyzer, to findings or an error.
func (l *Linter) readOutputs(r io.Reader) (map[unit]output, error) {
	outputs := make(map[unit]output)
	for decoder := json.NewDecoder(r); ; {
		var tree map[string]map[string]json.RawMessage
		if err := decoder.Decode(&tree); err == io.EOF {
			return outputs, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go vet: %w", err)
		}
		for importPath, analyzers := range tree {
			for _, raw := range analyzers {
				out, err := readOutput(importPath, raw)
				if err != nil {
					return nil, fmt.Errorf("analysing %s: %w", importPath, err)
				}
				outputs[unit{importPath, out.receipt.Tests}] = out
			}
			if l.Progress != nil {
				l.Progress(importPath)
			}
		}
	}
}

func readOutput(importPath string, raw json.RawMessage) (output, error) {
	var out output
	if raw[0] == '{' {
		var failure struct{ Error string }
		if err := json.Unmarshal(raw, &failure); err != nil {
			return out, err
		}
		return out, errors.New(failure.Error)
	}
	if err := json.Unmarshal(raw, &out.findings); err != nil {
		return out, err
	}
	last := len(out.findings) - 1
	if last < 0 || out.findings[last].Rule != vettool.ReceiptCategory {
		return out, errors.New("the vet tool did not finish")
	}
	receipt := out.findings[last].Message
	out.findings = out.findings[:last]
	for i := range out.findings {
		out.findings[i].Package = importPath
	}
	err := json.Unmarshal([]byte(receipt), &out.receipt)
	return out, err
}
