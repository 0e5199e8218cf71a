//go:build linux

package catalogue

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// A sender makes a request. Each call ignores the arguments that it does not take.
type sender func(ctx context.Context, client *http.Client, url string, body io.Reader) (*http.Response, error)

// answering returns the address of a server that sends text to every client, and hangs up.
func (t *trial) answering(text string) string {
	ln := t.listen()
	go func() {
		for {
			conn, err := ln.AcceptTCP()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				_, _ = conn.Read(make([]byte, 1))
				_, _ = io.WriteString(conn, text)
				_ = conn.CloseWrite()
				drain(conn)
			}()
		}
	}()
	return ln.Addr().String()
}

// over returns a transport whose first connection is conn.
func (t *trial) over(conn net.Conn) *http.Transport {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	t.Cleanup(transport.CloseIdleConnections)
	return transport
}

func onlyHTTP2() *http.Protocols {
	var protocols http.Protocols
	protocols.SetUnencryptedHTTP2(true)
	return &protocols
}

const okStatus = "HTTP/1.1 200 OK\r\n"

var badURLs = []string{":", "http://127.0.0.1/%zz", "http://127.0.0.1:port", "http://[::zz]/", "http://a b/", "\x00"}

func requesting(send sender) probe {
	return func(t *trial) {
		try := func(transport *http.Transport, url string) {
			defer transport.CloseIdleConnections()
			t.saw(errOf(send(t.Context(), &http.Client{Transport: transport}, url, nil)))
		}
		impatient := &net.Dialer{Timeout: time.Nanosecond}
		refusing, silent := t.server(classifiertest.Refuse), t.server(classifiertest.Stall)
		via := func(scheme, addr string) func(*http.Request) (*url.URL, error) {
			return http.ProxyURL(&url.URL{Scheme: scheme, Host: addr})
		}
		t.eachBadAddress(func(addr string) {
			try(&http.Transport{}, "http://"+addr)
			try(&http.Transport{DialContext: impatient.DialContext}, "http://"+addr)
			try(&http.Transport{Proxy: via("http", addr)}, "http://"+refusing)
			try(&http.Transport{Proxy: via("http", addr), DialContext: impatient.DialContext}, "http://"+refusing)
		})
		// A client's own dial function can end a dial, or misspell its address.
		t.eachBadAddress(func(addr string) {
			for _, addr := range []string{addr, "127.0.0.1"} {
				try(&http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
					return new(net.Dialer).DialContext(t.contexts()[0], "tcp", addr)
				}}, "http://"+refusing)
			}
		})
		t.eachBadHandshake(func(addr string, config *tls.Config) {
			try(&http.Transport{TLSClientConfig: config}, "https://"+addr)
			try(&http.Transport{TLSClientConfig: config, Proxy: via("https", addr)}, "http://"+refusing)
		})
		for _, addr := range []string{
			t.server(classifiertest.Reset), t.answering(""), t.answering("no known protocol\r\n\r\n"), t.answering(okStatus),
			t.answering(okStatus + "no header\r\n\r\n"), t.answering(okStatus + "Transfer-Encoding: other\r\n\r\n"),
			t.answering("HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /\r\n\r\n"),
			t.answering("HTTP/1.1 302 Found\r\nLocation: %zz\r\n\r\n"),
		} {
			try(&http.Transport{}, "http://"+addr)
			try(&http.Transport{Protocols: onlyHTTP2()}, "http://"+addr)
			try(&http.Transport{Proxy: via("http", addr)}, "https://"+refusing)
			try(&http.Transport{Proxy: via("socks5", addr)}, "http://"+refusing)
		}
		try(&http.Transport{ResponseHeaderTimeout: t.patience}, "http://"+silent)
		try(&http.Transport{TLSHandshakeTimeout: t.patience}, "https://"+silent)
		try(&http.Transport{}, "gopher://"+refusing)
		for _, url := range badURLs {
			try(&http.Transport{}, url)
		}
		t.eachMishap(func(conn, _ *net.TCPConn) func() error {
			return func() error {
				return errOf(send(t.Context(), &http.Client{Transport: t.over(conn)}, "http://"+refusing, nil))
			}
		})

		client := &http.Client{Transport: &http.Transport{ResponseHeaderTimeout: 3 * t.patience}}
		for _, ctx := range append(t.contexts(), t.within(t.patience)) {
			t.saw(errOf(send(ctx, client, "http://"+silent, nil)))
		}
		closed := t.open(t.file(), os.O_RDONLY)
		closed.Close()
		for _, body := range []io.Reader{closed, t.open(t.TempDir(), os.O_RDONLY), http.MaxBytesReader(nil, io.NopCloser(strings.NewReader("long")), 1)} {
			t.saw(errOf(send(t.Context(), client, "http://"+silent, body)))
		}
		client.Timeout = t.patience
		t.saw(errOf(send(t.Context(), client, "http://"+silent, nil)))
	}
}

// sending adapts a call that takes a request. It leaves out the failures to make one.
func sending(do func(*http.Client, *http.Request) (*http.Response, error)) probe {
	return requesting(func(ctx context.Context, client *http.Client, url string, body io.Reader) (*http.Response, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, body)
		if err != nil {
			req = new(http.Request)
		} else if body != nil {
			req.Method, req.ContentLength = http.MethodPost, 100
		}
		return do(client, req)
	})
}

