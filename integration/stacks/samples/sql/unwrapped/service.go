// Package unwrapped returns the error of a database/sql call as it is, which is a fault only under -transport.
package unwrapped

import (
	"context"
	"database/sql"

	"github.com/errclasslint/errclasslint/classifier"
)

// Bare needs a wrapper once a pattern names the library.
func Bare(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, "SELECT 1") // want untyped-transport
	return err
}

// Wrapped has one.
func Wrapped(ctx context.Context, tx *sql.Tx) error {
	_, err := tx.ExecContext(ctx, "SELECT 1")
	return classifier.WrapTransport("check readiness", err)
}
