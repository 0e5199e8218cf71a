package failure

func (b *book) addHTTP(s socketSets, t tlsSets, files fileSets) {
	timeout := func(text string) *Link { return expired("*net/http.timeoutError", "", text) }
	broken := Formatted("net/http: HTTP/1.x transport connection broken", 1)
	// HTTP/2's error types are private, and move between packages with the Go version.
	// A context's cause comes back as it is, and package signal sets one.
	private := anyOf("net/http.http2", "net/http/internal/", "golang.org/x/net/http2.", "os/signal.", "errors.")
	http2 := b.spare("http/any-http2", private)
	malformedReply := anyOf(append([]string{"net/textproto.", "net/http.unsupportedTEError", "io.", "crypto/tls.RecordHeaderError"}, private.Type.Covers...)...)
	// A proxy, or a copy of the request's body, puts a second *net.OpError on top.
	outer := layer(OpError, "", "")
	socket := Union(s.rare, b.pick("tls/any-broken", "tls/any-stalled", "tls/any-alert"))

	exchange := Union(s.dial, s.reset, s.rare, t.handshake, t.broken, http2, s.canceled,
		b.pick("conn/read-timeout", "conn/read-closed"),
		b.add("roundtrip/header-timeout", "a response timeout", "network.timeout", chain(timeout("net/http: timeout awaiting response headers"))),
		b.add("roundtrip/handshake-timeout", "a TLS handshake timeout", "network.timeout",
			chain(expired("net/http.tlsHandshakeTimeoutError", "", "net/http: TLS handshake timeout"))),
		b.add("roundtrip/proxy-refused", "a refused proxy connection", "network.refused",
			append(chain(opError("proxyconnect")), socketErrno("dial", "connect", "ECONNREFUSED")...)),
		b.spare("roundtrip/any-proxy-socket", outer, outer, anyOf("net.", "os.SyscallError", Errno, DeadlineExceeded, "context.", "errors.")),
		b.spare("roundtrip/any-proxy-reply", outer, anyOf("crypto/", "net/http.tlsHandshakeTimeoutError", "io.", "context.", "errors.")),
		b.wrapped("roundtrip/proxy", b.pick("tls/any-alert"), chain(outer)),
		b.spare("roundtrip/any-broken", broken, malformedReply),
		b.spare("roundtrip/any-unsolicited", broken),
		b.spare("roundtrip/any-tunnel", anyOf("net/textproto.", "net/http.unsupportedTEError")),
		b.wrapped("roundtrip/broken", socket, chain(broken)),
		b.wrapped("roundtrip/unsent", socket, chain(leaf("net/http.nothingWrittenError", ""))),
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
		b.spare("roundtrip/any-copy", opError("readfrom"), anyOf("io.", "io/fs.", "os.", "net/http.MaxBytesError", "net/http.ErrBodyReadAfterClose")),
		b.spare("roundtrip/any-file-copy", opError("readfrom"), pathError(""), anyOf("os.SyscallError", Errno)),
	)
	b.returns(Origin{Failures: Union(exchange, mute, upload), Transport: true, Hook: HookHTTP}, "net/http.Transport", "RoundTrip")
	b.returns(b.calls["net/http.Transport.RoundTrip"], "net/http.RoundTripper", "RoundTrip")

	// Op is the request's method. Code compares it only with "parse", so one stands for all.
	request := chain(layer(URLError, "Get", "Get"))
	do := Origin{Transport: true, Hook: HookHTTP, Failures: Union(
		b.wrapped("http", exchange, request),
		b.wrapped("http", mute, request, witness, func(f *Failure) { f.Shows = f.Class }),
		b.add("http/client-timeout", "a request that timed out", "network.timeout",
			append(request, timeout("context deadline exceeded (Client.Timeout exceeded while awaiting headers)"))),
		b.add("http/not-tls", "a server that does not speak TLS", "network.tls-handshake",
			append(request, StandardSentinel("net/http.ErrSchemeMismatch"))),
	)}
	b.spare("http/any-hook", layer(URLError, "Get", "Get"), anyOf(""))
	malformed := Union(
		b.add("url/escape", "a malformed URL", "other.other", chain(layer(URLError, "parse", "parse"), leaf("net/url.EscapeError", "invalid URL escape"))),
		b.spare("url/any", layer(URLError, "parse", "parse"), anyOf("net/url.InvalidHostError", "errors.")),
		b.spare("url/any-address", layer(URLError, "parse", "parse"), Formatted("", 1), anyOf("net/netip.")),
	)
	get := do
	// Only Do takes a context.
	get.Failures = Union(b.unproven(do.Failures, "http/roundtrip/deadline"), malformed)
	upload = b.wrapped("http", upload, request)
	post := get
	do.Failures, post.Failures = Union(do.Failures, upload), Union(get.Failures, upload)
	b.returns(do, "net/http.Client", "Do")
	for _, scope := range []string{"net/http", "net/http.Client"} {
		b.returns(get, scope, "Get Head PostForm")
		b.returns(post, scope, "Post")
	}
	b.returns(Origin{Failures: Union(malformed, s.plain)}, "net/http", "NewRequest NewRequestWithContext")
	b.returns(Origin{Failures: Union(malformed, b.add("url/parse", "a malformed URL", "other.other",
		chain(layer(URLError, "parse", "parse"), Plain("missing protocol scheme")), witness))}, "net/url", "Parse ParseRequestURI")

	b.streams[BodyStream] = streamSets{read: Origin{Transport: true, Hook: HookHTTP, Failures: Union(
		s.read, s.rare, s.canceled, http2, t.broken,
		b.pick("conn/short-read", "roundtrip/deadline", "roundtrip/any-broken"),
		b.add("body/client-timeout", "a response that timed out", "network.timeout",
			chain(timeout("context deadline exceeded (Client.Timeout or context cancellation while reading body)"))),
		b.spare("body/any", anyOf("compress/", "net/textproto.", "crypto/tls.RecordHeaderError", "net/http.ErrLineTooLong", "net/http.ErrBodyReadAfterClose")),
	)}}

	serve := Origin{Hook: HookListener, Failures: Union(s.accept.Minus(b.pick("accept/timeout")), s.plain,
		b.add("server/closed", "a server that was shut down", "other.other", chain(StandardSentinel("net/http.ErrServerClosed"))))}
	// Only the server can close a listener of its own, and it then says ErrServerClosed.
	listen := Origin{Failures: Union(b.unproven(serve.Failures, "accept/closed"), s.listen)}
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
	talks := func(scope, names string, sets ...Set) {
		b.returns(Origin{Failures: Union(sets...), Open: true, Transport: true}, scope, names)
	}
	talks("net/rpc", "Dial DialHTTP DialHTTPPath", s.patientDial)
	talks("net/rpc/jsonrpc", "Dial", s.patientDial)
	talks("net/smtp", "Dial SendMail", s.patientDial, s.reset)
	talks("net/smtp", "NewClient", s.read)
	// The client's reader is the first to see a reset.
	talks("net/rpc.Client", "Call", s.read, s.write.Minus(b.pick("conn/write-reset")))
	// Hello tries a second greeting, and reports how that one failed.
	talks("net/smtp.Client", "Hello", s.write.Minus(b.pick("conn/write-reset")))
	talks("net/smtp.Client", "Auth Data Mail Noop Quit Rcpt Reset StartTLS Verify", s.read, s.write)
}
