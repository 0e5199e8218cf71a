package classifier_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
)

// People alert on these strings.
func TestNamesAreStable(t *testing.T) {
	want := strings.Fields(`
		network.dns network.refused network.reset network.unreachable network.timeout
		network.tls-certificate network.tls-handshake network.closed network.unexpected-eof
		network.address-in-use network.protocol network.other
		local.not-found local.permission local.exists local.no-space local.too-many-files
		local.is-directory local.not-directory local.timeout local.closed local.broken-pipe local.other
		canceled.canceled canceled.deadline canceled.other
		other.other`)
	clear(classifier.Classes()) // the caller owns the result
	var got []string
	for _, class := range classifier.Classes() {
		got = append(got, class.String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestJSONRoundTrip(t *testing.T) {
	want := append(classifier.Classes(), classifier.Class{})
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got []classifier.Class
	if err := json.Unmarshal(data, &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s decodes as %v, %v", data, got, err)
	}
	if err := json.Unmarshal([]byte(`"local.dns"`), new(classifier.Class)); err == nil {
		t.Error("decoded a class that does not exist")
	}
}
