//go:build linux

package catalogue

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// tlsServer returns an HTTPS server that needs TLS 1.3, and the configuration of a client that trusts it.
func (t *trial) tlsServer() (*httptest.Server, *tls.Config) {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{MinVersion: tls.VersionTLS13}
	server.StartTLS()
	t.Cleanup(server.Close)
	client := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "127.0.0.1"}
	client.RootCAs.AddCert(server.Certificate())
	return server, client
}

// secure completes a handshake over a connection.
func (t *trial) secure(conn, peer *net.TCPConn) *tls.Conn {
	server, config := t.tlsServer()
	client, served := tls.Client(conn, config), make(chan error)
	go func() { served <- tls.Server(peer, server.TLS).Handshake() }()
	t.setUp(client.Handshake())
	t.setUp(<-served)
	return client
}

// keyFiles writes a certificate and its key.
func (t *trial) keyFiles() (cert, key string) {
	server, _ := t.tlsServer()
	private, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	t.setUp(err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "pem")
		t.setUp(os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	return write("CERTIFICATE", server.Certificate().Raw), write("PRIVATE KEY", private)
}

// eachBadHandshake calls use with servers and clients that cannot agree.
func (t *trial) eachBadHandshake(use func(addr string, config *tls.Config)) {
	server, sound := t.tlsServer()
	for _, spoil := range []func(*tls.Config){
		func(c *tls.Config) { c.RootCAs = x509.NewCertPool() },
		func(c *tls.Config) { c.Time = func() time.Time { return server.Certificate().NotAfter.Add(time.Hour) } },
		func(c *tls.Config) { c.ServerName = "other.invalid" },
		func(c *tls.Config) { c.MaxVersion = tls.VersionTLS12 },
		func(c *tls.Config) { c.NextProtos = []string{""} },
		func(c *tls.Config) { c.EncryptedClientHelloConfigList = []byte{0, 4, 0xfe, 0x0d, 0, 0} },
	} {
		config := sound.Clone()
		spoil(config)
		use(server.Listener.Addr().String(), config)
	}
	for _, fault := range []classifiertest.Fault{classifiertest.Reset, classifiertest.HangUp, classifiertest.Garble, classifiertest.Truncate} {
		use(t.server(fault), sound)
	}
}

// shakingHands probes a call that makes the first use of a TLS connection.
func shakingHands(use func(*tls.Conn) error) probe {
	return func(t *trial) {
		t.eachBadHandshake(func(addr string, config *tls.Config) {
			conn, err := net.Dial("tcp", addr)
			t.setUp(err)
			defer conn.Close()
			t.saw(use(tls.Client(conn, config)))
		})
		t.eachMishap(func(conn, _ *net.TCPConn) func() error {
			client := tls.Client(conn, &tls.Config{ServerName: "127.0.0.1"})
			return func() error { return use(client) }
		})
	}
}

func dialingTLS(dial func(ctx context.Context, dialer *tls.Dialer, addr string) (net.Conn, error)) probe {
	return func(t *trial) {
		dialing(func(ctx context.Context, timeout time.Duration, addr string) error {
			return errOf(dial(ctx, &tls.Dialer{NetDialer: &net.Dialer{Timeout: timeout}}, addr))
		})(t)
		t.eachBadHandshake(func(addr string, config *tls.Config) {
			t.saw(errOf(dial(t.Context(), &tls.Dialer{NetDialer: new(net.Dialer), Config: config}, addr)))
		})
		// The listener resets the connection in the end, for a dial that takes no timeout.
		ln := t.listen()
		time.AfterFunc(3*t.patience, func() { ln.Close() })
		t.saw(errOf(dial(t.Context(), &tls.Dialer{NetDialer: &net.Dialer{Timeout: t.patience}}, ln.Addr().String())))
	}
}

func tlsProbes() map[string]probe {
	return map[string]probe{
		"crypto/tls.Conn.Handshake": shakingHands((*tls.Conn).Handshake),
		"crypto/tls.Conn.HandshakeContext": func(t *trial) {
			shakingHands(func(conn *tls.Conn) error { return conn.HandshakeContext(t.Context()) })(t)
			for _, ctx := range t.contexts() {
				conn, _ := t.pair()
				t.saw(tls.Client(conn, &tls.Config{ServerName: "127.0.0.1"}).HandshakeContext(ctx))
			}
		},
		"crypto/tls.Dial": dialingTLS(func(_ context.Context, d *tls.Dialer, addr string) (net.Conn, error) {
			return tls.Dial("tcp", addr, d.Config)
		}),
		"crypto/tls.DialWithDialer": dialingTLS(func(_ context.Context, d *tls.Dialer, addr string) (net.Conn, error) {
			return tls.DialWithDialer(d.NetDialer, "tcp", addr, d.Config)
		}),
		"crypto/tls.Dialer.Dial": dialingTLS(func(_ context.Context, d *tls.Dialer, addr string) (net.Conn, error) {
			return d.Dial("tcp", addr)
		}),
		"crypto/tls.Dialer.DialContext": dialingTLS(func(ctx context.Context, d *tls.Dialer, addr string) (net.Conn, error) {
			return d.DialContext(ctx, "tcp", addr)
		}),
		"crypto/tls.Listen": func(t *trial) {
			server, _ := t.tlsServer()
			listening(takenTCP, func(addr string) error { return errOf(tls.Listen("tcp", addr, server.TLS)) })(t)
			t.saw(errOf(tls.Listen("tcp", takenTCP(t), nil)))
		},
		"crypto/tls.LoadX509KeyPair": onPaths(func(path string) error { return errOf(tls.LoadX509KeyPair(path, path)) }),
	}
}