// fetching adapts a call that takes a URL, whether of the client or of the package.
func fetching(fetch func(client *http.Client, url string, body io.Reader) (*http.Response, error)) probe {
	return requesting(func(_ context.Context, client *http.Client, url string, body io.Reader) (*http.Response, error) {
		defer func(was *http.Client) { http.DefaultClient = was }(http.DefaultClient)
		http.DefaultClient = client
		return fetch(client, url, body)
	})
}

func requestProbes() map[string]probe {
	type (
		client   = *http.Client
		response = *http.Response
	)
	return map[string]probe{
		"net/http.Client.Do":              sending(client.Do),
		"net/http.RoundTripper.RoundTrip": sending(func(c client, req *http.Request) (response, error) { return c.Transport.RoundTrip(req) }),
		"net/http.Transport.RoundTrip": sending(func(c client, req *http.Request) (response, error) {
			return c.Transport.(*http.Transport).RoundTrip(req)
		}),
		"net/http.Client.Get":      fetching(func(c client, url string, _ io.Reader) (response, error) { return c.Get(url) }),
		"net/http.Client.Head":     fetching(func(c client, url string, _ io.Reader) (response, error) { return c.Head(url) }),
		"net/http.Client.Post":     fetching(func(c client, url string, body io.Reader) (response, error) { return c.Post(url, "", body) }),
		"net/http.Client.PostForm": fetching(func(c client, url string, _ io.Reader) (response, error) { return c.PostForm(url, nil) }),
		"net/http.Get":             fetching(func(_ client, url string, _ io.Reader) (response, error) { return http.Get(url) }),
		"net/http.Head":            fetching(func(_ client, url string, _ io.Reader) (response, error) { return http.Head(url) }),
		"net/http.Post":            fetching(func(_ client, url string, body io.Reader) (response, error) { return http.Post(url, "", body) }),
		"net/http.PostForm":        fetching(func(_ client, url string, _ io.Reader) (response, error) { return http.PostForm(url, nil) }),
	}
}

// usingBodies probes a call that reads a response's body.
func usingBodies(use func(io.Reader) error) probe {
	return func(t *trial) {
		read := func(ctx context.Context, client *http.Client, addr string) {
			req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+addr, nil)
			t.setUp(err)
			if resp, err := client.Do(req); err == nil { // else a timeout came too early
				t.saw(use(resp.Body))
				resp.Body.Close()
				t.saw(use(resp.Body))
			}
		}
		const chunked, long = okStatus + "Transfer-Encoding: chunked\r\n\r\n", okStatus + "Content-Length: 100\r\n\r\n"
		for _, text := range []string{
			long, okStatus + "\r\n", chunked + "no chunk\r\n", chunked + strings.Repeat("0", 5000), chunked + "0\r\nno trailer\r\n\r\n",
			okStatus + "Content-Encoding: gzip\r\n\r\nnot gzip at all",
		} {
			read(t.Context(), &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, t.answering(text))
		}
		begin := func(peer net.Conn) {
			_, _ = peer.Read(make([]byte, 4096))
			_, _ = io.WriteString(peer, long)
		}
		conn, peer := t.pair()
		go begin(peer)
		read(t.Context(), &http.Client{Transport: t.over(conn), Timeout: t.patience}, peer.LocalAddr().String())
		conn, peer = t.pair()
		go begin(peer)
		read(t.within(t.patience), &http.Client{Transport: t.over(conn)}, peer.LocalAddr().String())

		t.eachMishap(func(conn, peer *net.TCPConn) func() error {
			go begin(peer)
			resp, err := (&http.Client{Transport: t.over(conn)}).Get("http://" + peer.LocalAddr().String())
			t.setUp(err)
			t.closeLater(resp.Body)
			return func() error { return use(resp.Body) }
		})
	}
}

func parsing(parse func(string) error, inputs ...string) probe {
	return func(t *trial) {
		for _, input := range inputs {
			t.saw(parse(input))
		}
	}
}

func parseProbes() map[string]probe {
	return map[string]probe{
		"net/url.Parse":           parsing(func(s string) error { return errOf(url.Parse(s)) }, badURLs...),
		"net/url.ParseRequestURI": parsing(func(s string) error { return errOf(url.ParseRequestURI(s)) }, badURLs...),
		"net/http.NewRequest":     parsing(func(s string) error { return errOf(http.NewRequest(http.MethodGet, s, nil)) }, badURLs...),
		"net/http.NewRequestWithContext": func(t *trial) {
			parsing(func(s string) error { return errOf(http.NewRequestWithContext(t.Context(), http.MethodGet, s, nil)) }, badURLs...)(t)
			t.saw(errOf(http.NewRequestWithContext(t.Context(), "no method", "/", nil)))
		},
		"net.SplitHostPort": parsing(func(s string) error { return third(net.SplitHostPort(s)) }, "host", "a:b:c", "[::1"),
		"net.ParseCIDR":     parsing(func(s string) error { return third(net.ParseCIDR(s)) }, "", "127.0.0.1/99"),
		"context.Context.Err": func(t *trial) {
			for _, ctx := range t.contexts() {
				t.saw(ctx.Err())
			}
		},
	}
}
