package failure

// tlsSets are the failures that TLS adds to a socket's.
type tlsSets struct {
	// handshake holds those that only a handshake gives, and conn all that a TLS connection can.
	handshake, conn Set
	// broken holds the wildcards for a connection that has failed before.
	broken Set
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
		b.spare("tls/any-certificate", layer(certError, "", ""), anyOf("crypto/x509.", "crypto/x509/", "errors.")),
		b.spare("tls/any-rejection", anyOf("crypto/tls.ECHRejectionError", "crypto/tls.echConfigErr", "errors.")),
	)
	// A failure is remembered, and from then on comes back wrapped.
	t.broken = Union(
		b.spare("tls/any-broken", permanent, layer(OpError, "", ""), syscallError(""), anyErrno()),
		b.spare("tls/any-stalled", permanent, layer(OpError, "", ""), anyOf(DeadlineExceeded, NetClosed, "errors.")),
		b.spare("tls/any-alert", permanent, layer(OpError, "", ""), leaf("crypto/tls.alert", "")),
		b.spare("tls/any-bare-alert", anyOf("crypto/tls.alert")),
	)
	closed := b.add("tls/write-closed", "a closed connection", "network.closed", chain(StandardSentinel(NetClosed)))
	// The first read or write shakes hands, and so does both.
	either := Union(s.eof, b.pick("conn/short-read"), s.rare, t.handshake, t.broken)
	t.conn = Union(s.read, s.write, either)
	// The ends of a net.Pipe are connections too.
	either = Union(either, b.spare("conn/pipe-closed", StandardSentinel("io.ErrClosedPipe")))
	read, write := Union(s.read, either), Union(s.write, either, closed)

	b.streams[ConnStream] = streamSets{
		Origin{Failures: read, Transport: true, Hook: HookConn},
		Origin{Failures: write, Transport: true, Hook: HookConn},
	}
	b.returns(Origin{Failures: Union(s.close, closed, b.spare("tls/any-close", Formatted("", 1), anyOf("net.", "os.", Errno))), Hook: HookConn}, "net.Conn", "Close")

	stalled := b.add("tls/handshake-timeout", "a TLS handshake timeout", "network.timeout",
		chain(StandardSentinel(ContextDeadline)), shows("canceled.deadline"))
	shakes := func(scope, names string, sets ...Set) {
		b.returns(Origin{Failures: Union(sets...), Transport: true, Hook: HookDial}, scope, names)
	}
	shakes("crypto/tls.Conn", "Handshake", t.conn)
	shakes("crypto/tls.Conn", "HandshakeContext", t.conn, stalled, s.canceled)
	// A dial sets no deadline on its connection, and writes too soon to see a reset there.
	fresh := t.conn.Minus(b.pick("conn/read-timeout", "conn/write-timeout", "conn/write-reset", "conn/write-broken"))
	shakes("crypto/tls", "Dial", fresh, s.patientDial)
	shakes("crypto/tls", "DialWithDialer", fresh, s.dial, stalled, s.canceled)
	shakes("crypto/tls.Dialer", "Dial DialContext", fresh, s.dial, stalled, s.canceled)
	b.returns(Origin{Failures: Union(s.listen, s.plain)}, "crypto/tls", "Listen")
	return t
}
