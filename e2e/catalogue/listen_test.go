//go:build linux

package catalogue

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"time"
)

var loopback = net.IPv4(127, 0, 0, 1)

func (t *trial) listen() *net.TCPListener {
	ln, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: loopback})
	t.setUp(err)
	t.closeLater(ln)
	return ln
}

func (t *trial) listenUDP() *net.UDPConn {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: loopback})
	t.setUp(err)
	t.closeLater(conn)
	return conn
}

func (t *trial) listenUnix() *net.UnixListener {
	ln, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: t.socketPath()})
	t.setUp(err)
	t.closeLater(ln)
	return ln
}

func takenTCP(t *trial) string { return t.listen().Addr().String() }

func takenUDP(t *trial) string { return ownUDP(t).String() }

func listening(taken func(*trial) string, listen func(addr string) error) probe {
	return func(t *trial) {
		t.saw(listen(taken(t)))
		t.saw(listen("127.0.0.1"))
		t.eachBadHost(func(host string) { t.saw(listen(host + ":80")) })
	}
}

type deadlineListener interface {
	net.Listener
	SetDeadline(time.Time) error
}

func accepting[L deadlineListener, C any](listen func(*trial) L, accept func(L) (C, error)) probe {
	return func(t *trial) {
		ln := listen(t)
		t.setUp(ln.SetDeadline(time.Now()))
		t.saw(errOf(accept(ln)))
		t.setUp(ln.Close())
		t.saw(errOf(accept(ln)))
	}
}

func listenProbes() map[string]probe {
	var config net.ListenConfig
	tcp, unix := (*trial).listen, (*trial).listenUnix
	return map[string]probe{
		"net.Listen":       listening(takenTCP, func(addr string) error { return errOf(net.Listen("tcp", addr)) }),
		"net.ListenPacket": listening(takenUDP, func(addr string) error { return errOf(net.ListenPacket("udp", addr)) }),
		"net.ListenConfig.Listen": listening(takenTCP, func(addr string) error {
			return errOf(config.Listen(context.Background(), "tcp", addr))
		}),
		"net.ListenConfig.ListenPacket": listening(takenUDP, func(addr string) error {
			return errOf(config.ListenPacket(context.Background(), "udp", addr))
		}),
		"net.ListenTCP": func(t *trial) {
			t.saw(errOf(net.ListenTCP("tcp", net.TCPAddrFromAddrPort(netip.MustParseAddrPort(takenTCP(t))))))
		},
		"net.ListenUDP":      func(t *trial) { t.saw(errOf(net.ListenUDP("udp", net.UDPAddrFromAddrPort(ownUDP(t))))) },
		"net.ListenUnix":     func(t *trial) { t.saw(errOf(net.ListenUnix("unix", staleUnix(t)))) },
		"net.ListenUnixgram": func(t *trial) { t.saw(errOf(net.ListenUnixgram("unixgram", staleUnix(t)))) },
		"net.ListenIP":       func(t *trial) { t.saw(errOf(net.ListenIP("unknown", &net.IPAddr{IP: loopback}))) },

		"net.Listener.Accept":         accepting(func(t *trial) deadlineListener { return t.listen() }, deadlineListener.Accept),
		"net.TCPListener.Accept":      accepting(tcp, (*net.TCPListener).Accept),
		"net.TCPListener.AcceptTCP":   accepting(tcp, (*net.TCPListener).AcceptTCP),
		"net.UnixListener.Accept":     accepting(unix, (*net.UnixListener).Accept),
		"net.UnixListener.AcceptUnix": accepting(unix, (*net.UnixListener).AcceptUnix),
		"net.Listener.Close": func(t *trial) {
			for _, ln := range []net.Listener{t.listen(), t.listenUnix()} {
				t.setUp(ln.Close())
				t.saw(ln.Close())
			}
		},
	}
}

// serving probes a way to serve. Each call ignores the arguments that it does not take.
func serving(serve func(s *http.Server, ln net.Listener, cert, key string) error) probe {
	return func(t *trial) {
		closed := t.listen()
		t.setUp(closed.Close())
		server := func() *http.Server { return &http.Server{Addr: takenTCP(t)} }
		cert, key := t.keyFiles()
		t.saw(serve(server(), closed, cert, key))

		stopped := server()
		t.setUp(stopped.Close())
		t.saw(serve(stopped, closed, cert, key))
		t.saw(serve(&http.Server{Addr: "127.0.0.1"}, closed, cert, key))
	}
}

// servingTLS also tries key files that cannot be read, on an address that is free.
func servingTLS(serve func(s *http.Server, ln net.Listener, cert, key string) error) probe {
	return func(t *trial) {
		serving(serve)(t)
		t.eachBadPath(func(path string) { t.saw(serve(&http.Server{Addr: "127.0.0.1:0"}, t.listen(), path, path)) })
	}
}

func serverProbes() map[string]probe {
	return map[string]probe{
		"net/http.Serve":                 serving(func(_ *http.Server, ln net.Listener, _, _ string) error { return http.Serve(ln, nil) }),
		"net/http.Server.Serve":          serving(func(s *http.Server, ln net.Listener, _, _ string) error { return s.Serve(ln) }),
		"net/http.ListenAndServe":        serving(func(s *http.Server, _ net.Listener, _, _ string) error { return http.ListenAndServe(s.Addr, nil) }),
		"net/http.Server.ListenAndServe": serving(func(s *http.Server, _ net.Listener, _, _ string) error { return s.ListenAndServe() }),
		"net/http.Server.ServeTLS":       servingTLS((*http.Server).ServeTLS),
		"net/http.ServeTLS": servingTLS(func(_ *http.Server, ln net.Listener, cert, key string) error {
			return http.ServeTLS(ln, nil, cert, key)
		}),
		"net/http.ListenAndServeTLS": servingTLS(func(s *http.Server, _ net.Listener, cert, key string) error {
			return http.ListenAndServeTLS(s.Addr, cert, key, nil)
		}),
		"net/http.Server.ListenAndServeTLS": servingTLS(func(s *http.Server, _ net.Listener, cert, key string) error {
			return s.ListenAndServeTLS(cert, key)
		}),
		"net/http.Server.Shutdown": func(t *trial) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_ = http.NewResponseController(w).Flush()
				<-r.Context().Done()
			}))
			defer server.Close()
			resp, err := server.Client().Get(server.URL)
			t.setUp(err)
			defer resp.Body.Close()
			for _, ctx := range t.contexts() {
				t.saw(server.Config.Shutdown(ctx))
			}
		},
	}
}
