package failure

// socketSets are the failures of package net, by the step that fails.
type socketSets struct {
	dial, read, write, listen, accept, close       Set
	refused, reset, eof, plain, canceled, deadline Set
	// patientDial is a dial with no timeout or context, and rare the wildcards for a socket in use.
	patientDial, rare Set
}

func (b *book) addSockets() (s socketSets) {
	var (
		ioTimeout = StandardSentinel(DeadlineExceeded)
		closed    = StandardSentinel(NetClosed)
		gaveUp    = expired("*net.timeoutError", "", "i/o timeout")
		canceled  = leaf("net.canceledError", "operation was canceled")
	)
	s.refused = b.add("dial/refused", "a refused connection", "network.refused", socketErrno("dial", "connect", "ECONNREFUSED"))
	s.reset = b.add("conn/read-reset", "a reset connection", "network.reset", socketErrno("read", "read", "ECONNRESET"))
	s.write = Union(
		b.add("conn/write-reset", "a reset connection", "network.reset", socketErrno("write", "write", "ECONNRESET")),
		b.add("conn/write-broken", "a write to a reset connection", "network.reset", socketErrno("write", "write", "EPIPE")),
		b.add("conn/write-timeout", "a write timeout", "network.timeout", chain(opError("write"), ioTimeout)),
		b.add("conn/write-closed", "a closed connection", "network.closed", chain(opError("write"), closed)),
	)
	readTimeout := b.add("conn/read-timeout", "a read timeout", "network.timeout", chain(opError("read"), ioTimeout))
	s.eof = b.add("conn/eof", "a peer that hangs up", "network.unexpected-eof", chain(StandardSentinel(EOF)), shows("other.other"))
	b.add("conn/short-read", "a peer that hangs up", "network.unexpected-eof", chain(StandardSentinel(UnexpectedEOF)), shows("other.other"))

	s.plain = b.spare("other/plain", Plain(""))
	s.canceled = b.add("context/canceled", "a cancellation", "canceled.canceled", chain(StandardSentinel(Canceled)))
	s.deadline = b.add("context/deadline", "an expired context", "canceled.deadline", chain(StandardSentinel(ContextDeadline)))
	b.returns(Origin{Failures: Union(s.canceled, s.deadline)}, "context.Context", "Err")

	dns := func(text string, timeout, temporary, notFound bool) *Link {
		return &Link{Type: Standard(DNSError), Text: "lookup" + text, Timeout: timeout, Temporary: temporary, NotFound: notFound}
	}
	lookup := Union(
		b.add("dns/not-found", "an unknown host", "network.dns", chain(dns(": no such host", false, false, true))),
		b.add("dns/server-failure", "a failing DNS server", "network.dns", chain(dns(": server misbehaving", false, true, false))),
		b.add("dns/timeout", "a DNS timeout", "network.dns", chain(dns(": i/o timeout", true, true, false))),
		b.spare("dns/any", leaf(DNSError, "")),
		// The resolver keeps a cause only if a context ended, its own for one query included.
		b.spare("dns/any-abandoned", leaf(DNSError, ""), anyOf("net.OpError", "net.timeoutError", "net.canceledError", "context.")),
	)
	abandoned := Union(
		b.add("dns/deadline", "a DNS timeout", "network.dns", chain(dns("", true, true, false), gaveUp)),
		b.add("dns/canceled", "a cancellation", "canceled.canceled", chain(dns("", false, false, false), canceled)),
	)
	badAddress := b.add("address/no-port", "a malformed address", "other.other", chain(leaf("*net.AddrError", "missing port in address")))
	oddities := anyOf("net.AddrError", "net.ParseError", "net.InvalidAddrError", "net.UnknownNetworkError", "net.ErrWriteToConnected", "errors.")
	// An errno always comes in a *os.SyscallError. The exceptions left out are a nil
	// connection and a kernel with no memory for the poller: no code tests for those.
	rare := Union(
		b.spare("socket/any-call", layer(OpError, "", ""), syscallError(""), anyErrno()),
		b.spare("socket/any-misuse", layer(OpError, "", ""), oddities),
	)
	bareErrno := b.spare("socket/any-errno", layer(OpError, "", ""), anyErrno())
	s.rare = Union(rare, b.spare("socket/any-stall", layer(OpError, "", ""), anyOf(DeadlineExceeded, NetClosed)))
	s.write = Union(s.write, rare)
	s.read = Union(s.reset, readTimeout, s.eof, rare,
		b.add("conn/read-closed", "a closed connection", "network.closed", chain(opError("read"), closed)))

	route := Union(rare, b.add("dial/unreachable", "an unreachable network", "network.unreachable", socketErrno("dial", "connect", "ENETUNREACH")))
	expiry := Union(
		b.add("dial/timeout", "a dial timeout", "network.timeout", chain(opError("dial"), gaveUp)),
		b.add("dial/canceled", "a cancellation", "canceled.canceled", chain(opError("dial"), canceled)),
	)
	unanswered := b.add("dial/socket-timeout", "a dial timeout", "network.timeout", chain(opError("dial"), ioTimeout))
	s.patientDial = Union(s.refused, route, b.wrapped("dial", lookup, chain(opError("dial"))),
		b.add("dial/no-port", "a malformed address", "network.other", chain(opError("dial"), leaf("*net.AddrError", "missing port in address"))))
	s.dial = Union(s.patientDial, expiry, unanswered, b.wrapped("dial", abandoned, chain(opError("dial"))))

	inUse := b.add("listen/in-use", "an address in use", "network.address-in-use", socketErrno("listen", "bind", "EADDRINUSE"))
	s.listen = Union(rare, inUse,
		b.spare("listen/any-lookup", opError("listen"), anyOf("net.DNSError", "net.OpError", "net.timeoutError", "net.canceledError", "context.")))
	s.accept = Union(rare,
		b.add("accept/closed", "a closed listener", "network.closed", chain(opError("accept"), closed), witness),
		b.add("accept/timeout", "an accept timeout", "network.timeout", chain(opError("accept"), ioTimeout)),
	)
	s.close = Union(rare, bareErrno, b.add("conn/close-twice", "a closed connection", "network.closed", chain(opError("close"), closed)))

	dials := func(scope, names string, hook Hook, sets ...Set) {
		b.returns(Origin{Failures: Union(sets...), Transport: true, Hook: hook}, scope, names)
	}
	dials("net", "Dial", NoHook, s.patientDial)
	dials("net", "DialTimeout", NoHook, s.dial)
	dials("net.Dialer", "Dial DialContext", HookDial, s.dial)
	// These take an address that is already resolved, and only a stream can be refused.
	dials("net", "DialTCP", NoHook, s.refused, route)
	dials("net", "DialUnix", NoHook, s.refused, rare)
	dials("net", "DialUDP DialIP", NoHook, route)
	dials("net.Dialer", "DialTCP", HookDial, s.refused, route, expiry, unanswered)
	dials("net.Dialer", "DialUnix", HookDial, s.refused, s.rare, b.unproven(expiry, "dial/timeout"))
	dials("net.Dialer", "DialUDP DialIP", HookDial, route, s.rare, expiry)

	const lookups = "LookupHost LookupAddr LookupCNAME LookupMX LookupNS LookupSRV LookupTXT"
	resolve := Union(lookup, b.spare("dns/any-misuse", oddities))
	dials("net", lookups+" LookupIP ResolveIPAddr", NoHook, resolve)
	dials("net", "ResolveTCPAddr ResolveUDPAddr", NoHook, resolve, badAddress)
	dials("net.Resolver", lookups, NoHook, resolve)
	dials("net.Resolver", "LookupIP LookupIPAddr LookupNetIP", NoHook, resolve, abandoned)
	b.returns(Origin{Failures: badAddress}, "net", "SplitHostPort")
	b.returns(Origin{Failures: b.add("address/bad-cidr", "a malformed address", "other.other",
		chain(leaf("*net.ParseError", "invalid CIDR address")))}, "net", "ParseCIDR")

	b.returns(Origin{Failures: s.listen}, "net", "Listen ListenPacket ListenTCP ListenUDP ListenUnix ListenUnixgram")
	b.returns(Origin{Failures: rare}, "net", "ListenIP")
	b.returns(Origin{Failures: s.listen, Hook: HookDial}, "net.ListenConfig", "Listen ListenPacket")
	b.returns(Origin{Failures: s.accept, Hook: HookListener}, "net.Listener", "Accept")
	b.returns(Origin{Failures: s.close, Hook: HookListener}, "net.Listener", "Close")
	b.returns(Origin{Failures: s.accept}, "net.TCPListener", "Accept AcceptTCP")
	b.returns(Origin{Failures: s.accept}, "net.UnixListener", "Accept AcceptUnix")
	b.returns(Origin{Failures: s.close}, "net.conn", "Close")

	b.streams[SocketStream] = streamSets{Origin{Failures: s.read, Transport: true}, Origin{Failures: s.write, Transport: true}}

	// A datagram socket learns of a refusal when it next reads, and never sees an end or a reset.
	receive := Origin{Transport: true, Failures: Union(s.read.Minus(Union(s.reset, s.eof)),
		b.add("conn/udp-refused", "a refused datagram", "network.refused",
			chain(layer(OpError, "read", "read udp"), syscallError("read"), errnoLink("ECONNREFUSED"))))}
	send := Origin{Transport: true, Failures: Union(bareErrno, s.write.Minus(b.pick("conn/write-reset", "conn/write-broken")))}
	b.returns(receive, "net.UDPConn", "ReadFrom ReadFromUDP ReadFromUDPAddrPort ReadMsgUDP ReadMsgUDPAddrPort")
	b.returns(Origin{Failures: s.reset, Transport: true, Open: true}, "net.UnixConn", "ReadFromUnix")
	b.returns(Origin{Failures: b.pick("conn/read-timeout"), Transport: true, Open: true}, "net.UnixConn", "ReadMsgUnix")
	b.returns(Origin{Failures: b.pick("conn/write-broken"), Transport: true, Open: true}, "net.UnixConn", "WriteMsgUnix")
	b.returns(send, "net.UDPConn", "WriteTo WriteToUDP WriteToUDPAddrPort WriteMsgUDP WriteMsgUDPAddrPort")
	b.streams[DatagramStream] = streamSets{receive, send}
	receive.Hook, send.Hook = HookConn, HookConn
	b.returns(receive, "net.PacketConn", "ReadFrom")
	b.returns(send, "net.PacketConn", "WriteTo")
	return s
}
