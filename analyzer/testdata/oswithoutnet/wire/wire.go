// Package wire is where the network failures of package app arise.
package wire

import (
	"net/http"
	"os"

	pkgerrors "github.com/pkg/errors"
)

func Fetch(target string) error { _, err := http.Get(target); return pkgerrors.Wrap(err, "fetch") }

func Save(path string) error { return pkgerrors.Wrap(os.WriteFile(path, nil, 0o600), "save") }
