package stacks

import (
	"context"
	"net"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// ServePostgres runs a server that lets any client in, and fails its statements.
//
// A stalled statement ends on a cancel request, as a slow one does in Postgres.
// lib/pq would otherwise wait for ever, whatever its context says.
func ServePostgres(t testing.TB, fault classifiertest.Fault) (addr string) {
	canceled, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return serve(t, func(conn *net.TCPConn) {
		backend := pgproto3.NewBackend(conn, conn)
		first, err := backend.ReceiveStartupMessage()
		if err != nil {
			return
		}
		if _, ok := first.(*pgproto3.CancelRequest); ok {
			cancel()
			return
		}
		backend.Send(&pgproto3.AuthenticationOk{})
		backend.Send(&pgproto3.BackendKeyData{ProcessID: 1, SecretKey: []byte{0, 0, 0, 1}})
		for awaitStatement(backend) {
			switch fault {
			case reject:
				backend.Send(&pgproto3.ErrorResponse{Severity: "ERROR", Code: undefinedTable, Message: classifiertest.Secret})
			case stall:
				<-canceled.Done()
				backend.Send(&pgproto3.ErrorResponse{Severity: "ERROR", Code: queryCanceled, Message: "canceling statement"})
			default:
				inflict(fault, conn)
				drain(conn)
			}
		}
	})
}

// SQLSTATE codes.
const (
	undefinedTable = "42P01"
	queryCanceled  = "57014"
)

// awaitStatement reports whether the client sent a whole statement.
func awaitStatement(backend *pgproto3.Backend) bool {
	backend.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
	if backend.Flush() != nil {
		return false
	}
	for {
		message, err := backend.Receive()
		if err != nil {
			return false
		}
		switch message.(type) {
		case *pgproto3.Query, *pgproto3.Sync:
			return true
		}
	}
}
