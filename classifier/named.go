package classifier

// visitNamed reports whether it knows the type of err, which %T prints as name.
//
// These types are unexported, or importing their packages would burden every
// program that imports this one. A name, unlike a path, also survives forks and
// new major versions.
func (v *verdict) visitNamed(err error, name string) bool {
	switch name {
	case "*tls.CertificateVerificationError":
		v.decide(network(KindTLSCertificate))
	case "tls.RecordHeaderError", "tls.AlertError", "tls.alert", "*tls.ECHRejectionError":
		v.decide(network(KindTLSHandshake))
	case "*tls.permanentError":
		v.enter(inRequest, network(KindOther))
	case "x509.UnknownAuthorityError", "x509.CertificateInvalidError", "x509.HostnameError":
		v.suggest(KindTLSCertificate) // certificates are also verified offline
	case "flate.CorruptInputError":
		v.suggest(KindProtocol)
	case "textproto.ProtocolError":
		v.decide(network(KindProtocol))
	case "*http.timeoutError", "http.tlsHandshakeTimeoutError":
		v.decide(network(KindTimeout))

	// HTTP/2 is bundled into net/http up to Go 1.26. Later, and in
	// golang.org/x/net, it is a package of its own.
	case "http.http2StreamError", "http2.StreamError":
		v.decide(network(KindReset))
	case "http.http2GoAwayError", "http2.GoAwayError":
		v.decide(network(KindClosed))
	case "http.http2ConnectionError", "http2.ConnectionError", "http.http2connError", "http2.connError":
		v.decide(network(KindProtocol))
	case "*http.http2httpError", "*http2.httpError":
		v.decide(network(KindTimeout))

	// Answers and the caller's mistakes stay other beneath a TransportError.
	case "rpc.ServerError", "*textproto.Error", "*http.MaxBytesError", "url.EscapeError", "url.InvalidHostError":
		v.decide(other)

	// gRPC.
	case "*status.Error":
		return v.visitGRPCStatus(err.Error())

	// pgx.
	case "*pgconn.ConnectError":
		v.enter(inRequest, network(KindOther))
	case "*pgconn.errTimeout":
		v.enter(inRequest, network(KindTimeout))
	case "*pgconn.pgconnError", "*pgconn.connLockError":
		v.enter(inRequest, other)
	case "*pgconn.contextAlreadyDoneError", "*pgconn.ParseConfigError", "pgx.ScanArgError":
		v.enter(unscoped, other)

	// The AWS SDK.
	case "*smithy.OperationError": // wraps every failure of a call, a missing parameter too
		v.enter(inRequest, other)
	case "*smithy.SerializationError":
		v.enter(unscoped, other)
	case "*http.RequestSendError":
		v.enter(inRequest, network(KindOther))
	case "*http.ResponseTimeoutError":
		v.decide(network(KindTimeout))

	default:
		return false
	}
	return true
}
