package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/internal/report"
	"github.com/errclasslint/errclasslint/internal/rule"
)

const usage = `Errclasslint finds error classifiers that send network failures the wrong way.

  errclasslint [flags] [packages]  lint; by default every module here or below
  errclasslint explain [RULE]      list the rules, or print one's page
  errclasslint table PACKAGE FUNC  show what FUNC does with each real failure

Settings, which go vet -vettool=PATH takes too:
  -disable RULE,...       turn these rules off
  -tests                  report in _test.go files too
  -transport PATTERN,...  more transport calls: packages, functions or methods
  -wrapper PATH.FUNC      the function that fixes wrap errors with
  -unsafe-fixes           also offer fixes that may change other outcomes
  -tags TAG,...           build tags
Flags:
  -fix                    apply fixes, then print the findings that remain
  -diff                   with -fix, print a diff and change nothing
  -baseline FILE          report only findings that FILE does not hold
  -write-baseline FILE    record today's findings in FILE
  -format FORMAT          text (the default), sarif or github
  -json                   print what go vet -json prints; exit 0 on findings
  -version                print the version

Exit status: 0 clean, 1 findings, 2 could not analyse.
`

// formats holds the printer for each value of -format.
var formats = map[string]func(*report.Report, io.Writer) error{
	"text":   (*report.Report).Text,
	"sarif":  (*report.Report).SARIF,
	"github": (*report.Report).GitHub,
}

// options is a parsed command line.
type options struct {
	patterns      []string
	tags          string
	fix, diff     bool
	baseline      string
	writeBaseline string
	format        string
	json          bool
	version       bool

	// The analyzer's own flags: as the vet tool needs them, and those that matter here too.
	settings    []string
	wrapper     string
	unsafeFixes bool
	disabled    []rule.Name
}

func parseOptions(args []string) (*options, error) {
	o := new(options)
	flags := flag.NewFlagSet("errclasslint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&o.tags, "tags", "", "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.Func("baseline", "", fileName(&o.baseline))
	flags.Func("write-baseline", "", fileName(&o.writeBaseline))
	flags.StringVar(&o.format, "format", "text", "")
	flags.BoolVar(&o.json, "json", false, "")
	flags.BoolVar(&o.version, "version", false, "")
	analyzer.Analyzer.Flags.VisitAll(func(f *flag.Flag) { flags.Var(f.Value, f.Name, "") })

	var err error
	if o.patterns, err = parseInterleaved(flags, args); err != nil {
		return nil, err
	}
	analyzer.Analyzer.Flags.VisitAll(o.readSetting)
	return o, o.validate()
}

// parseInterleaved returns the operands. None starts with a hyphen, so flags may follow them.
func parseInterleaved(flags *flag.FlagSet, args []string) (operands []string, err error) {
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, fmt.Errorf("%w (see errclasslint -help)", err)
		}
		if args = flags.Args(); len(args) > 0 {
			operands, args = append(operands, args[0]), args[1:]
		}
	}
	return operands, nil
}

// fileName refuses an empty name, which an unset shell variable would give.
func fileName(name *string) func(string) error {
	return func(value string) error {
		if *name = value; value == "" {
			return errors.New("want a file name")
		}
		return nil
	}
}

func (o *options) readSetting(f *flag.Flag) {
	value := f.Value.String()
	switch f.Name {
	case "unsafe-fixes":
		o.unsafeFixes = value == "true"
		return
	case "wrapper":
		o.wrapper = value
	case "disable":
		for item := range strings.SplitSeq(value, ",") {
			if name, err := rule.Parse(item); err == nil {
				o.disabled = append(o.disabled, name)
			}
		}
	}
	if value != f.DefValue {
		o.settings = append(o.settings, "-"+f.Name+"="+value)
	}
}

func (o *options) validate() error {
	formatted := o.json || o.format != "text"
	switch {
	case formats[o.format] == nil:
		return fmt.Errorf("unknown format %q; the formats are text, sarif and github", o.format)
	case slices.Contains(o.patterns, ""):
		return errors.New("a package pattern is empty")
	case o.json && o.format != "text":
		return errors.New("-json and -format cannot be used together")
	case o.diff && !o.fix:
		return errors.New("-diff needs -fix")
	case o.diff && formatted:
		return errors.New("-diff cannot be used with -json or -format")
	case o.writeBaseline != "" && (o.baseline != "" || o.fix || formatted):
		return errors.New("-write-baseline cannot be used with -baseline, -fix, -json or -format")
	}
	_, err := analyzer.New(analyzer.Config{Wrapper: o.wrapper})
	return err
}

// version returns the version that the go command stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func printVersion() {
	fmt.Printf("errclasslint %s, built with %s for %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
