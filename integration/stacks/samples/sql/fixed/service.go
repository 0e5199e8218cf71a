// Package fixed is the corrected twin of the faulty database/sql service.
package fixed

import (
	"context"
	"database/sql"
	"os"

	"github.com/errclasslint/errclasslint/classifier"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, db *sql.DB, path string) string {
	if err := purge(ctx, db, path); err != nil {
		return classifier.Summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, db *sql.DB, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "DELETE FROM jobs WHERE id = $1", string(id))
	return classifier.WrapTransport("delete job", err)
}

// Ready returns an error unless the server answers.
func Ready(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	return classifier.WrapTransport("check readiness", err)
}
