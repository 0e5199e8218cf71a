// Package support imports testing in an ordinary file, so it needs no wrapper.
package support

import (
	"net/http"
	"testing"
)

func Ping(t testing.TB, target string) error { t.Helper(); _, err := http.Get(target); return err }
