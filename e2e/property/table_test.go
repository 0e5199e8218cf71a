package property_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"github.com/errclasslint/errclasslint/internal/rule"
)

type tableRow struct {
	Failure   string
	Outcomes  []string
	Unknown   bool
	Misrouted rule.Name
}

// Each call of the command loads packages, so there is one function of each shape.
func TestTable(t *testing.T) {
	m, d := newModule(t, "classifiers"), newDice()
	var classifiers []classifier
	for wanted := switchCases; wanted <= typeSwitch; {
		c := randomClassifier(d)
		constant := c.delivery != effect && !slices.ContainsFunc(c.arms, func(a arm) bool { return a.quotes })
		if c.shape == wanted && constant && len(c.arms) >= 4 {
			classifiers = append(classifiers, c)
			wanted++
		}
	}
	trials, _ := runClassifiers(t, m, classifiers)

	for id, tr := range trials {
		t.Run(classifierName(id), func(t *testing.T) {
			var table struct{ Rows []tableRow }
			if err := json.Unmarshal(m.Errclasslint(t, "table", "-json", "./cases/arms", classifierName(id)), &table); err != nil {
				t.Fatal(err)
			}
			tr.compareRows(t, table.Rows)
			if t.Failed() {
				t.Logf("with -seed=%d:\n%s", *seed, gofmt(t, tr.source))
			}
		})
	}
}

func (tr trial) compareRows(t *testing.T, rows []tableRow) {
	t.Helper()
	for s, specimen := range tr.specimens {
		if specimen.Name == "" {
			continue
		}
		i := slices.IndexFunc(rows, func(r tableRow) bool { return r.Failure == specimen.Name })
		if i < 0 {
			t.Errorf("no row for %s", specimen.Name)
			continue
		}
		got := rows[i]
		want := tableRow{Failure: specimen.Name, Outcomes: []string{strconv.Quote(tr.outcomes[original][s])}, Misrouted: tr.misrouted(s)}
		if want.Misrouted == "" && got.Misrouted == tr.misroutedOnArrival(s) {
			want.Misrouted = got.Misrouted
		}
		if got.Unknown || !slices.Equal(got.Outcomes, want.Outcomes) || got.Misrouted != want.Misrouted {
			t.Errorf("%s:\n table %+v\nreally %+v", specimen.Chain, got, want)
		}
	}
}

// misroutedOnArrival returns the rule that specimen s may be a witness for if a
// caller passes it, as the table supposes, or "".
func (tr trial) misroutedOnArrival(s int) rule.Name {
	i := tr.selected(numbered, s)
	if i == none {
		return ""
	}
	switch taker, witness := tr.arms[i], tr.specimens[s].Witness; {
	case witness == "network" && taker.family == broadOS && taker.reading != asNetwork:
		return rule.OSWithoutNet
	case witness == "local" && (taker.family == anyNet || taker.family == broadOS && taker.reading == asNetwork):
		return rule.NetMatchesLocal
	}
	return ""
}
