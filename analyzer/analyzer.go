// Package analyzer defines the errclasslint analysis pass.
package analyzer

import "golang.org/x/tools/go/analysis"

// Analyzer is the pass with default settings, which its flags change.
var Analyzer = build(new(Config))

// New returns the pass with the given settings, or an error that names a bad one.
func New(config Config) (*analysis.Analyzer, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	return build(&config), nil
}

func build(config *Config) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name: "errclasslint",
		Doc:  "report error classifiers that send network failures the wrong way",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	config.bind(&a.Flags)
	return a
}
