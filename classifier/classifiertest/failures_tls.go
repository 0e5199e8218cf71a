package classifiertest

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

// A handshake sets up a server, and a client that fails to shake hands with it.
type handshake func(testing.TB) (addr string, client *tls.Config)

var tlsFailures = []Failure{
	network("tls/unknown-authority", classifier.KindTLSCertificate, dialTLS(unknownAuthority)),
	network("tls/expired", classifier.KindTLSCertificate, dialTLS(expiredCertificate)),
	network("tls/wrong-host", classifier.KindTLSCertificate, dialTLS(wrongHost)),
	network("tls/alert", classifier.KindTLSHandshake, dialTLS(versionMismatch)),
	network("tls/plain-server", classifier.KindTLSHandshake, dialTLS(plainServer)),

	network("https/unknown-authority", classifier.KindTLSCertificate, getTLS(unknownAuthority)),
	network("https/expired", classifier.KindTLSCertificate, getTLS(expiredCertificate)),
	network("https/wrong-host", classifier.KindTLSCertificate, getTLS(wrongHost)),
	network("https/alert", classifier.KindTLSHandshake, getTLS(versionMismatch)),
	network("https/plain-server", classifier.KindTLSHandshake, getTLS(plainServer)),
	network("https/handshake-timeout", classifier.KindTimeout, func(t testing.TB) error {
		return get(newClient(t, &http.Transport{TLSHandshakeTimeout: brief}), secretURL("https", serve(t, drain)))
	}),

	// In TLS 1.3 the client's handshake succeeds, and its first read gets the alert.
	network("tls/client-certificate-required", classifier.KindTLSHandshake, func(t testing.TB) error {
		server, client := tlsConfigs(t, time.Hour)
		server.ClientAuth = tls.RequireAnyClientCert
		return readByte(tls.Client(dial(t, "tcp", serveTLS(t, server)), client))
	}),
	unmarked("tls/handshake-timeout", classifier.KindTimeout, func(t testing.TB) error {
		ctx, expire := contextEndingWith(t, context.DeadlineExceeded)
		addr := serve(t, afterRequest(func(c net.Conn) { expire(); drain(c) }))
		return tls.Client(dial(t, "tcp", addr), &tls.Config{ServerName: certifiedHost}).HandshakeContext(ctx)
	}),

	// These involve no network.
	local("tls/key-file-missing", classifier.KindNotFound, func(t testing.TB) error {
		return errOf(tls.LoadX509KeyPair(newPath(t), newPath(t)))
	}),
	other("tls/offline-verify", func(t testing.TB) error {
		server, _ := tlsConfigs(t, time.Hour)
		return errOf(server.Certificates[0].Leaf.Verify(x509.VerifyOptions{Roots: x509.NewCertPool()}))
	}),
}

func dialTLS(setup handshake) func(testing.TB) error {
	return func(t testing.TB) error {
		addr, client := setup(t)
		return errOf(tls.Dial("tcp", addr, client))
	}
}

func getTLS(setup handshake) func(testing.TB) error {
	return func(t testing.TB) error {
		addr, client := setup(t)
		return get(newClient(t, &http.Transport{TLSClientConfig: client}), secretURL("https", addr))
	}
}

func unknownAuthority(t testing.TB) (string, *tls.Config) {
	server, client := tlsConfigs(t, time.Hour)
	client.RootCAs = x509.NewCertPool()
	return serveTLS(t, server), client
}

func expiredCertificate(t testing.TB) (string, *tls.Config) {
	server, client := tlsConfigs(t, -time.Hour)
	return serveTLS(t, server), client
}

func wrongHost(t testing.TB) (string, *tls.Config) {
	server, client := tlsConfigs(t, time.Hour)
	client.ServerName = "other." + certifiedHost
	return serveTLS(t, server), client
}

func versionMismatch(t testing.TB) (string, *tls.Config) {
	server, client := tlsConfigs(t, time.Hour)
	server.MinVersion, client.MaxVersion = tls.VersionTLS13, tls.VersionTLS12
	return serveTLS(t, server), client
}

func plainServer(t testing.TB) (string, *tls.Config) {
	return serve(t, afterRequest(reply("HTTP/1.1 400 Bad Request\r\n\r\n"))), &tls.Config{ServerName: certifiedHost}
}

// certifiedHost is only ever a ServerName, and is never resolved.
const certifiedHost = Secret + ".invalid"

// tlsConfigs returns a server whose self-signed certificate expires after
// life, and a client that trusts it.
func tlsConfigs(t testing.TB, life time.Duration) (server, client *tls.Config) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	setUp(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		DNSNames:     []string{certifiedHost},
		NotBefore:    time.Now().Add(-24 * time.Hour),
		NotAfter:     time.Now().Add(life),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	setUp(t, err)
	leaf, err := x509.ParseCertificate(der)
	setUp(t, err)

	server = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}}}
	client = &tls.Config{RootCAs: x509.NewCertPool(), ServerName: certifiedHost}
	client.RootCAs.AddCert(leaf)
	return server, client
}

func serveTLS(t testing.TB, config *tls.Config) string {
	return serve(t, func(c net.Conn) {
		_ = tls.Server(c, config).Handshake()
		drain(c) // closing with data unread would send a reset
	})
}
