package classifier

import (
	"fmt"
	"log/slog"
	"slices"
)

// An Origin says where a failure came from. Its values are stable.
type Origin string

// The origins.
const (
	OriginNetwork  Origin = "network"  // a socket, a resolver or a peer's transport
	OriginLocal    Origin = "local"    // a file, a pipe or a process on this machine
	OriginCanceled Origin = "canceled" // the caller gave up
	OriginOther    Origin = "other"    // anything else, including a peer's answer
)

// A Kind is the subtype of a failure within its origin. Its values are stable.
type Kind string

// The kinds of [OriginNetwork].
const (
	KindDNS            Kind = "dns"
	KindRefused        Kind = "refused"
	KindReset          Kind = "reset"
	KindUnreachable    Kind = "unreachable"
	KindTLSCertificate Kind = "tls-certificate"
	KindTLSHandshake   Kind = "tls-handshake"
	KindUnexpectedEOF  Kind = "unexpected-eof"
	KindAddressInUse   Kind = "address-in-use"
	KindProtocol       Kind = "protocol"
)

// The kinds of [OriginLocal].
const (
	KindNotFound     Kind = "not-found"
	KindPermission   Kind = "permission"
	KindExists       Kind = "exists"
	KindNoSpace      Kind = "no-space"
	KindTooManyFiles Kind = "too-many-files"
	KindIsDirectory  Kind = "is-directory"
	KindNotDirectory Kind = "not-directory"
	KindBrokenPipe   Kind = "broken-pipe"
)

// The kinds of both [OriginNetwork] and [OriginLocal].
const (
	KindTimeout Kind = "timeout"
	KindClosed  Kind = "closed"
)

// The kinds of [OriginCanceled].
const (
	KindCanceled Kind = "canceled"
	KindDeadline Kind = "deadline"
)

// KindOther is the kind, in every origin, of a failure that no other kind fits.
const KindOther Kind = "other"

// A Class is the origin and kind of a failure. It prints, logs and encodes as
// one string, such as "network.refused". The zero Class is that of a nil
// error, and its string is empty.
type Class struct {
	Origin Origin
	Kind   Kind
}

func network(kind Kind) Class  { return Class{OriginNetwork, kind} }
func local(kind Kind) Class    { return Class{OriginLocal, kind} }
func canceled(kind Kind) Class { return Class{OriginCanceled, kind} }

var other = Class{OriginOther, KindOther}

var classes = []Class{
	network(KindDNS), network(KindRefused), network(KindReset), network(KindUnreachable),
	network(KindTimeout), network(KindTLSCertificate), network(KindTLSHandshake), network(KindClosed),
	network(KindUnexpectedEOF), network(KindAddressInUse), network(KindProtocol), network(KindOther),

	local(KindNotFound), local(KindPermission), local(KindExists), local(KindNoSpace),
	local(KindTooManyFiles), local(KindIsDirectory), local(KindNotDirectory), local(KindTimeout),
	local(KindClosed), local(KindBrokenPipe), local(KindOther),

	canceled(KindCanceled), canceled(KindDeadline), canceled(KindOther),

	other,
}

// Classes returns every class that [Classify] can give a non-nil error,
// grouped by origin. Use it to create a metric's series before any failure.
func Classes() []Class { return slices.Clone(classes) }

// String returns the origin and the kind, joined by a dot.
func (c Class) String() string {
	if c == (Class{}) {
		return ""
	}
	return string(c.Origin) + "." + string(c.Kind)
}

// LogValue implements [slog.LogValuer].
func (c Class) LogValue() slog.Value { return slog.StringValue(c.String()) }

// MarshalText implements [encoding.TextMarshaler], so that a Class is a string
// in JSON, as a value and as a map key.
func (c Class) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. It accepts the strings
// of [Classes], and the empty string for the zero Class.
func (c *Class) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*c = Class{}
		return nil
	}
	for _, class := range classes {
		if class.String() == string(text) {
			*c = class
			return nil
		}
	}
	return fmt.Errorf("classifier: unknown class %q", text)
}

// listed returns the member of [Classes] that stands for c, if c's origin is
// known. It keeps a user's own strings out of summaries and metric labels.
func (c Class) listed() (Class, bool) {
	if slices.Contains(classes, c) {
		return c, true
	}
	c.Kind = KindOther
	return c, slices.Contains(classes, c)
}
