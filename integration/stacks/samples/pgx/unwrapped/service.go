// Package unwrapped returns the error of a pgx call as it is, which is a fault only under -transport.
package unwrapped

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/errclasslint/errclasslint/classifier"
)

// Bare needs a wrapper once a pattern names the library.
func Bare(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "SELECT $1::int", 1) // want untyped-transport
	return err
}

// Wrapped has one.
func Wrapped(ctx context.Context, pool *pgxpool.Pool) error {
	_, err := pool.Exec(ctx, "SELECT $1::int", 1)
	return classifier.WrapTransport("check readiness", err)
}
