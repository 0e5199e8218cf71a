package report

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/errclasslint/errclasslint/docs"
	"github.com/errclasslint/errclasslint/internal/finding"
	"github.com/errclasslint/errclasslint/internal/rule"
)

const homePage = "https://github.com/errclasslint/errclasslint"

// SARIF prints the findings as a SARIF 2.1.0 log.
func (r *Report) SARIF(w io.Writer) error {
	run := sarif.NewRunWithInformationURI("errclasslint", homePage)
	run.Tool.Driver.WithVersion(r.Version)
	run.WithColumnKind("utf16CodeUnits")
	for _, name := range rule.All() {
		run.AddRule(string(name)).
			WithDescription(docs.Summary(name)).
			WithFullDescription(sarif.NewMultiformatMessageString(docs.Summary(name))).
			WithHelp(sarif.NewMultiformatMessageString(docs.Page(name)).WithMarkdown(docs.Page(name)))
	}

	copies := make(map[finding.Identity]int)
	for _, f := range r.Findings {
		id := r.sources.Identify(f)
		copies[id]++
		fingerprint := fmt.Sprintf("%.16x:%d", sha256.Sum256([]byte(id.String())), copies[id])
		result := run.CreateResultForRule(string(f.Rule)).
			WithLevel("error").
			WithMessage(message(f.Message)).
			WithLocations([]*sarif.Location{r.location(f.Start, f.End)}).
			WithPartialFingerPrints(map[string]any{"errclasslint/v1": fingerprint})
		for i, step := range f.Related {
			result.AddRelatedLocation(r.location(step.Start, step.End).WithId(i + 1).WithMessage(message(step.Message)))
		}
	}

	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	log.AddRun(run)
	if err := log.PrettyWrite(w); err != nil {
		return err
	}
	_, err = fmt.Fprintln(w)
	return err
}

// message keeps text from reading as one of SARIF's embedded links, "[text](target)".
func message(text string) *sarif.Message {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarif.NewTextMessage(text)
}

func (r *Report) location(start, end finding.Position) *sarif.Location {
	if start.File == "" {
		return sarif.NewLocation()
	}
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri(r.path(start.File))))
	if start.Line > 0 {
		region := sarif.NewRegion().WithStartLine(start.Line)
		if start.Column > 0 {
			region.WithStartColumn(r.column(start))
		}
		if end != start && end.File == start.File && end.Line >= start.Line && end.Column > 0 {
			region.WithEndLine(end.Line).WithEndColumn(r.column(end))
		}
		physical.WithRegion(region)
	}
	return sarif.NewLocationWithPhysicalLocation(physical)
}

// column converts a column from bytes to UTF-16 code units, as editors and browsers count.
func (r *Report) column(p finding.Position) int {
	before, from := r.sources.Line(p)
	if before+from == "" {
		return p.Column
	}
	return len(utf16.Encode([]rune(before))) + 1
}

func uri(path string) string {
	u := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
