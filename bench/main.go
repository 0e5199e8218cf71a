//go:build linux

// Command bench measures the CPU time and peak memory of errclasslint and its
// peers on one module, side by side, and prints Markdown tables. From the
// repository's root:
//
//	GOWORK=off go run -C bench . [flags] /path/to/module [packages]
//
// It works on a copy of the module, with caches of its own. It needs Linux,
// whose /proc shows the memory of a whole process tree.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

const usage = `usage: GOWORK=off go run -C bench . [flags] /path/to/module [packages]

The packages are ./... by default. For the standard library, the module is
$(go env GOROOT)/src.

`

// options is the command line.
type options struct {
	module    string
	patterns  []string
	tools     []tool
	scenarios []scenario
	repeats   int
	editFile  string // relative to module; "" lets the benchmark choose
	linter    string // a built errclasslint; "" builds this checkout's
}

func main() {
	opts, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		// Cancelling ends the running tool and removes the copy and the caches.
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = run(ctx, opts, os.Stdout, os.Stderr)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func parseOptions(args []string, stderr io.Writer) (options, error) {
	var opts options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	tools := flags.String("tools", names(allTools()), "measure these comma-separated `tools`")
	scenarios := flags.String("scenarios", names([]scenario{firstRun, unchanged, edited}),
		"measure these comma-separated `scenarios`, out of "+names(allScenarios()))
	flags.IntVar(&opts.repeats, "repeats", 3, "report the median of `n` runs")
	flags.StringVar(&opts.editFile, "edit", "", "edit a function in this `file`, relative to the module (default: the packages' largest)")
	flags.StringVar(&opts.linter, "errclasslint", "", "measure this `binary` instead of building the checkout")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	if flags.NArg() == 0 {
		flags.Usage()
		return opts, errors.New("no module directory")
	}
	if opts.repeats < 1 {
		return opts, errors.New("-repeats must be at least 1")
	}
	opts.module, opts.patterns = flags.Arg(0), flags.Args()[1:]
	if len(opts.patterns) == 0 {
		opts.patterns = []string{"./..."}
	}
	var toolsErr, scenariosErr error
	opts.tools, toolsErr = pick(allTools(), *tools)
	opts.scenarios, scenariosErr = pick(allScenarios(), *scenarios)
	return opts, errors.Join(toolsErr, scenariosErr)
}

// pick returns the members of all that the comma-separated list names, in the
// order of all.
func pick[T fmt.Stringer](all []T, list string) ([]T, error) {
	wanted := strings.Split(list, ",")
	for _, name := range wanted {
		if !slices.ContainsFunc(all, func(member T) bool { return member.String() == name }) {
			return nil, fmt.Errorf("%q is not one of %s", name, names(all))
		}
	}
	return slices.DeleteFunc(all, func(member T) bool { return !slices.Contains(wanted, member.String()) }), nil
}

func names[T fmt.Stringer](members []T) string {
	var list []string
	for _, member := range members {
		list = append(list, member.String())
	}
	return strings.Join(list, ",")
}
