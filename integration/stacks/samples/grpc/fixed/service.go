// Package fixed is the corrected twin of the faulty gRPC service.
package fixed

import (
	"context"

	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/errclasslint/errclasslint/classifier"
)

// Probe checks a server's health, and returns a line for the log.
func Probe(ctx context.Context, conn *grpc.ClientConn) string {
	err := conn.Invoke(ctx, health.Health_Check_FullMethodName, &health.HealthCheckRequest{}, &health.HealthCheckResponse{})
	if err != nil {
		return classifier.Summary(err)
	}
	return "healthy"
}

// Down reports whether a server refuses connections.
func Down(ctx context.Context, conn *grpc.ClientConn) bool {
	_, err := health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{})
	return classifier.Classify(err).Kind == classifier.KindRefused
}
