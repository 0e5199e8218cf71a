// Package run records what each function does with real failures.
package run

import (
	"encoding/json"
	"net/http"
	"os"
	"testing"

	"example.com/scratch/caller"
	"example.com/scratch/status"
	"example.com/scratch/triage"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func TestRecord(t *testing.T) {
	type row struct{ Func, Failure, Origin, Outcome string }
	var rows []row
	for _, failure := range classifiertest.Failures() {
		err := failure.Provoke(t)
		for name, classify := range map[string]func(error) string{
			"ErrnoFirst": triage.ErrnoFirst, "PredicateFirst": triage.PredicateFirst,
			"NetErrorFirst": triage.NetErrorFirst, "Narrowed": triage.Narrowed,
		} {
			rows = append(rows, row{name, failure.Name, string(failure.Class.Origin), classify(err)})
		}
	}
	for _, fault := range []classifiertest.Fault{
		classifiertest.Refuse, classifiertest.Reset, classifiertest.HangUp, classifiertest.Garble, classifiertest.Truncate,
	} {
		for name, request := range map[string]func(*http.Client) string{
			"Compared": status.Compared, "Flattened": status.Flattened, "Body": status.Body, "Method": caller.Method,
		} {
			rows = append(rows, row{name, string(fault), "network", request(classifiertest.Client(t, fault))})
		}
		if fault != classifiertest.Refuse {
			rows = append(rows, row{"Reply", string(fault), "network", status.Reply(classifiertest.Conn(t, fault))})
		}
	}
	data, err := json.Marshal(rows)
	if err == nil {
		err = os.WriteFile("outcomes.json", data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
