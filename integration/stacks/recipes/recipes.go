// Package recipes holds the code of docs/libraries.md, to be copied into a service.
package recipes

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"google.golang.org/grpc"

	"github.com/errclasslint/errclasslint/classifier"
)

// MarkUnary is a gRPC client interceptor that records which method failed.
func MarkUnary(ctx context.Context, method string, req, reply any,
	conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	return classifier.WrapTransport(method, invoke(ctx, method, req, reply, conn, options...))
}

// WrapSQL is WrapTransport for a database call made with ctx, in any driver.
func WrapSQL(ctx context.Context, op string, err error) error {
	switch {
	case err == nil:
		return nil
	case err == io.EOF: // lib/pq, when the server hangs up on a new connection
		err = io.ErrUnexpectedEOF
	case ctx.Err() != nil: // lib/pq returns the server's answer to its cancel request
		err = fmt.Errorf("%w: %w", err, ctx.Err())
	}
	return classifier.WrapTransport(op, err)
}

// A StatusError is an HTTP response that reports a failure.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

// ErrorClass counts a proxy's report of a failed upstream as a network failure.
func (e *StatusError) ErrorClass() classifier.Class {
	switch e.Code {
	case http.StatusBadGateway:
		return classifier.Class{Origin: classifier.OriginNetwork, Kind: classifier.KindUnreachable}
	case http.StatusGatewayTimeout:
		return classifier.Class{Origin: classifier.OriginNetwork, Kind: classifier.KindTimeout}
	default:
		return classifier.Class{Origin: classifier.OriginOther, Kind: classifier.KindOther}
	}
}
