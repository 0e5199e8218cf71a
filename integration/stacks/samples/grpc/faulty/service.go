// Package faulty looks for causes that a gRPC error never holds. It is wrong on purpose.
package faulty

import (
	"context"
	"errors"
	"net"
	"syscall"

	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

// Probe checks a server's health, and returns a line for the log.
func Probe(ctx context.Context, conn *grpc.ClientConn) string {
	err := conn.Invoke(ctx, health.Health_Check_FullMethodName, &health.HealthCheckRequest{}, &health.HealthCheckResponse{})
	var netErr net.Error
	switch {
	case err == nil:
		return "healthy"
	case errors.As(err, &netErr): // want never-matches
		return "network operation failed"
	default:
		return "operation failed"
	}
}

// Down reports whether a server refuses connections.
func Down(ctx context.Context, conn *grpc.ClientConn) bool {
	_, err := health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{})
	return errors.Is(err, syscall.ECONNREFUSED) // want never-matches
}
