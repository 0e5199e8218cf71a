// Package run makes the origin of every generated flow fail.
package run

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/scratch/kit"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

type subject struct {
	boundary, last func(*kit.Scene) error
	entry          func(*kit.Scene) string
}

type sighting struct {
	Chain                 string
	Network, Local, Typed bool
}

func TestRecord(t *testing.T) {
	record := make([]struct {
		Boundary, Arrived sighting
		Outcome           string
	}, len(subjects))
	shared := newScene(t)
	for id, s := range subjects {
		t.Run("", func(t *testing.T) {
			// A connection reports its reset only once.
			fresh := func() *kit.Scene {
				scene := shared
				scene.Conn = classifiertest.Conn(t, classifiertest.Reset)
				return &scene
			}
			record[id].Boundary = sight(t, s.boundary(fresh()))
			record[id].Arrived = sight(t, s.last(fresh()))
			record[id].Outcome = s.entry(fresh())
			if record[id].Outcome == "done" {
				t.Fatal("the origin did not fail")
			}
		})
	}

	data, err := json.Marshal(record)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("record.json", data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func newScene(t *testing.T) kit.Scene {
	refusing := classifiertest.NewServer(t, classifiertest.Refuse)
	resetting := classifiertest.NewServer(t, classifiertest.Reset)
	request, err := http.NewRequest(http.MethodGet, refusing.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	t.Cleanup(cancel)
	return kit.Scene{
		RefusingURL: refusing.URL, ResettingURL: resetting.URL,
		RefusingAddr: refusing.Addr, BusyAddr: resetting.Addr,
		MissingPath: filepath.Join(t.TempDir(), "missing"),
		Request:     request, Expired: expired,
	}
}

func sight(t *testing.T, err error) sighting {
	if err == nil {
		t.Fatal("the origin did not fail")
	}
	chain := classifiertest.Chain(err)
	return sighting{
		Chain:   chain,
		Network: holds[*net.OpError](err),
		Local:   holds[*fs.PathError](err) || holds[*os.LinkError](err),
		Typed: slices.ContainsFunc([]string{".stepError", "kit.wrappedError", "classifier."}, func(name string) bool {
			return strings.Contains(chain, name)
		}),
	}
}

func holds[T error](err error) bool {
	_, ok := errors.AsType[T](err)
	return ok
}
