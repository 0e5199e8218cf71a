package finding

import (
	"path/filepath"
	"testing"
)

func TestPositionText(t *testing.T) {
	for text, want := range map[string]Position{
		"/m/a.go:3:7":    {"/m/a.go", 3, 7},
		`C:\m\a.go:3:7`:  {`C:\m\a.go`, 3, 7},
		"/m:1/a::b.go:3": {"/m:1/a::b.go", 3, 0},
		"a.go":           {"a.go", 0, 0},
		"-":              {},
	} {
		var got Position
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want || got.String() != text {
			t.Errorf("%q reads as %#v, %v; want %#v", text, got, err, want)
		}
	}
}

func TestShortPath(t *testing.T) {
	for file, want := range map[string]string{
		"/home/m/a/a.go":   "a/a.go",
		"/home/n/a.go":     "../n/a.go",
		"/usr/go/net/a.go": "/usr/go/net/a.go",
		"":                 "",
	} {
		if got := ShortPath(filepath.FromSlash("/home/m"), filepath.FromSlash(file)); got != filepath.FromSlash(want) {
			t.Errorf("ShortPath(%q) = %q, want %q", file, got, want)
		}
	}
}
