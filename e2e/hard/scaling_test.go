package hard_test

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/errclasslint/errclasslint/analyzer"
	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// BenchmarkScaling reports how many times more time and allocation the analyzer
// needs for ten times the code. The goal for both ratios is at most 12.
//
//	go test ./hard -run='^$' -bench=Scaling -benchtime=10x
func BenchmarkScaling(b *testing.B) {
	for _, dimension := range []struct {
		name     string
		generate generator
		n        int
	}{
		{"functions", manyFunctions, 100},
		{"arms", manyArms, 200},
		{"result-depth", deepCalls, 100},
		{"argument-depth", deepHelpers, 50},
		{"packages", manyPackages, 20},
	} {
		b.Run(dimension.name, func(b *testing.B) {
			subject := func(n int) []*packages.Package {
				m := scratch.New(b)
				dimension.generate(b, m, "large", n)
				pkgs := load(b, m.Dir)
				requireFound(b, planted(b, m, "large").Rule, pkgs)
				return pkgs
			}
			smallCode, largeCode := subject(dimension.n), subject(10*dimension.n)

			// The sizes take turns, so that a busy machine slows both, and
			// the best run of each counts.
			var small, large cost
			for b.Loop() {
				small = small.best(measure(b, smallCode))
				large = large.best(measure(b, largeCode))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small.time.Seconds()*1e3, "ms/n")
			b.ReportMetric(large.time.Seconds()*1e3, "ms/10n")
			b.ReportMetric(float64(large.time)/float64(small.time), "time-ratio")
			b.ReportMetric(float64(small.bytes)/1e6, "MB/n")
			b.ReportMetric(float64(large.bytes)/1e6, "MB/10n")
			b.ReportMetric(float64(large.bytes)/float64(small.bytes), "alloc-ratio")
		})
	}
}

// requireFound keeps an analysis that gave up from passing for a fast one.
func requireFound(b *testing.B, want rule.Name, pkgs []*packages.Package) {
	b.Helper()
	var got []string
	for _, action := range analyse(b, analyzer.Analyzer, pkgs) {
		for _, d := range action.Diagnostics {
			got = append(got, d.Category)
		}
	}
	if len(got) != 1 || got[0] != string(want) {
		b.Fatalf("the findings are %v, want %s alone", got, want)
	}
}

type cost struct {
	time  time.Duration
	bytes uint64
}

func (c cost) best(other cost) cost {
	if c == (cost{}) {
		return other
	}
	return cost{min(c.time, other.time), min(c.bytes, other.bytes)}
}

// measure returns the cost of the analyzer's Run function, without the driver's.
func measure(b *testing.B, pkgs []*packages.Package) (total cost) {
	b.Helper()
	metered := *analyzer.Analyzer
	metered.Run = func(pass *analysis.Pass) (any, error) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		start := time.Now()
		result, err := analyzer.Analyzer.Run(pass)
		total.time += time.Since(start)
		runtime.ReadMemStats(&after)
		total.bytes += after.TotalAlloc - before.TotalAlloc
		return result, err
	}
	runtime.GC()
	analyse(b, &metered, pkgs)
	return total
}
