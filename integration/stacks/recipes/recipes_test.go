package recipes_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthserver "google.golang.org/grpc/health"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/integration/stacks"
	"github.com/errclasslint/errclasslint/integration/stacks/recipes"
)

func wantClass(t *testing.T, err error, want string) {
	t.Helper()
	if got := classifier.Classify(err).String(); got != want {
		t.Errorf("got %q, want %q for %s: %v", got, want, classifiertest.Chain(err), err)
	}
}

func TestMarkUnaryKeepsTheStatusCode(t *testing.T) {
	ln, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	health.RegisterHealthServer(server, healthserver.NewServer())
	go func() { _ = server.Serve(ln) }()
	defer server.Stop()

	for _, test := range []struct {
		addr, service string
		code          codes.Code
		class         string
	}{
		{ln.Addr().String(), "", codes.OK, ""},
		{ln.Addr().String(), "missing", codes.NotFound, "other.other"},
		{classifiertest.NewServer(t, classifiertest.Refuse).Addr, "", codes.Unavailable, "network.refused"},
	} {
		client := health.NewHealthClient(stacks.GRPCClient(t, test.addr, grpc.WithChainUnaryInterceptor(recipes.MarkUnary)))
		_, err := client.Check(t.Context(), &health.HealthCheckRequest{Service: test.service})
		wantClass(t, err, test.class)
		if got := status.Code(err); got != test.code {
			t.Errorf("got code %s, want %s", got, test.code)
		}
		marked, ok := errors.AsType[*classifier.TransportError](err)
		if err != nil && (!ok || marked.Op != health.Health_Check_FullMethodName) {
			t.Errorf("%v does not name the method", err)
		}
	}
}

func TestWrapSQLSettlesEveryDriver(t *testing.T) {
	for _, f := range stacks.Failures() {
		if !strings.HasPrefix(f.Name, "sql-") && !strings.HasPrefix(f.Name, "pgx/") || strings.HasSuffix(f.Name, "/stall") {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			err := recipes.WrapSQL(t.Context(), "query", f.Provoke(t))
			if answered := strings.HasSuffix(f.Name, "/reject"); classifier.IsNetwork(err) == answered {
				t.Errorf("got %s for %v", classifier.Classify(err), err)
			}
		})
	}
}

func TestWrapSQLOnAStall(t *testing.T) {
	for _, driver := range []string{"pgx", "postgres"} {
		db := stacks.OpenDB(t, driver, stacks.PostgresURL(stacks.ServePostgres(t, classifiertest.Stall)))
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err := db.ExecContext(ctx, "DELETE FROM jobs")
		wantClass(t, recipes.WrapSQL(ctx, "delete jobs", err), "network.timeout")
		cancel()
	}
}

func TestWrapSQLLeavesNoRowsAnAnswer(t *testing.T) {
	for _, noRows := range []error{sql.ErrNoRows, pgx.ErrNoRows} {
		err := recipes.WrapSQL(t.Context(), "query", noRows)
		wantClass(t, err, "other.other")
		if !errors.Is(err, noRows) {
			t.Errorf("%v no longer matches", noRows)
		}
	}
}

func TestStatusErrorSpeaksForItself(t *testing.T) {
	for code, want := range map[int]string{
		http.StatusBadGateway:     "network.unreachable",
		http.StatusGatewayTimeout: "network.timeout",
		http.StatusForbidden:      "other.other",
	} {
		err := fmt.Errorf("fetch: %w", &recipes.StatusError{Code: code})
		wantClass(t, err, want)
		wantClass(t, classifier.WrapTransport("fetch", err), want)
	}
}

func TestDocsShowTheseRecipes(t *testing.T) {
	source, err := os.ReadFile("recipes.go")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../../../docs/libraries.md")
	if err != nil {
		t.Fatal(err)
	}
	_, declarations, _ := strings.Cut(string(source), "\n)\n\n")
	for paragraph := range strings.SplitSeq(declarations, "\n\n") {
		if !strings.Contains(string(page), paragraph) {
			t.Errorf("docs/libraries.md lacks:\n%s", paragraph)
		}
	}
}
