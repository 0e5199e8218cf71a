// Package baseline records known findings, so that only new ones fail a run.
//
// The file is a header and one sorted line for each finding. It holds no
// counts or line numbers, so that changes on two branches merge line by line.
package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/rule"
)

const (
	header  = "errclasslint baseline version "
	version = 1
)

// A Baseline counts the known findings of each identity.
type Baseline map[finding.Identity]int

// Of returns the baseline that holds exactly these findings.
func Of(findings []finding.Finding) Baseline {
	var sources finding.Sources
	b := make(Baseline)
	for _, f := range findings {
		b[sources.Identify(f)]++
	}
	return b
}

// Filter returns the findings that b does not hold, and the entries that no finding used.
// Of more copies than b knows, the last are new.
func (b Baseline) Filter(findings []finding.Finding) (fresh []finding.Finding, unused Baseline) {
	if len(b) == 0 {
		return findings, nil
	}
	var sources finding.Sources
	unused = maps.Clone(b)
	for _, f := range findings {
		if id := sources.Identify(f); unused[id] > 0 {
			unused[id]--
		} else {
			fresh = append(fresh, f)
		}
	}
	maps.DeleteFunc(unused, func(_ finding.Identity, count int) bool { return count == 0 })
	return fresh, unused
}

// Read reads a baseline file.
func Read(file string) (Baseline, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; create it with -write-baseline", file)
	} else if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b, err := parse(string(data))
	if err != nil {
		return nil, fmt.Errorf("the baseline %s: %w", file, err)
	}
	return b, nil
}

// Write replaces file atomically.
func (b Baseline) Write(file string) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
	}
	if err := atomicwriter.WriteFile(file, []byte(b.format()), mode); err != nil {
		return fmt.Errorf("writing the baseline %s: %w", file, err)
	}
	return nil
}

func (b Baseline) format() string {
	var lines []string
	for id, count := range b {
		lines = append(lines, slices.Repeat([]string{id.String() + "\n"}, count)...)
	}
	slices.Sort(lines)
	return fmt.Sprintf("%s%d\n%s", header, version, strings.Join(lines, ""))
}

func parse(text string) (Baseline, error) {
	b := make(Baseline)
	sawHeader := false
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		fields := strings.Fields(line)
		var err error
		switch line = strings.Join(fields, " "); {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "<<<<<<<"):
			err = errors.New("unresolved merge conflict")
		case !sawHeader || strings.HasPrefix(line, header): // shards' files may be concatenated
			err, sawHeader = checkHeader(line), true
		default:
			err = b.addEntry(fields)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if !sawHeader {
		return nil, errors.New("the file is empty; write it again with -write-baseline")
	}
	return b, nil
}

func checkHeader(line string) error {
	number, isHeader := strings.CutPrefix(line, header)
	n, err := strconv.Atoi(number)
	switch {
	case !isHeader || err != nil || n < 1:
		return fmt.Errorf("want \"%s%d\", in UTF-8", header, version)
	case n > version:
		return fmt.Errorf("version %d is newer than this errclasslint, which reads version %d; upgrade it", n, version)
	}
	return nil
}

func (b Baseline) addEntry(fields []string) error {
	if len(fields) < 4 {
		return errors.New("want a package, a declaration, a rule and code")
	}
	name, err := rule.Parse(fields[2])
	if err != nil {
		return err
	}
	b[finding.Identity{Package: fields[0], Declaration: fields[1], Rule: name, Code: strings.Join(fields[3:], " ")}]++
	return nil
}
