package main

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/errclasslint/errclasslint/internal/finding"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(file *os.File) bool { return isTerminal(file) && os.Getenv("NO_COLOR") == "" }

// A progressLine keeps one line of a terminal's standard error up to date.
// It uses no escape sequences, so it suits NO_COLOR and any console.
type progressLine struct {
	packages int
	drawn    time.Time
	width    int // of what is on the line
}

func (p *progressLine) analysed(importPath string) {
	p.packages++
	if time.Since(p.drawn) < 100*time.Millisecond {
		return
	}
	p.drawn, p.width = time.Now(), 79
	if columns, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && columns > 1 {
		p.width = columns - 1
	}
	line := fmt.Sprintf("analysing: %d done, %s", p.packages, finding.Printable(importPath))
	fmt.Fprintf(os.Stderr, "\r%-*.*s", p.width, p.width, line)
}

func (p *progressLine) clear() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
	}
	*p = progressLine{}
}
