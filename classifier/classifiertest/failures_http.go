package classifiertest

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
)

var httpFailures = []Failure{
	network("http/refused", classifier.KindRefused, getFrom(Refuse)),
	network("http/reset", classifier.KindReset, getFrom(Reset)),
	network("http/hang-up", classifier.KindUnexpectedEOF, getFrom(HangUp)),
	network("http/malformed-response", classifier.KindProtocol, getFrom(Garble)),
	network("http/malformed-header", classifier.KindProtocol, getReply("HTTP/1.1 200 OK\r\n"+garbage)),
	network("http/truncated-header", classifier.KindUnexpectedEOF, getReply("HTTP/1.1 200 OK\r\nServer: x\r\n")),
	network("http/redirect-loop", classifier.KindProtocol,
		getReply("HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: /"+Secret+"\r\n\r\n")),
	network("http/client-timeout", classifier.KindTimeout, func(t testing.TB) error {
		client := newClient(t, &http.Transport{})
		client.Timeout = brief
		return get(client, secretURL("http", serve(t, drain)))
	}),
	network("http/header-timeout", classifier.KindTimeout, func(t testing.TB) error {
		return get(newClient(t, &http.Transport{ResponseHeaderTimeout: brief}), secretURL("http", serve(t, drain)))
	}),
	network("http/context-deadline", classifier.KindTimeout, abandonRequest(context.DeadlineExceeded)),
	canceled("http/canceled", classifier.KindCanceled, abandonRequest(context.Canceled)),
	network("http/proxy-refused", classifier.KindRefused, func(t testing.TB) error {
		proxy := http.ProxyURL(&url.URL{Scheme: "http", Host: refusingAddr(t)})
		return get(newClient(t, &http.Transport{Proxy: proxy}), secretURL("http", refusingAddr(t)))
	}),
	other("http/unsupported-scheme", func(t testing.TB) error {
		return get(newClient(t, &http.Transport{}), secretURL("gopher", refusingAddr(t)))
	}),
	local("http/upload-closed-file", classifier.KindClosed, func(t testing.TB) error {
		f := open(t, newFile(t), os.O_RDONLY)
		f.Close()
		return errOf(newClient(t, &http.Transport{}).Post(secretURL("http", serve(t, drain)), "text/plain", f))
	}),

	// Errors from reading a body carry no *url.Error.
	network("http/body-reset", classifier.KindReset, func(t testing.TB) error {
		headerRead, cue := contextEndingWith(t, context.Canceled)
		body := bodyOf(t, context.Background(), func(c net.Conn) {
			_, _ = io.WriteString(c, partialResponse)
			<-headerRead.Done()
			reset(c)
		}, cue)
		return errOf(io.ReadAll(body))
	}),
	network("http/body-client-timeout", classifier.KindTimeout, func(t testing.TB) error {
		client, addr := newClient(t, &http.Transport{}), serve(t, afterRequest(stallInBody))
		// The header must arrive in time, however busy the machine is.
		for client.Timeout = 2 * brief; ; client.Timeout *= 2 {
			resp, err := client.Get(secretURL("http", addr))
			if os.IsTimeout(err) && client.Timeout < time.Minute {
				continue
			}
			setUp(t, err)
			closeLater(t, resp.Body)
			return errOf(io.ReadAll(resp.Body))
		}
	}),
	unmarked("http/body-context-deadline", classifier.KindTimeout, abandonBody(context.DeadlineExceeded)),
	canceled("http/body-canceled", classifier.KindCanceled, abandonBody(context.Canceled)),
	unmarked("http/body-truncated", classifier.KindUnexpectedEOF, readReply(partialResponse)),
	unmarked("http/body-bad-chunk", classifier.KindProtocol,
		readReply("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"+garbage)),
	unmarked("http/body-bad-gzip", classifier.KindProtocol,
		readReply("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n"+garbage)),
}

func secretURL(scheme, host string) string {
	return scheme + "://" + host + "/" + Secret + "?token=" + Secret
}

func get(client *http.Client, url string) error {
	resp, err := client.Get(url)
	if err == nil {
		resp.Body.Close()
	}
	return err
}

func newRequest(t testing.TB, ctx context.Context, addr string) *http.Request {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, secretURL("http", addr), nil)
	setUp(t, err)
	return req
}

// openBody returns the body of a request that must succeed.
func openBody(t testing.TB, client *http.Client, req *http.Request) io.Reader {
	resp, err := client.Do(req)
	setUp(t, err)
	closeLater(t, resp.Body)
	return resp.Body
}

// bodyOf returns the body that respond sends. It calls then after the header
// has arrived, or has failed to.
func bodyOf(t testing.TB, ctx context.Context, respond func(net.Conn), then func()) io.Reader {
	defer then()
	return openBody(t, newClient(t, &http.Transport{}), newRequest(t, ctx, serve(t, afterRequest(respond))))
}

func stallInBody(c net.Conn) {
	_, _ = io.WriteString(c, partialResponse)
	drain(c)
}

func getFrom(fault Fault) func(testing.TB) error {
	return func(t testing.TB) error {
		return get(newClient(t, &http.Transport{}), secretURL("http", NewServer(t, fault).Addr))
	}
}

func getReply(text string) func(testing.TB) error {
	return func(t testing.TB) error {
		return get(newClient(t, &http.Transport{}), secretURL("http", serve(t, afterRequest(reply(text)))))
	}
}

func readReply(text string) func(testing.TB) error {
	return func(t testing.TB) error {
		return errOf(io.ReadAll(bodyOf(t, context.Background(), reply(text), func() {})))
	}
}

// abandonRequest ends a request's context with reason while it awaits a response.
func abandonRequest(reason error) func(testing.TB) error {
	return func(t testing.TB) error {
		ctx, end := contextEndingWith(t, reason)
		addr := serve(t, afterRequest(func(c net.Conn) { end(); drain(c) }))
		return errOf(newClient(t, &http.Transport{}).Do(newRequest(t, ctx, addr)))
	}
}

// abandonBody ends a request's context with reason after the header has arrived.
func abandonBody(reason error) func(testing.TB) error {
	return func(t testing.TB) error {
		ctx, end := contextEndingWith(t, reason)
		return errOf(io.ReadAll(bodyOf(t, ctx, stallInBody, end)))
	}
}
