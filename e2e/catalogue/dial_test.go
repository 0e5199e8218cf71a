//go:build linux

package catalogue

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

var hosts atomic.Int64

// eachBadHost calls use with a name that fails to resolve, once for each fault of a name server.
func (t *trial) eachBadHost(use func(host string)) {
	for _, fault := range []classifiertest.DNSFault{classifiertest.NoSuchHost, classifiertest.ServerFailure, classifiertest.NoAnswer} {
		nameServer.Store(classifiertest.Resolver(t, fault))
		use(fmt.Sprintf("host%d.invalid.", hosts.Add(1))) // a new name cannot share an abandoned lookup
	}
}

func (t *trial) server(fault classifiertest.Fault) string {
	return classifiertest.NewServer(t, fault).Addr
}

// eachBadAddress calls use with addresses that cannot be dialed.
func (t *trial) eachBadAddress(use func(addr string)) {
	use(t.server(classifiertest.Refuse))
	use("127.0.0.1:99999")
	t.eachBadHost(func(host string) { use(host + ":80") })
}

// dialing probes a dial. A call that takes no timeout or context ignores that argument.
func dialing(dial func(ctx context.Context, timeout time.Duration, addr string) error) probe {
	return func(t *trial) {
		t.saw(dial(t.Context(), 0, "127.0.0.1"))
		t.eachBadAddress(func(addr string) {
			t.saw(dial(t.Context(), 0, addr))
			for _, ctx := range t.contexts() {
				t.saw(dial(ctx, 0, addr))
			}
			t.saw(dial(t.Context(), time.Nanosecond, addr))
		})
	}
}

// dialingResolved probes a dial of a resolved address, on its own network and on an unknown one.
func dialingResolved[A any](network string, address func(*trial) A, dial func(context.Context, string, A) error) probe {
	return func(t *trial) {
		addr := address(t)
		for _, ctx := range append(t.contexts(), t.Context()) {
			t.saw(dial(ctx, network, addr))
			t.saw(dial(ctx, "unknown", addr))
		}
	}
}

func refusingTCP(t *trial) netip.AddrPort {
	return netip.MustParseAddrPort(t.server(classifiertest.Refuse))
}

func ownUDP(t *trial) netip.AddrPort { return t.listenUDP().LocalAddr().(*net.UDPAddr).AddrPort() }

func loopbackIP(*trial) netip.Addr { return netip.MustParseAddr("127.0.0.1") }

// socketPath is shorter than those of TempDir, which can be too long for a Unix socket.
func (t *trial) socketPath() string {
	dir, err := os.MkdirTemp("", "")
	t.setUp(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, "socket")
}

// staleUnix returns the address of a Unix socket whose listener has gone.
func staleUnix(t *trial) *net.UnixAddr {
	addr := &net.UnixAddr{Net: "unix", Name: t.socketPath()}
	ln, err := net.ListenUnix("unix", addr)
	t.setUp(err)
	ln.SetUnlinkOnClose(false)
	t.setUp(ln.Close())
	return addr
}

func dialProbes() map[string]probe {
	var (
		dialer net.Dialer
		none   netip.AddrPort
	)
	// A raw socket that is never written to sends nothing.
	const raw = "ip4:253"
	return map[string]probe{
		"net.Dial": dialing(func(_ context.Context, _ time.Duration, addr string) error { return errOf(net.Dial("tcp", addr)) }),
		"net.DialTimeout": dialing(func(_ context.Context, timeout time.Duration, addr string) error {
			return errOf(net.DialTimeout("tcp", addr, timeout))
		}),
		"net.Dialer.Dial": dialing(func(_ context.Context, timeout time.Duration, addr string) error {
			return errOf((&net.Dialer{Timeout: timeout}).Dial("tcp", addr))
		}),
		"net.Dialer.DialContext": dialing(func(ctx context.Context, _ time.Duration, addr string) error {
			return errOf(dialer.DialContext(ctx, "tcp", addr))
		}),
		"net.DialTCP": dialingResolved("tcp", refusingTCP, func(_ context.Context, network string, addr netip.AddrPort) error {
			return errOf(net.DialTCP(network, nil, net.TCPAddrFromAddrPort(addr)))
		}),
		"net.DialUDP": dialingResolved("udp", ownUDP, func(_ context.Context, network string, addr netip.AddrPort) error {
			return errOf(net.DialUDP(network, nil, net.UDPAddrFromAddrPort(addr)))
		}),
		"net.DialUnix": dialingResolved("unix", staleUnix, func(_ context.Context, network string, addr *net.UnixAddr) error {
			return errOf(net.DialUnix(network, nil, addr))
		}),
		"net.DialIP": dialingResolved(raw, loopbackIP, func(_ context.Context, network string, addr netip.Addr) error {
			return errOf(net.DialIP(network, nil, &net.IPAddr{IP: addr.AsSlice()}))
		}),
		"net.Dialer.DialTCP": dialingResolved("tcp", refusingTCP, func(ctx context.Context, network string, addr netip.AddrPort) error {
			return errOf(dialer.DialTCP(ctx, network, none, addr))
		}),
		"net.Dialer.DialUDP": dialingResolved("udp", ownUDP, func(ctx context.Context, network string, addr netip.AddrPort) error {
			return errOf(dialer.DialUDP(ctx, network, none, addr))
		}),
		"net.Dialer.DialUnix": dialingResolved("unix", staleUnix, func(ctx context.Context, network string, addr *net.UnixAddr) error {
			return errOf(dialer.DialUnix(ctx, network, nil, addr))
		}),
		"net.Dialer.DialIP": dialingResolved(raw, loopbackIP, func(ctx context.Context, network string, addr netip.Addr) error {
			return errOf(dialer.DialIP(ctx, network, none.Addr(), addr))
		}),
	}
}

