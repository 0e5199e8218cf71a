//go:build linux

package catalogue

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"syscall"

	"github.com/errclasslint/errclasslint/internal/failure"
)

// A stream is a kind of reader or writer, sound and failing.
type stream struct {
	kind failure.Stream
	// source and sink do not fail. A stream that cannot be written has no sink.
	source func(*trial) io.Reader
	sink   func(*trial) io.Writer
	// failing probes a call on streams that fail. It is nil if they cannot.
	failing func(use func(io.ReadWriter) error) probe
}

var payload = make([]byte, 1000)

func socketSource(t *trial) io.Reader {
	conn, peer := t.pair()
	t.setUp(errOf(peer.Write(payload)))
	t.setUp(peer.CloseWrite())
	return conn
}

func socketSink(t *trial) io.Writer {
	conn, _ := t.pair()
	return conn
}

var streams = map[string]stream{
	"memory": {
		kind:   failure.MemoryStream,
		source: func(*trial) io.Reader { return bytes.NewBuffer(payload) },
		sink:   func(*trial) io.Writer { return new(bytes.Buffer) },
	},
	"socket": {failure.SocketStream, socketSource, socketSink, func(use func(io.ReadWriter) error) probe {
		return usingSocket(func(conn net.Conn) error { return use(conn) })
	}},
	"conn": {failure.ConnStream, socketSource, socketSink, func(use func(io.ReadWriter) error) probe {
		return usingConn(func(conn net.Conn) error { return use(conn) })
	}},
	"file": {
		kind:    failure.FileStream,
		source:  func(t *trial) io.Reader { return t.open(t.file(), os.O_RDONLY) },
		sink:    func(t *trial) io.Writer { return t.open(t.file(), os.O_WRONLY) },
		failing: func(use func(io.ReadWriter) error) probe { return usingFiles(func(f *os.File) error { return use(f) }) },
	},
	"body": {
		kind: failure.BodyStream,
		source: func(t *trial) io.Reader {
			client := &http.Client{Transport: new(http.Transport)}
			resp, err := client.Get("http://" + t.answering(okStatus+"\r\ntext"))
			t.setUp(err)
			t.closeLater(resp.Body)
			return resp.Body
		},
		failing: func(use func(io.ReadWriter) error) probe {
			return usingBodies(func(body io.Reader) error { return use(readOnly{Reader: body}) })
		},
	},
}

// A readOnly is a reader whose Write is never called.
type readOnly struct {
	io.Reader
	io.Writer
}

func read(rw io.ReadWriter) error { return errOf(rw.Read(make([]byte, 2000))) }

func write(rw io.ReadWriter) error { return errOf(rw.Write(payload)) }

func streamSubjects() map[string]subject {
	datagrams := func(use func(io.ReadWriter) error) probe {
		return usingDatagrams(func(conn *net.UDPConn, _ []byte, _ netip.AddrPort) error { return use(conn) })
	}
	all := map[string]subject{
		"read datagram":  {failure.Reading(failure.DatagramStream), datagrams(read)},
		"write datagram": {failure.Writing(failure.DatagramStream), datagrams(write)},
		"system call":    {failure.FromLibrary(failure.SystemCall), onPaths(syscall.Rmdir)},
	}
	for name, s := range streams {
		for sinkName, sink := range streams {
			if sink.sink != nil && (s.failing != nil || sink.failing != nil) {
				all["copy "+name+" to "+sinkName] = subject{failure.Copying(sink.kind, s.kind), copying(sink, s)}
			}
		}
		if s.failing == nil {
			continue
		}
		all["read "+name] = subject{failure.Reading(s.kind), s.failing(read)}
		all["read all of "+name] = subject{failure.ReadingAll(s.kind), s.failing(func(rw io.ReadWriter) error { return errOf(io.ReadAll(rw)) })}
		all["fill from "+name] = subject{failure.ReadingFull(s.kind), s.failing(func(rw io.ReadWriter) error {
			return errOf(io.ReadFull(rw, make([]byte, 2000)))
		})}
		if s.sink != nil {
			all["write "+name] = subject{failure.Writing(s.kind), s.failing(write)}
		}
	}
	return all
}

// copying lets each side of io.Copy fail in turn.
func copying(dst, src stream) probe {
	return func(t *trial) {
		if src.failing != nil {
			src.failing(func(rw io.ReadWriter) error { return errOf(io.Copy(dst.sink(t), rw)) })(t)
		}
		if dst.failing != nil {
			dst.failing(func(rw io.ReadWriter) error { return errOf(io.Copy(rw, src.source(t))) })(t)
		}
	}
}
