package stacks

import (
	"context"
	"database/sql"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"
	_ "github.com/lib/pq"              // the driver "postgres"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func postgresFailures() []Failure {
	const (
		ping  = "(*database/sql.DB).PingContext"
		exec  = "(*database/sql.DB).ExecContext"
		query = "(*database/sql.DB).QueryContext"
	)
	pgxConnect := []outcome{
		{fault: refuse, class: "network.refused"},
		{fault: reset, class: "network.reset"},
		{fault: hangUp, class: "network.unexpected-eof"},
		{fault: stall, class: "network.timeout"},
	}
	// For a statement without arguments, pgx keeps only "conn closed".
	pgxExec := []outcome{
		{fault: reset, class: "network.closed"},
		{fault: hangUp, class: "network.closed"},
		{fault: stall, class: "network.timeout"},
		{fault: reject, class: "other.other"},
	}
	pgxQuery := []outcome{
		{fault: reset, class: "network.reset"},
		{fault: hangUp, class: "other.other", wrapped: "network.unexpected-eof"},
		{fault: stall, class: "network.timeout"},
		{fault: reject, class: "other.other"},
	}
	pqStatement := []outcome{
		{fault: reset, class: "network.reset"},
		{fault: hangUp, class: "network.closed"},
		{fault: stall, class: "other.other"}, // the server's answer to a cancel request
		{fault: reject, class: "other.other"},
	}
	return slices.Concat(
		under("pgx/connect", "github.com/jackc/pgx/v5.Connect", connectPgx, pgxConnect...),
		under("pgx/exec", "(*github.com/jackc/pgx/v5.Conn).Exec", usePgx(execPgx), pgxExec...),
		under("pgx/query", "(*github.com/jackc/pgx/v5.Conn).Query", usePgx(queryPgx), pgxQuery...),
		under("sql-pgx/connect", ping, pingSQL("pgx"), pgxConnect...),
		under("sql-pgx/exec", exec, useSQL("pgx", execSQL), throughSQL(pgxExec)...),
		under("sql-pgx/query", query, useSQL("pgx", querySQL), throughSQL(pgxQuery)...),
		under("sql-pq/connect", ping, pingSQL("postgres"),
			outcome{fault: refuse, class: "network.refused"},
			outcome{fault: reset, class: "network.reset"},
			outcome{fault: hangUp, class: "other.other"}, // a bare io.EOF, which WrapTransport passes
			outcome{fault: stall, class: "network.timeout"},
		),
		under("sql-pq/exec", exec, useSQL("postgres", execSQL), pqStatement...),
		under("sql-pq/query", query, useSQL("postgres", querySQL), pqStatement...),
		under("sql-pq/conn", "(*database/sql.Conn).ExecContext", useSQL("postgres", execOnConn), pqStatement...),
	)
}

// throughSQL adjusts pgx's outcomes for database/sql, which reports a stall as
// the context's bare error.
func throughSQL(native []outcome) []outcome {
	outcomes := slices.Clone(native)
	for i, o := range outcomes {
		if o.fault == stall {
			outcomes[i].class, outcomes[i].wrapped = "canceled.deadline", o.class
		}
	}
	return outcomes
}

const (
	plainStatement = "DELETE FROM jobs"
	boundStatement = "SELECT state FROM jobs WHERE id = $1"
)

func execPgx(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, plainStatement)
	return err
}

func queryPgx(ctx context.Context, conn *pgx.Conn) error {
	rows, err := conn.Query(ctx, boundStatement, 7)
	rows.Close()
	return err
}

func execSQL(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, plainStatement)
	return err
}

func execOnConn(ctx context.Context, db *sql.DB) error {
	conn, err := db.Conn(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.ExecContext(ctx, plainStatement)
	return err
}

func querySQL(ctx context.Context, db *sql.DB) error {
	rows, err := db.QueryContext(ctx, boundStatement, 7)
	if err == nil {
		rows.Close()
	}
	return err
}

// PostgresURL returns a connection string with made-up credentials.
func PostgresURL(addr string) string {
	return "postgres://app:" + classifiertest.Secret + "@" + addr + "/app?sslmode=disable"
}

func connectPgx(t testing.TB, fault classifiertest.Fault) error {
	_, err := pgx.Connect(callContext(t, fault), PostgresURL(classifiertest.NewServer(t, fault).Addr))
	return err
}

func usePgx(call func(context.Context, *pgx.Conn) error) func(testing.TB, classifiertest.Fault) error {
	return func(t testing.TB, fault classifiertest.Fault) error {
		conn, err := pgx.Connect(t.Context(), PostgresURL(ServePostgres(t, fault)))
		setUp(t, err)
		t.Cleanup(func() { _ = conn.Close(context.Background()) })
		return call(callContext(t, fault), conn)
	}
}

// OpenDB returns a pool that is closed when the test ends.
func OpenDB(t testing.TB, driver, url string) *sql.DB {
	db, err := sql.Open(driver, url)
	setUp(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func pingSQL(driver string) func(testing.TB, classifiertest.Fault) error {
	return func(t testing.TB, fault classifiertest.Fault) error {
		url := PostgresURL(classifiertest.NewServer(t, fault).Addr)
		if driver == "postgres" && fault == stall {
			// lib/pq does not watch the context while it waits for the greeting.
			return OpenDB(t, driver, url+"&connect_timeout=1").PingContext(t.Context())
		}
		return OpenDB(t, driver, url).PingContext(callContext(t, fault))
	}
}

func useSQL(driver string, call func(context.Context, *sql.DB) error) func(testing.TB, classifiertest.Fault) error {
	return func(t testing.TB, fault classifiertest.Fault) error {
		db := OpenDB(t, driver, PostgresURL(ServePostgres(t, fault)))
		conn, err := db.Conn(t.Context()) // so that the deadline covers the statement alone
		setUp(t, err)
		setUp(t, conn.Close())
		return call(callContext(t, fault), db)
	}
}
