package failure

// tlsSets are the failures that TLS adds to a socket's.
type tlsSets struct {
	// handshake holds those that only a handshake gives, and conn all that a TLS connection can.
	handshake, conn Set
}

func (b *book) addTLS(s socketSets) (t tlsSets) {
	certificate := func(name, phrase, typ, text string) Set {
		return b.add("tls/"+name, phrase, "network.tls-certificate",
			chain(layer(certError, "", "tls: failed to verify certificate"), leaf("crypto/x509."+typ, "x509: "+text)))
	}
	permanent := layer(permanentError, "", "")
	permanent.Field = ""
	t.handshake = Union(
		certificate("unknown-authority", "an untrusted certificate", "UnknownAuthorityError", "certificate signed by unknown authority"),
		certificate("expired", "an expired certificate", "CertificateInvalidError", "certificate has expired or is not yet valid"),
		certificate("wrong-host", "a certificate for another host", "HostnameError", "certificate is valid for"),
		b.add("tls/not-tls", "a server that does not speak TLS", "network.tls-handshake",
			chain(leaf("crypto/tls.RecordHeaderError", "tls: first record does not look like a TLS handshake"))),
		b.add("tls/alert", "a TLS alert", "network.tls-handshake",
			chain(permanent, layer(OpError, "remote error", "remote error"), leaf("crypto/tls.alert", "tls: protocol version not supported"))),
		b.spare("tls/any-certificate", layer(certError, "", ""), anyOf("crypto/x509.")),
		b.spare("tls/any-rejection", anyOf("crypto/tls.ECHRejectionError", "errors.")),
		// Some versions hand an alert over without the outer layer.
		b.spare("tls/any-alert", layer(OpError, "", ""), leaf("crypto/tls.alert", "")),
	)
	// A failed write is remembered, and from then on comes back wrapped.
	broken := Union(
		b.spare("tls/any-broken", permanent, layer(OpError, "", ""), syscallError(""), anyErrno()),
		b.spare("tls/any-stalled", permanent, layer(OpError, "", ""), anyOf(DeadlineExceeded, NetClosed)),
	)
	truncated := b.pick("conn/short-read")
	closed := b.add("tls/write-closed", "a closed connection", "network.closed", chain(StandardSentinel(NetClosed)))
	read := Union(s.read, truncated, t.handshake, broken)
	write := Union(s.write, s.eof, t.handshake, broken, closed)
	t.conn = Union(read, write).Minus(closed)

	b.streams[ConnStream] = streamSets{
		Origin{Failures: read, Transport: true, Hook: HookConn},
		Origin{Failures: write, Transport: true, Hook: HookConn},
	}
	b.returns(Origin{Failures: Union(s.close, closed, b.spare("tls/any-close", Formatted("", 1), anyOf("net.", "os.", Errno))), Hook: HookConn}, "net.Conn", "Close")

	stalled := b.add("tls/handshake-timeout", "a TLS handshake timeout", "network.timeout",
		chain(StandardSentinel(ContextDeadline)), shows("canceled.deadline"))
	handshake := Origin{Failures: Union(t.conn, stalled, s.canceled), Transport: true, Hook: HookDial}
	b.returns(handshake, "crypto/tls.Conn", "Handshake HandshakeContext")
	handshake.Failures = Union(handshake.Failures, s.dial)
	b.returns(handshake, "crypto/tls", "Dial DialWithDialer")
	b.returns(handshake, "crypto/tls.Dialer", "Dial DialContext")
	b.returns(Origin{Failures: Union(s.listen, s.plain)}, "crypto/tls", "Listen")
	return t
}
