package classifiertest

import (
	"context"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

// missingHost is rooted, so that no search domain is tried.
const missingHost = Secret + ".invalid."

// Response codes of RFC 1035.
const (
	serverFailure = 2
	noSuchName    = 3
)

var dnsFailures = []Failure{
	network("dns/not-found", classifier.KindDNS, func(t testing.TB) error {
		return errOf(Resolver(t, NoSuchHost).LookupHost(context.Background(), missingHost))
	}),
	network("dns/server-failure", classifier.KindDNS, func(t testing.TB) error {
		return errOf(Resolver(t, ServerFailure).LookupHost(context.Background(), missingHost))
	}),
	network("dns/server-down", classifier.KindDNS, func(t testing.TB) error {
		return errOf(resolver(t, refusingUDPAddr(t), time.Second).LookupHost(context.Background(), missingHost))
	}),
	network("dns/timeout", classifier.KindDNS, func(t testing.TB) error {
		return errOf(Resolver(t, NoAnswer).LookupHost(context.Background(), missingHost))
	}),
	network("dns/context-deadline", classifier.KindDNS, func(t testing.TB) error {
		return errOf(silentResolver(t, time.Minute).LookupIPAddr(expiredContext(t), missingHost))
	}),
	canceled("dns/canceled", classifier.KindCanceled, func(t testing.TB) error {
		return errOf(silentResolver(t, time.Minute).LookupIPAddr(canceledContext(), missingHost))
	}),
	network("dial/dns-not-found", classifier.KindDNS, func(t testing.TB) error {
		dialer := net.Dialer{Resolver: answeringResolver(t, noSuchName)}
		return errOf(dialer.Dial("tcp", missingHost+":80"))
	}),
	network("http/dns-not-found", classifier.KindDNS, func(t testing.TB) error {
		dialer := net.Dialer{Resolver: answeringResolver(t, noSuchName)}
		return get(newClient(t, &http.Transport{DialContext: dialer.DialContext}), secretURL("http", missingHost))
	}),
}

// A DNSFault is a way for a name server to fail.
type DNSFault string

// The name server's faults.
const (
	NoSuchHost    DNSFault = "no-such-host"   // know no name
	ServerFailure DNSFault = "server-failure" // report a failure of its own
	NoAnswer      DNSFault = "no-answer"      // stay silent; the lookup times out at once
)

// Resolver returns a resolver that sends every query to a loopback server
// with the given fault. Names in the hosts file still resolve.
func Resolver(t testing.TB, fault DNSFault) *net.Resolver {
	t.Helper()
	switch fault {
	case NoSuchHost:
		return answeringResolver(t, noSuchName)
	case ServerFailure:
		return answeringResolver(t, serverFailure)
	case NoAnswer:
		return silentResolver(t, time.Millisecond)
	}
	t.Fatalf("classifiertest: unknown DNS fault %q", fault)
	return nil
}

// answeringResolver gets the response code and no records for every query.
func answeringResolver(t testing.TB, code byte) *net.Resolver {
	server := listenUDP(t)
	go func() {
		const headerLen = 12
		message := make([]byte, 1500)
		for {
			n, client, err := server.ReadFrom(message)
			if err != nil {
				return
			}
			if n >= headerLen {
				message[2] |= 0x84       // an authoritative response
				message[3] = 0x80 | code // recursion is available
				_, _ = server.WriteTo(message[:n], client)
			}
		}
	}()
	return resolver(t, server.LocalAddr().String(), time.Minute)
}

func silentResolver(t testing.TB, patience time.Duration) *net.Resolver {
	return resolver(t, listenUDP(t).LocalAddr().String(), patience)
}

// resolver sends every query to addr and waits for patience, whatever the
// system's configuration says.
func resolver(t testing.TB, addr string, patience time.Duration) *net.Resolver {
	// An abandoned lookup goes on in the background, and must not outlive addr.
	ended, end := context.WithCancel(context.Background())
	t.Cleanup(end)
	return &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ended, "udp4", addr)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ended, func() { conn.Close() })
		return queryConn{conn.(*net.UDPConn), patience}, nil
	}}
}

type queryConn struct {
	*net.UDPConn
	patience time.Duration
}

func (c queryConn) SetDeadline(time.Time) error {
	return c.SetReadDeadline(time.Now().Add(c.patience))
}
