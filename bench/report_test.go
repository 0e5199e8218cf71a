//go:build linux

package main

import (
	"io"
	"strings"
	"testing"
)

func TestReportShowsMediansAndTheRatiosThatWereMeasured(t *testing.T) {
	opts, err := parseOptions([]string{"-tools=staticcheck,errclasslint", "-scenarios=first", "m"}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	got := report(opts, &subject{}, results{
		{alone, firstRun}:       {{9, 300, 90}, {1, 300, 90}, {2, 300, 90}},
		{staticcheck, firstRun}: {{3, 200, 200}, {5, 200, 200}},
	})
	const want = `
| CPU s | First run |
|---|---|
| errclasslint | 2.00 |
| staticcheck | 4.00 |

| Peak MB, all processes | First run |
|---|---|
| errclasslint | 300 |
| staticcheck | 200 |

| Peak MB, largest process | First run |
|---|---|
| errclasslint | 90 |
| staticcheck | 200 |

| Run | Measure | Tools | Ratio | Goal |
|---|---|---|---|---|
| First run | CPU s | errclasslint / staticcheck | 0.50 | at most 0.70: met |
| First run | Peak MB, all processes | errclasslint / staticcheck | 1.50 | at most 1.00: missed |
`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}
