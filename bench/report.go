//go:build linux

package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// A cell is one tool in one scenario.
type cell struct {
	tool     toolName
	scenario scenario
}

// results holds the cost of every repeat.
type results map[cell][]cost

// A metric is one part of a cost.
type metric struct {
	title  string
	format string
	of     func(cost) float64
}

var (
	cpuTime        = metric{"CPU s", "%.2f", func(c cost) float64 { return c.cpuSeconds }}
	peakMemory     = metric{"Peak MB, all processes", "%.0f", func(c cost) float64 { return c.peakMB }}
	largestProcess = metric{"Peak MB, largest process", "%.0f", func(c cost) float64 { return c.largestMB }}
)

var scenarioTitles = map[scenario]string{
	firstRun:   "First run",
	unchanged:  "Nothing changed",
	edited:     "One body edited",
	emptyCache: "Empty build cache",
}

// A goal bounds the ratio of one of errclasslint's costs to a peer's.
type goal struct {
	scenario   scenario
	metric     metric
	tool, peer toolName
	atMost     float64 // 0 if the ratio is only reported
}

var goals = []goal{
	{firstRun, cpuTime, underVet, floor, 1.15},
	{firstRun, cpuTime, alone, staticcheck, 0.7},
	{unchanged, cpuTime, alone, staticcheck, 1},
	{edited, cpuTime, alone, staticcheck, 1},
	{firstRun, peakMemory, alone, staticcheck, 1},
	{emptyCache, cpuTime, alone, staticcheck, 0},
}

func (r results) median(t toolName, s scenario, m metric) float64 {
	var values []float64
	for _, c := range r[cell{t, s}] {
		values = append(values, m.of(c))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// report returns the results as Markdown.
func report(opts options, s *subject, r results) string {
	var out strings.Builder
	fmt.Fprintf(&out, "`%s`: %d packages, %d lines with tests. %s, %s/%s, %d CPUs. Median of %d.\n",
		strings.Join(opts.patterns, " "), s.packages, s.lines,
		s.goVersion, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), opts.repeats)
	if s.edit != nil {
		fmt.Fprintf(&out, "The edit adds a statement to `%s` in `%s`.\n", s.edit.function, s.edit.name)
	}
	for _, m := range []metric{cpuTime, peakMemory, largestProcess} {
		out.WriteString(markdownTable(costRows(opts, r, m)))
	}
	if rows := ratioRows(opts, r); len(rows) > 1 {
		out.WriteString(markdownTable(rows))
	}
	return out.String()
}

func costRows(opts options, r results, m metric) [][]string {
	header := []string{m.title}
	for _, s := range opts.scenarios {
		header = append(header, scenarioTitles[s])
	}
	rows := [][]string{header}
	for _, t := range opts.tools {
		row := []string{t.String()}
		for _, s := range opts.scenarios {
			row = append(row, fmt.Sprintf(m.format, r.median(t.name, s, m)))
		}
		rows = append(rows, row)
	}
	return rows
}

// ratioRows has a row for each goal whose two sides were measured.
func ratioRows(opts options, r results) [][]string {
	rows := [][]string{{"Run", "Measure", "Tools", "Ratio", "Goal"}}
	for _, g := range goals {
		if !slices.Contains(opts.scenarios, g.scenario) || r[cell{g.tool, g.scenario}] == nil || r[cell{g.peer, g.scenario}] == nil {
			continue
		}
		ratio := r.median(g.tool, g.scenario, g.metric) / r.median(g.peer, g.scenario, g.metric)
		rows = append(rows, []string{
			scenarioTitles[g.scenario], g.metric.title, fmt.Sprintf("%s / %s", g.tool, g.peer),
			fmt.Sprintf("%.2f", ratio), g.verdict(ratio),
		})
	}
	return rows
}

func (g goal) verdict(ratio float64) string {
	switch {
	case g.atMost == 0:
		return "none"
	case ratio <= g.atMost:
		return fmt.Sprintf("at most %.2f: met", g.atMost)
	}
	return fmt.Sprintf("at most %.2f: missed", g.atMost)
}

func markdownTable(rows [][]string) string {
	var out strings.Builder
	out.WriteString("\n")
	for i, row := range rows {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			out.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return out.String()
}
