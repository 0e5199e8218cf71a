package stacks

import (
	"context"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func grpcFailures() []Failure {
	const invoke = "(*google.golang.org/grpc.ClientConn).Invoke"
	inCall := []outcome{
		{fault: reset, class: "network.reset"},
		{fault: hangUp, class: "network.unexpected-eof"},
		{fault: stall, class: "network.timeout"},
		{fault: reject, class: "other.other"},
	}
	return slices.Concat(
		under("grpc/connect", invoke, func(t testing.TB, fault classifiertest.Fault) error {
			return checkHealth(callContext(t, fault), GRPCClient(t, classifiertest.NewServer(t, fault).Addr))
		},
			outcome{fault: refuse, class: "network.refused"},
			outcome{fault: reset, class: "network.reset"},
			outcome{fault: hangUp, class: "network.unexpected-eof"},
			outcome{fault: stall, class: "network.timeout"},
			outcome{fault: classifiertest.Garble, class: "network.protocol"},
		),
		[]Failure{
			{Name: "grpc/connect/untrusted", Call: invoke, Class: "network.tls-certificate", Provoke: func(t testing.TB) error {
				server := httptest.NewUnstartedServer(nil)
				server.Config.ErrorLog = log.New(io.Discard, "", 0)
				server.EnableHTTP2 = true
				server.StartTLS()
				defer server.Close()
				secure := grpc.WithTransportCredentials(credentials.NewClientTLSFromCert(x509.NewCertPool(), ""))
				return checkHealth(t.Context(), GRPCClient(t, server.Listener.Addr().String(), secure))
			}},
			{Name: "grpc/call/canceled", Call: invoke, Class: "canceled.canceled", Provoke: func(t testing.TB) error {
				ctx, cancel := context.WithCancel(t.Context())
				cancel()
				return checkHealth(ctx, GRPCClient(t, serveGRPC(t, stall)))
			}},
		},
		under("grpc/call", invoke, func(t testing.TB, fault classifiertest.Fault) error {
			return checkHealth(callContext(t, fault), GRPCClient(t, serveGRPC(t, fault)))
		}, inCall...),
		under("grpc/stream", "(google.golang.org/grpc.ClientStream).RecvMsg", func(t testing.TB, fault classifiertest.Fault) error {
			client := health.NewHealthClient(GRPCClient(t, serveGRPC(t, fault)))
			stream, err := client.Watch(callContext(t, fault), &health.HealthCheckRequest{})
			if err == nil {
				_, err = stream.Recv()
			}
			return err
		}, inCall...),
	)
}

// GRPCClient returns a client of addr that uses no resolver and no proxy.
func GRPCClient(t testing.TB, addr string, options ...grpc.DialOption) *grpc.ClientConn {
	defaults := []grpc.DialOption{grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy()}
	conn, err := grpc.NewClient("passthrough:///"+addr, append(defaults, options...)...)
	setUp(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

func checkHealth(ctx context.Context, conn *grpc.ClientConn) error {
	_, err := health.NewHealthClient(conn).Check(ctx, &health.HealthCheckRequest{})
	return err
}

// serveGRPC runs a real gRPC server that fails in the middle of every call.
func serveGRPC(t testing.TB, fault classifiertest.Fault) (addr string) {
	ln := &rememberingListener{Listener: listen(t)}
	// A client that is writing takes a reset there, and then reads a mere EOF.
	// So wait for all that it has to send, and send no pings to size the window.
	server := grpc.NewServer(grpc.StaticStreamWindowSize(1<<16), grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		for stream.RecvMsg(new(health.HealthCheckRequest)) == nil {
			continue
		}
		if fault == reject {
			return status.Error(codes.NotFound, "connection refused by "+classifiertest.Secret)
		}
		inflict(fault, ln.last.Load())
		<-t.Context().Done()
		return nil
	}))
	go func() { _ = server.Serve(ln) }()
	t.Cleanup(server.Stop)
	return ln.Addr().String()
}

type rememberingListener struct {
	net.Listener
	last atomic.Pointer[net.TCPConn]
}

func (l *rememberingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		l.last.Store(conn.(*net.TCPConn))
	}
	return conn, err
}
