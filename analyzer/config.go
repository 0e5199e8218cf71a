package analyzer

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/flow"
	"github.com/errclasslint/errclasslint/internal/rule"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// Config holds the settings. The zero value enables every rule.
type Config struct {
	// Disable lists the rules to turn off.
	Disable []string `json:"disable"`
	// Tests reports findings in _test.go files too.
	Tests bool `json:"tests"`
	// Transport lists further transport calls: a package ("example.com/kv", or
	// "example.com/kv/..." with those below it), a function ("example.com/kv.Get"),
	// a type's methods ("example.com/kv.Client") or one of them ("example.com/kv.Client.Get").
	Transport []string `json:"transport"`
	// Wrapper is the func(op string, err error) error that fixes wrap with, as
	// "example.com/errs.Transport". The default is classifier.WrapTransport.
	Wrapper string `json:"wrapper"`
	// UnsafeFixes also offers fixes that may change the outcome of other failures.
	UnsafeFixes bool `json:"unsafe-fixes"`
}

// settings is a Config that has been checked and parsed.
type settings struct {
	disabled    []rule.Name
	flow        flow.Options
	wrapper     symbol.Func
	unsafeFixes bool
}

func (c *Config) parse() (settings, error) {
	s := settings{flow: flow.Options{Tests: c.Tests}, unsafeFixes: c.UnsafeFixes}
	for _, text := range c.Disable {
		name, err := rule.Parse(text)
		if err != nil {
			return s, fmt.Errorf("disable: %w", err)
		}
		s.disabled = append(s.disabled, name)
	}
	for _, text := range c.Transport {
		pattern, err := symbol.ParsePattern(text)
		if err != nil {
			return s, fmt.Errorf("transport: %w", err)
		}
		s.flow.Transport = append(s.flow.Transport, pattern)
	}
	var err error
	if s.wrapper, err = symbol.ParseFunc(cmp.Or(c.Wrapper, failure.ClassifierPath+".WrapTransport")); err != nil {
		return s, fmt.Errorf("wrapper: %w", err)
	}
	return s, nil
}

func (s settings) enabled(name rule.Name) bool { return !slices.Contains(s.disabled, name) }

// bind defines one flag for each setting.
func (c *Config) bind(flags *flag.FlagSet) {
	flags.Var(&listFlag{c, &c.Disable}, "disable", "turn off these comma-separated `rules`")
	flags.BoolVar(&c.Tests, "tests", c.Tests, "report in _test.go files too")
	flags.Var(&listFlag{c, &c.Transport}, "transport", "treat calls that match these comma-separated `patterns` as transport calls")
	flags.StringVar(&c.Wrapper, "wrapper", c.Wrapper, "the `function` that fixes wrap with, as path.Name")
	flags.BoolVar(&c.UnsafeFixes, "unsafe-fixes", c.UnsafeFixes, "also offer fixes that may change other outcomes")
}

// A listFlag appends comma-separated items to one of a Config's lists.
type listFlag struct {
	config *Config
	items  *[]string
}

func (f *listFlag) String() string {
	if f.items == nil {
		return ""
	}
	return strings.Join(*f.items, ",")
}

func (f *listFlag) Set(value string) error {
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			*f.items = append(*f.items, item)
		}
	}
	_, err := f.config.parse()
	return err
}
