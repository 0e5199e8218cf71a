// Package faulty blames the disk for a failed pgx call. It is wrong on purpose.
package faulty

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/jackc/pgx/v5"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, conn *pgx.Conn, path string) string {
	if err := purge(ctx, conn, path); err != nil {
		return summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, conn *pgx.Conn, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "DELETE FROM jobs WHERE id = $1", string(id))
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
func Ready(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, "SELECT $1::int", 1)
	if err != nil {
		return fmt.Errorf("check readiness: %v", err) // want lost-cause
	}
	return nil
}
