// Package samples_test runs each faulty service and its corrected twin on a
// real failure, to show that what the linter reports in them is true.
package samples_test

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/integration/stacks"
	faultygrpc "github.com/errclasslint/errclasslint/integration/stacks/samples/grpc/faulty"
	fixedgrpc "github.com/errclasslint/errclasslint/integration/stacks/samples/grpc/fixed"
	faultyhttp2 "github.com/errclasslint/errclasslint/integration/stacks/samples/http2/faulty"
	fixedhttp2 "github.com/errclasslint/errclasslint/integration/stacks/samples/http2/fixed"
	faultypgx "github.com/errclasslint/errclasslint/integration/stacks/samples/pgx/faulty"
	fixedpgx "github.com/errclasslint/errclasslint/integration/stacks/samples/pgx/fixed"
	faultys3 "github.com/errclasslint/errclasslint/integration/stacks/samples/s3/faulty"
	fixeds3 "github.com/errclasslint/errclasslint/integration/stacks/samples/s3/fixed"
	faultysql "github.com/errclasslint/errclasslint/integration/stacks/samples/sql/faulty"
	fixedsql "github.com/errclasslint/errclasslint/integration/stacks/samples/sql/fixed"
)

const (
	blamesDisk    = "local I/O operation failed"
	blamesNetwork = "network operation failed"
)

func wantLine(t *testing.T, got, prefix string) {
	t.Helper()
	if !strings.HasPrefix(got, prefix) {
		t.Errorf("logged %q, want %q", got, prefix)
	}
}

func wantCauseOnlyInFixed(t *testing.T, faulty, fixed error) {
	t.Helper()
	if faulty == nil || classifier.IsNetwork(faulty) || !classifier.IsNetwork(fixed) {
		t.Errorf("got %s from the faulty service and %s from the fixed one", classifier.Classify(faulty), classifier.Classify(fixed))
	}
}

func jobFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "job")
	if err := os.WriteFile(path, []byte("7"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func refusing(t *testing.T) *classifiertest.Server {
	return classifiertest.NewServer(t, classifiertest.Refuse)
}

func TestS3(t *testing.T) {
	ctx, client := t.Context(), stacks.S3Client(refusing(t).URL)
	wantLine(t, faultys3.Purge(ctx, client, jobFile(t)), blamesDisk)
	wantLine(t, fixeds3.Purge(ctx, client, jobFile(t)), blamesNetwork)
	wantLine(t, fixeds3.Purge(ctx, client, t.TempDir()), blamesDisk)
	wantCauseOnlyInFixed(t, faultys3.Ready(ctx, client), fixeds3.Ready(ctx, client))
}

func TestSQL(t *testing.T) {
	for _, driver := range []string{"pgx", "postgres"} {
		t.Run(driver, func(t *testing.T) {
			ctx, db := t.Context(), stacks.OpenDB(t, driver, stacks.PostgresURL(refusing(t).Addr))
			wantLine(t, faultysql.Purge(ctx, db, jobFile(t)), blamesDisk)
			wantLine(t, fixedsql.Purge(ctx, db, jobFile(t)), blamesNetwork)
			wantLine(t, fixedsql.Purge(ctx, db, t.TempDir()), blamesDisk)
			wantCauseOnlyInFixed(t, faultysql.Ready(ctx, db), fixedsql.Ready(ctx, db))
		})
	}
}

func TestPgx(t *testing.T) {
	ctx, url := t.Context(), stacks.PostgresURL(stacks.ServePostgres(t, classifiertest.Reset))
	connect := func() *pgx.Conn {
		conn, err := pgx.Connect(ctx, url)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close(context.Background()) })
		return conn
	}
	wantLine(t, faultypgx.Purge(ctx, connect(), jobFile(t)), blamesDisk)
	wantLine(t, fixedpgx.Purge(ctx, connect(), jobFile(t)), blamesNetwork)
	wantLine(t, fixedpgx.Purge(ctx, connect(), t.TempDir()), blamesDisk)
	wantCauseOnlyInFixed(t, faultypgx.Ready(ctx, connect()), fixedpgx.Ready(ctx, connect()))
}

func TestGRPC(t *testing.T) {
	ctx, conn := t.Context(), stacks.GRPCClient(t, refusing(t).Addr)
	wantLine(t, faultygrpc.Probe(ctx, conn), "operation failed")
	wantLine(t, fixedgrpc.Probe(ctx, conn), blamesNetwork)
	if faultygrpc.Down(ctx, conn) || !fixedgrpc.Down(ctx, conn) {
		t.Error("only the fixed service should see that the server is down")
	}
}

func TestHTTP2(t *testing.T) {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, refusing(t).URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantLine(t, faultyhttp2.Probe(stacks.HTTP2Transport(t), req), blamesDisk)
	wantLine(t, fixedhttp2.Probe(stacks.HTTP2Transport(t), req), blamesNetwork)
}
