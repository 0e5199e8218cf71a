// Package faulty blames the disk for a failed database/sql call. It is wrong on purpose.
package faulty

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"syscall"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, db *sql.DB, path string) string {
	if err := purge(ctx, db, path); err != nil {
		return summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, db *sql.DB, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "DELETE FROM jobs WHERE id = $1", string(id))
	return err
}

func summary(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) { // want os-without-net
		return "local I/O operation failed"
	}
	return "operation failed"
}

// Ready returns an error unless the server answers.
func Ready(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	if err != nil {
		return fmt.Errorf("check readiness: %v", err) // want lost-cause
	}
	return nil
}
