// Errclasslint reports error classifiers that send network failures the wrong
// way, and transport calls whose errors no classifier can tell apart.
//
// It runs alone, or as a tool of go vet:
//
//	errclasslint [flags] [packages]
//	go vet -vettool="$(which errclasslint)" [flags] [packages]
//
// Run errclasslint -help for the flags, and errclasslint explain for the rules.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/vettool"
)

// errFindings ends a run that worked and has printed findings.
var errFindings = errors.New("there are findings")

func main() {
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main(analyzer.Analyzer)
	}

	interrupts := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		interrupts = append(interrupts, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), interrupts...)
	err := run(ctx, os.Args[1:])
	stop()
	switch {
	case err == nil:
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case errors.Is(err, errFindings):
		os.Exit(1)
	case errors.Is(err, context.Canceled):
		fail("interrupted")
	default:
		fail(err.Error())
	}
}

// run dispatches to a subcommand.
func run(ctx context.Context, args []string) error {
	if len(args) > 0 {
		switch args[0] {
		case "explain":
			return explain(args[1:])
		case "table":
			return tableCommand(ctx, args[1:])
		case "help":
			return flag.ErrHelp
		}
	}
	return lintCommand(ctx, args)
}

// fail prints one message, with its further lines indented, and exits.
func fail(message string) {
	var lines []string
	for line := range strings.SplitSeq(message, "\n") {
		lines = append(lines, finding.Printable(strings.ReplaceAll(line, "\t", "    ")))
	}
	fmt.Fprintf(os.Stderr, "errclasslint: %s\n", strings.Join(lines, "\n    "))
	os.Exit(2)
}
