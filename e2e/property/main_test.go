// Package property_test generates programs, runs them on real failures, and
// requires the linter's findings to agree with what happened.
//
// The default seed is fixed. To search further:
//
//	go test ./property -seed=7 -cases=2000
package property_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

var (
	seed  = flag.Uint64("seed", 1, "the `seed` of the generators")
	cases = flag.Int("cases", 400, "the `number` of cases that each generator makes")
)

func TestMain(m *testing.M) { scratch.Main(m) }

// dice makes a generator's choices.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(*seed, 0))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// newModule returns a module with the fixed files of testdata/name.
func newModule(t *testing.T, name string) scratch.Module {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the oracle needs failures that only Linux can provoke")
	}
	m := scratch.New(t)
	m.Copy(t, filepath.Join("testdata", name))
	return m
}

// execute runs the module's package run, and returns what that recorded. The
// package is a test because classifiertest needs one, and so that its calls do
// not count as callers.
func execute[Record any](t *testing.T, m scratch.Module) (record Record) {
	t.Helper()
	m.Go(t, "test", "-vet=off", "-count=1", "-gcflags="+scratch.Path+"/...=-N -l", "./run")
	data, err := os.ReadFile(filepath.Join(m.Dir, "run", "record.json"))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &record); err != nil {
		t.Fatal(err)
	}
	return record
}
