package gocmd

import (
	"strings"
	"testing"
)

func TestCheckVersion(t *testing.T) {
	tests := []struct{ goVersion, builtWith, problem string }{
		{"go1.26.0", "go1.26.8", ""},
		{"go1.26.9", "go1.26.8", ""},
		{"go1.26.8", "go1.27.3", ""},
		{"go1.26.8 X:jsonv2", "go1.26.8-X:jsonv2", ""},
		{"", "go1.26.8", ""},
		{"go1.27.3", "devel +abcdef", ""},
		{"go1.25.5", "go1.26.8", "too old"},
		{"go1.9", "go1.26.8", "too old"},
		{"go1.27rc1", "go1.26.8", "too new"},
		{"devel go1.28-abcdef Mon Jan 4", "go1.27.3", "too new"},
	}
	for _, test := range tests {
		err := checkVersion(test.goVersion, "go1.26", test.builtWith)
		if (err == nil) != (test.problem == "") || err != nil && !strings.Contains(err.Error(), test.problem) {
			t.Errorf("%q with a binary of %q: got %v, want %q", test.goVersion, test.builtWith, err, test.problem)
		}
	}
}
