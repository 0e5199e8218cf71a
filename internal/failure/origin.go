package failure

import (
	"maps"
	"slices"
	"strings"
)

// An Origin is what a call's error can hold.
type Origin struct {
	Failures Set
	// Open is set if anything else may come back too.
	Open bool
	// Transport is set if the call reaches a peer and so needs a typed wrapper.
	Transport bool
	// Hook is the part of the call that a package can replace with its own code.
	Hook Hook
	// Listed is set if the catalogue knows the call, and Declared if a -transport pattern names it.
	Listed, Declared bool
}

// Hooked returns the origin for a package that supplies its own hook.
func (o Origin) Hooked() Origin {
	switch b := catalogue(); {
	case o.Hook == HookSQL:
		return Origin{Open: true}
	case o.Failures.Minus(b.pick("http/dial/refused")) != o.Failures:
		// Whatever a hook returns, a client puts a *url.Error on top.
		o.Failures = Union(o.Failures, b.pick("http/any-hook"))
	default:
		o.Open = true
	}
	return o
}

// A Hook is a kind of code that users can put beneath a call.
type Hook uint8

// The hooks.
const (
	NoHook       Hook = iota
	HookConn          // a net.Conn or net.PacketConn
	HookListener      // a net.Listener
	HookDial          // a callback of net.Dialer, net.Resolver or tls.Config
	HookHTTP          // a RoundTripper, or a callback of http.Client or http.Transport
	HookGRPC          // an interceptor
	HookSQL           // a database/sql driver that uses no network
)

// Call returns the origin for a function ("net.Dial") or method ("net/http.Client.Do").
func Call(name string) (Origin, bool) {
	origin, ok := catalogue().calls[name]
	return origin, ok
}

// Calls lists the names that Call knows, sorted.
func Calls() []string { return slices.Sorted(maps.Keys(catalogue().calls)) }

// returns records the origin for each of the space-separated names in the given scope.
func (b *book) returns(origin Origin, scope, names string) {
	for name := range strings.FieldsSeq(names) {
		b.calls[scope+"."+name] = origin
	}
}

// A Stream is a kind of reader or writer.
type Stream uint8

// The streams.
const (
	OtherStream    Stream = iota
	MemoryStream          // a buffer, which does not fail
	SocketStream          // *net.TCPConn and its kin
	DatagramStream        // *net.UDPConn
	ConnStream            // a net.Conn, which may be TLS
	BodyStream            // a response body
	FileStream            // *os.File
)

type streamSets struct{ read, write Origin }

// Reading returns the origin for a read from the stream.
func Reading(s Stream) Origin {
	if sets, ok := catalogue().streams[s]; ok {
		return sets.read
	}
	return Origin{Open: s != MemoryStream}
}

// Writing returns the origin for a write to the stream.
func Writing(s Stream) Origin {
	if sets, ok := catalogue().streams[s]; ok {
		return sets.write
	}
	return Origin{Open: s != MemoryStream}
}

// ReadingAll returns the origin for io.ReadAll, which takes io.EOF for success.
func ReadingAll(s Stream) Origin {
	origin := Reading(s)
	origin.Failures = origin.Failures.Minus(catalogue().pick("conn/eof", "file/eof"))
	return origin
}

// ReadingFull returns the origin for io.ReadFull, which turns an early io.EOF into an error.
func ReadingFull(s Stream) Origin {
	origin, short := Reading(s), "file/short-read"
	if origin.Transport {
		short = "conn/short-read"
	}
	origin.Failures = Union(origin.Failures, catalogue().pick(short, "other/plain"))
	return origin
}

// Copying returns the origin for io.Copy. Its fast paths add layers that vary
// by platform and by the two types, so it is always open.
func Copying(dst, src Stream) Origin {
	from, to := ReadingAll(src), Writing(dst)
	failures := Union(from.Failures, to.Failures)
	socket := func(s Stream) bool { return s == SocketStream || s == ConnStream }
	switch pick := catalogue().pick; {
	case socket(src) && dst == FileStream:
		failures = pick("copy/download-reset", "copy/download-disk-full")
	case socket(src) && socket(dst):
		failures = pick("copy/relay-reset")
	case src == SocketStream:
		failures = pick("copy/reset")
	case src == ConnStream:
		failures = Union(failures, pick("copy/reset"))
	case socket(dst) && src == FileStream:
		failures = pick("copy/upload-reset")
	case socket(dst) && src != MemoryStream:
		failures = pick("copy/send-reset")
	case src == FileStream && dst == FileStream:
		failures = failures.Minus(pick("file/is-directory"))
	case src == BodyStream:
		return Origin{Failures: failures, Open: to.Open, Hook: from.Hook}
	}
	return Origin{Failures: failures, Open: true}
}
