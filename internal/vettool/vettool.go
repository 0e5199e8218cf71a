// Package vettool is the binary's side of the go vet -vettool protocol.
//
// The go command starts the tool once for each package, or unit, and caches
// what it prints. This package adds to unitchecker what it takes for that
// cache to be neither stale nor silent.
package vettool

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/errclasslint/errclasslint/internal/lower"
)

// DriverEnv names the variable that is set when the errclasslint command,
// rather than a person, runs go vet. Every unit then reports, dependencies too,
// and adds a [Receipt]. The variable's value joins the cache key.
const DriverEnv = "ERRCLASSLINT_DRIVER"

// WithStandard starts the value of [DriverEnv] if the standard library is to be analysed too.
const WithStandard = "std:"

// Invoked reports whether args are those that the go command gives a vet tool.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-flags" || last == "-V=full") || filepath.Base(last) == "vet.cfg"
}

// Main answers the go command and exits. It must be called only if [Invoked].
func Main(a *analysis.Analyzer) {
	log.SetFlags(0)
	log.SetPrefix(a.Name + ": ")
	driver := os.Getenv(DriverEnv)

	// unitchecker would prefix the settings with the analyzer's name.
	a.Flags.VisitAll(func(f *flag.Flag) { flag.Var(f.Value, f.Name, f.Usage) })
	unit := *a
	unit.Flags = flag.FlagSet{}
	if driver != "" {
		unit.Run = withReceipt(a.Run)
	} else if hasFlag("-fix") {
		unit.Run = withoutConflicts(a.Run)
	}

	switch last := os.Args[len(os.Args)-1]; last {
	case "-flags":
	case "-V=full":
		id, err := toolID(driver)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s version devel buildID=%x\n", a.Name, id)
		os.Exit(0)
	default:
		delayFirstCollection()
		if err := prepare(&unit, last, driver); err != nil {
			log.Fatal(err)
		}
	}
	unitchecker.Main(&unit)
}

// prepare adapts the analyzer, and the configuration file, to a unit that is a dependency.
func prepare(unit *analysis.Analyzer, configFile, driver string) error {
	data, err := os.ReadFile(configFile)
	if err != nil {
		return err
	}
	var config unitchecker.Config
	if err := json.Unmarshal(data, &config); err != nil {
		return fmt.Errorf("reading %s: %w", configFile, err)
	}
	// The standard library has no facts: the catalogue describes it.
	skip := config.VetxOnly && config.ModulePath == "" && lower.IsStandard(config.ImportPath) && !strings.HasPrefix(driver, WithStandard)
	if skip {
		unit.Run = func(*analysis.Pass) (any, error) { return nil, nil }
	}
	report := config.VetxOnly && !skip && driver != ""
	if driver == "" && cacheLosesFindings() {
		// Every unit needs this, or it could not read the facts of those that have it.
		report = config.VetxOnly && replayedAsRoot(&config)
		keepFindings(unit, report)
	}
	if !report {
		return nil
	}
	config.VetxOnly = false // so that it prints its findings like a root
	if data, err = json.Marshal(config); err != nil {
		return err
	}
	return os.WriteFile(configFile, data, 0o666)
}

// delayFirstCollection lets the heap reach 64 MB, which most units never do,
// and then lets it triple between collections: nearly all of it stays in use.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(1600) // the first goal is 4 MB at 100
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 200)
}

// hasFlag reports whether the go command passed a flag of its own making, before unitchecker parses them.
func hasFlag(name string) bool { return slices.Contains(os.Args[1:], name) }
