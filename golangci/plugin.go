// Package golangci registers errclasslint as a golangci-lint module plugin.
//
// The directory example holds the two files that build and enable it.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/errclasslint/errclasslint/analyzer"
)

func init() {
	register.Plugin("errclasslint", New)
}

// New returns the plugin for the settings that golangci-lint read from
// .golangci.yml, which are those of [analyzer.Config]. An unknown or invalid
// setting is an error that names it.
func New(settings any) (register.LinterPlugin, error) {
	config, err := register.DecodeSettings[analyzer.Config](settings)
	if err != nil {
		return nil, err
	}
	a, err := analyzer.New(config)
	if err != nil {
		return nil, err
	}
	return plugin{adapt(a)}, nil
}

type plugin struct {
	analyzer *analysis.Analyzer
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{p.analyzer}, nil
}

func (plugin) GetLoadMode() string {
	return register.LoadModeTypesInfo
}
