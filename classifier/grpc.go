package classifier

import "strings"

// unavailableCauses recovers the kind of an Unavailable status from its
// message, which is all that gRPC keeps of the cause. The first match wins.
var unavailableCauses = []struct {
	phrase string
	kind   Kind
}{
	{"connection refused", KindRefused},
	{"actively refused", KindRefused}, // Windows
	{"connection reset", KindReset},
	{"broken pipe", KindReset},
	{"forcibly closed", KindReset}, // Windows
	{"RST_STREAM", KindReset},
	{"name resolver error", KindDNS},
	{"produced zero addresses", KindDNS},
	{"no such host", KindDNS},
	{"unreachable", KindUnreachable},
	{"no route to host", KindUnreachable},
	{"no such file or directory", KindUnreachable}, // a Unix socket
	{"x509: ", KindTLSCertificate},
	{"tls: ", KindTLSHandshake},
	{"i/o timeout", KindTimeout},
	{"timed out", KindTimeout},
	{"within timeout", KindTimeout}, // a keepalive ping
	{"deadline exceeded", KindTimeout},
	{"goaway", KindClosed},
	{"EOF", KindUnexpectedEOF},
	{"use of closed network connection", KindClosed},
	{"is closing", KindClosed},
	{"is draining", KindClosed},
	{"http2: ", KindProtocol},
}

// visitGRPCStatus classifies a gRPC status error by its text, because the
// methods that give its code return types that cannot be named here:
//
//	rpc error: code = Unavailable desc = connection error: ...
func (v *verdict) visitGRPCStatus(text string) bool {
	text, ok := strings.CutPrefix(text, "rpc error: code = ")
	if !ok {
		return false // another package named status
	}
	code, message, _ := strings.Cut(text, " desc = ")
	switch code {
	case "Unavailable":
		v.decide(unavailable(message))
	case "DeadlineExceeded":
		v.decide(network(KindTimeout))
	case "Canceled":
		v.decide(canceled(KindCanceled))
	default:
		v.decide(other)
	}
	return true
}

func unavailable(message string) Class {
	if strings.Contains(message, "socket: too many open files") {
		return local(KindTooManyFiles)
	}
	for _, cause := range unavailableCauses {
		if strings.Contains(message, cause.phrase) {
			return network(cause.kind)
		}
	}
	return network(KindOther)
}
