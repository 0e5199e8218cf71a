package classifier

import "strings"

// Some failures are plain errors.New values that are unexported or made on the
// spot, so that only their text tells them apart. These tables match its start.
type textRule struct {
	prefix string
	class  Class
}

// conclusiveTexts mean the same wherever they are found.
var conclusiveTexts = []textRule{
	// The request was never sent, or the peer answered.
	{"unsupported protocol scheme", other},
	{"http: no Host in request URL", other},
	{"http: nil Request.", other},
	{"http: Request.", other},
	{"http: ContentLength=", other},
	{"net/http: invalid ", other},
	{"http2: unsupported scheme", other},
	{"http2: unencrypted HTTP/2 not enabled", other},
	{"sql: ", other},

	{"net/http: request canceled", canceled(KindCanceled)},

	{"http: server gave HTTP response to HTTPS client", network(KindTLSHandshake)},
	{"http: server closed idle connection", network(KindClosed)},
	{"http2: client conn", network(KindClosed)},
	{"http2: Transport received Server's graceful shutdown", network(KindClosed)},
	{"connection is shut down", network(KindClosed)}, // net/rpc
}

// peerTexts count only where a peer was involved: files hold gzip too.
var peerTexts = []textRule{
	{"tls: ", network(KindTLSHandshake)},
	{"x509: ", network(KindTLSCertificate)},
	{"conn closed", network(KindClosed)}, // pgx
	{"http: read on closed response body", network(KindClosed)},
	{"http: unexpected EOF reading trailer", network(KindUnexpectedEOF)},
	{"malformed ", network(KindProtocol)},
	{"stopped after 10 redirects", network(KindProtocol)},
	{"failed to parse Location header", network(KindProtocol)},
	{"net/http: server response headers exceeded", network(KindProtocol)},
	{"bad Content-Length", network(KindProtocol)},
	{"invalid byte in chunk length", network(KindProtocol)},
	{"http chunk length too large", network(KindProtocol)},
	{"chunked ", network(KindProtocol)},
	{"gzip: ", network(KindProtocol)},
	{"http2: frame too large", network(KindProtocol)},
}

func (v *verdict) visitText(text string) {
	if class, ok := matchText(conclusiveTexts, text); ok {
		v.decide(class)
	} else if v.scope.reachesPeer() {
		if class, ok := matchText(peerTexts, text); ok {
			v.decide(class)
		}
	}
}

func matchText(rules []textRule, text string) (Class, bool) {
	if text == "" {
		return Class{}, false
	}
	for i := range rules {
		// The first byte rules out most of them without a call.
		if prefix := rules[i].prefix; text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return rules[i].class, true
		}
	}
	return Class{}, false
}
