// Package fixed is the corrected twin of the faulty pgx service.
package fixed

import (
	"context"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/errclasslint/errclasslint/classifier"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, conn *pgx.Conn, path string) string {
	if err := purge(ctx, conn, path); err != nil {
		return classifier.Summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, conn *pgx.Conn, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "DELETE FROM jobs WHERE id = $1", string(id))
	return classifier.WrapTransport("delete job", err)
}

// Ready returns an error unless the server answers.
func Ready(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "SELECT $1::int", 1)
	return classifier.WrapTransport("check readiness", err)
}
