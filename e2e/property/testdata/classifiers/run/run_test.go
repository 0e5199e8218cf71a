// Package run applies every generated classifier to every specimen.
package run

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/scratch/match"
)

func TestRecord(t *testing.T) {
	var record struct {
		Specimens []specimen
		// Outcomes have one line for each specimen.
		Outcomes []map[string]string
	}
	failures := provoked(t)
	record.Specimens = append(failures, madeUp()...)
	for _, variants := range subjects {
		outcomes := make(map[string]string)
		for name, function := range variants {
			specimens := record.Specimens
			if name == "original" {
				specimens = failures // it may call Error, which panics on a layer with no cause
			}
			var lines []string
			for _, s := range specimens {
				lines = append(lines, apply(function, s.err))
			}
			outcomes[name] = strings.Join(lines, "\n")
		}
		record.Outcomes = append(record.Outcomes, outcomes)
	}

	data, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("record.json", data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func apply(function any, err error) string {
	if classify, ok := function.(func(error) string); ok {
		return classify(err)
	}
	match.Noted = "other"
	function.(func(error))(err)
	return match.Noted
}
