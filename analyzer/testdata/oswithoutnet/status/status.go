// Package status hands errors on to package summary.
package status

import "example.com/fixtures/oswithoutnet/summary"

func Line(err error) string { return "status: " + summary.Of(err) }
