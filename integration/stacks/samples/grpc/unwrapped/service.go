// Package unwrapped returns the error of a gRPC call as it is, which is a fault only under -transport.
package unwrapped

import (
	"context"

	health "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/errclasslint/errclasslint/classifier"
)

// Bare needs a wrapper once a pattern names the library.
func Bare(ctx context.Context, client health.HealthClient) error {
	_, err := client.Check(ctx, &health.HealthCheckRequest{}) // want untyped-transport
	return err
}

// Wrapped has one.
func Wrapped(ctx context.Context, client health.HealthClient) error {
	_, err := client.Check(ctx, &health.HealthCheckRequest{})
	return classifier.WrapTransport("check readiness", err)
}