func lookingUp[T any](lookup func(ctx context.Context, host string) (T, error)) probe {
	return func(t *trial) {
		t.eachBadHost(func(host string) {
			for _, ctx := range append([]context.Context{t.Context()}, t.contexts()...) {
				t.saw(errOf(lookup(ctx, host)))
			}
			t.saw(errOf(lookup(t.Context(), "no..name")))
		})
	}
}

func withoutContext[T any](lookup func(string) (T, error)) probe {
	return lookingUp(func(_ context.Context, host string) (T, error) { return lookup(host) })
}

func resolving[T any](resolve func(network, addr string) (T, error), network, port string) probe {
	return func(t *trial) {
		withoutContext(func(host string) (T, error) { return resolve(network, host+port) })(t)
		t.saw(errOf(resolve(network, "127.0.0.1")))
		t.saw(errOf(resolve("unknown", "127.0.0.1"+port)))
	}
}

func lookupProbes() map[string]probe {
	r := net.DefaultResolver
	const unnamed = "127.0.0.77" // in no hosts file
	return map[string]probe{
		"net.LookupHost": withoutContext(net.LookupHost), "net.Resolver.LookupHost": lookingUp(r.LookupHost),
		"net.LookupCNAME": withoutContext(net.LookupCNAME), "net.Resolver.LookupCNAME": lookingUp(r.LookupCNAME),
		"net.LookupMX": withoutContext(net.LookupMX), "net.Resolver.LookupMX": lookingUp(r.LookupMX),
		"net.LookupNS": withoutContext(net.LookupNS), "net.Resolver.LookupNS": lookingUp(r.LookupNS),
		"net.LookupTXT": withoutContext(net.LookupTXT), "net.Resolver.LookupTXT": lookingUp(r.LookupTXT),
		"net.LookupIP": withoutContext(net.LookupIP), "net.Resolver.LookupIPAddr": lookingUp(r.LookupIPAddr),

		"net.LookupAddr":           withoutContext(func(string) ([]string, error) { return net.LookupAddr(unnamed) }),
		"net.Resolver.LookupAddr":  lookingUp(func(ctx context.Context, _ string) ([]string, error) { return r.LookupAddr(ctx, unnamed) }),
		"net.Resolver.LookupIP":    lookingUp(func(ctx context.Context, host string) ([]net.IP, error) { return r.LookupIP(ctx, "ip", host) }),
		"net.Resolver.LookupNetIP": lookingUp(func(ctx context.Context, host string) ([]netip.Addr, error) { return r.LookupNetIP(ctx, "ip", host) }),
		"net.LookupSRV": withoutContext(func(host string) (string, error) {
			name, _, err := net.LookupSRV("", "", host)
			return name, err
		}),
		"net.Resolver.LookupSRV": lookingUp(func(ctx context.Context, host string) (string, error) {
			name, _, err := r.LookupSRV(ctx, "", "", host)
			return name, err
		}),
		"net.ResolveTCPAddr": resolving(net.ResolveTCPAddr, "tcp", ":80"),
		"net.ResolveUDPAddr": resolving(net.ResolveUDPAddr, "udp", ":80"),
		"net.ResolveIPAddr":  resolving(net.ResolveIPAddr, "ip", ""),
	}
}
