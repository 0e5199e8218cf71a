package failure

func (b *book) addHTTP(s socketSets, t tlsSets, files fileSets) {
	timeout := func(text string) *Link { return expired("*net/http.timeoutError", "", text) }
	broken := Formatted("net/http: HTTP/1.x transport connection broken", 1)
	// HTTP/2's error types are private, and move between packages with the Go version.
	http2 := b.spare("http/any-http2", anyOf("net/http.http2", "net/http/internal/", "golang.org/x/net/http2.", "errors."))

	exchange := Union(s.dial, s.reset, t.handshake, http2, s.canceled,
		b.pick("conn/write-broken", "conn/read-timeout", "conn/read-closed", "tls/any-broken", "tls/any-stalled"),
		b.add("roundtrip/header-timeout", "a response timeout", "network.timeout", chain(timeout("net/http: timeout awaiting response headers"))),
		b.add("roundtrip/handshake-timeout", "a TLS handshake timeout", "network.timeout",
			chain(expired("net/http.tlsHandshakeTimeoutError", "", "net/http: TLS handshake timeout"))),
		b.add("roundtrip/proxy-refused", "a refused proxy connection", "network.refused",
			append(chain(opError("proxyconnect")), socketErrno("dial", "connect", "ECONNREFUSED")...)),
		b.spare("roundtrip/any-broken", broken, anyOf("net.OpError", "net/textproto.", "io.", "errors.")),
	)
	// These show that they are network failures only beneath a *url.Error.
	mute := Union(s.eof,
		b.add("roundtrip/deadline", "a request that timed out", "network.timeout", chain(StandardSentinel(ContextDeadline)), shows("canceled.deadline")),
		b.add("roundtrip/truncated", "a truncated response", "network.unexpected-eof", chain(broken, StandardSentinel(UnexpectedEOF)), shows("other.other")),
		b.pick("conn/short-read"),
	)
	// A request's body is the caller's reader, and its error comes back as it is.
	upload := Union(
		b.spare("roundtrip/any-body", anyOf("io.", "io/fs.", "os.", "net/http.MaxBytesError", "net/http.ErrBodyReadAfterClose")),
		b.spare("roundtrip/any-file", pathError(""), anyErrno()),
	)
	b.returns(Origin{Failures: Union(exchange, mute, upload), Transport: true, Hook: HookHTTP}, "net/http.Transport", "RoundTrip")
	b.returns(b.calls["net/http.Transport.RoundTrip"], "net/http.RoundTripper", "RoundTrip")

	request := chain(layer(URLError, "Get", "Get"))
	do := Origin{Transport: true, Hook: HookHTTP, Failures: Union(
		b.wrapped("http", exchange, request),
		b.wrapped("http", mute, request, witness, func(f *Failure) { f.Shows = f.Class }),
		b.add("http/client-timeout", "a request that timed out", "network.timeout",
			append(request, timeout("context deadline exceeded (Client.Timeout exceeded while awaiting headers)"))),
		b.add("http/not-tls", "a server that does not speak TLS", "network.tls-handshake",
			append(request, StandardSentinel("net/http.ErrSchemeMismatch"))),
	)}
	malformed := Union(
		b.add("url/escape", "a malformed URL", "other.other", chain(layer(URLError, "parse", "parse"), leaf("net/url.EscapeError", "invalid URL escape"))),
		b.spare("url/any", layer(URLError, "parse", "parse"), anyOf("net/url.InvalidHostError", "errors.")),
	)
	get := do
	get.Failures = Union(do.Failures, malformed)
	do.Failures = Union(do.Failures, b.wrapped("http", upload, request))
	post := do
	post.Failures = Union(do.Failures, malformed)
	b.returns(do, "net/http.Client", "Do")
	for _, scope := range []string{"net/http", "net/http.Client"} {
		b.returns(get, scope, "Get Head PostForm")
		b.returns(post, scope, "Post")
	}
	b.returns(Origin{Failures: Union(malformed, s.plain)}, "net/http", "NewRequest NewRequestWithContext")
	b.returns(Origin{Failures: Union(malformed, b.add("url/parse", "a malformed URL", "other.other",
		chain(layer(URLError, "parse", "parse"), Plain("missing protocol scheme")), witness))}, "net/url", "Parse ParseRequestURI")

	b.streams[BodyStream] = streamSets{read: Origin{Transport: true, Hook: HookHTTP, Failures: Union(
		s.read, s.canceled, http2,
		b.pick("conn/short-read", "tls/any-alert", "tls/any-broken", "tls/any-stalled"),
		b.pick("roundtrip/deadline"),
		b.add("body/client-timeout", "a response that timed out", "network.timeout",
			chain(timeout("context deadline exceeded (Client.Timeout or context cancellation while reading body)"))),
		b.spare("body/any", anyOf("compress/", "crypto/tls.RecordHeaderError", "net/http.ErrLineTooLong", "net/http.ErrBodyReadAfterClose")),
	)}}

	serve := Origin{Hook: HookListener, Failures: Union(s.accept.Minus(b.pick("accept/timeout")), s.plain,
		b.add("server/closed", "a server that was shut down", "other.other", chain(StandardSentinel("net/http.ErrServerClosed"))))}
	listen := Origin{Failures: Union(serve.Failures, s.listen)}
	withKeys := func(o Origin) Origin {
		o.Failures = Union(o.Failures, files.open)
		o.Open = true // parsing the key pair fails in ways that the catalogue does not list
		return o
	}
	for _, scope := range []string{"net/http", "net/http.Server"} {
		b.returns(serve, scope, "Serve")
		b.returns(listen, scope, "ListenAndServe")
		b.returns(withKeys(serve), scope, "ServeTLS")
		b.returns(withKeys(listen), scope, "ListenAndServeTLS")
	}
	b.returns(Origin{Failures: Union(s.canceled, s.deadline, s.close), Hook: HookListener}, "net/http.Server", "Shutdown")
}

// addProtocols lists net/rpc and net/smtp. They are open: a peer's answer can be anything.
func (b *book) addProtocols(s socketSets) {
	dial := Origin{Failures: Union(s.dial, s.reset), Open: true, Transport: true}
	talk := Origin{Failures: Union(s.read, s.write), Open: true, Transport: true}
	b.returns(dial, "net/rpc", "Dial DialHTTP DialHTTPPath")
	b.returns(dial, "net/rpc/jsonrpc", "Dial")
	b.returns(dial, "net/smtp", "Dial SendMail")
	b.returns(talk, "net/rpc.Client", "Call")
	b.returns(talk, "net/smtp", "NewClient")
	b.returns(talk, "net/smtp.Client", "Auth Data Hello Mail Noop Quit Rcpt Reset StartTLS Verify")
}
