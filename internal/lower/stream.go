package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// streamOrigin handles the calls whose failures are those of a reader or writer that they are given.
func streamOrigin(callee *types.Func, args []ssa.Value) (failure.Origin, bool) {
	if len(args) == 0 {
		return failure.Origin{}, false
	}
	var origin failure.Origin
	stream, direct := streamOf(args[0], 0)
	name := symbol.Name(callee)
	switch {
	case name == "io.Copy", name == "io.CopyN", name == "io.CopyBuffer":
		source, _ := streamOf(args[1], 0)
		origin = failure.Copying(stream, source)
		origin.Open = origin.Open || name == "io.CopyN"
		return origin, true
	case name == "bytes.Buffer.ReadFrom":
		stream, _ = streamOf(args[1], 0)
		origin, direct = failure.ReadingAll(stream), false
	case name == "io.ReadAll", name == "io/ioutil.ReadAll":
		origin = failure.ReadingAll(stream)
	case name == "io.ReadFull", name == "io.ReadAtLeast":
		origin = failure.ReadingFull(stream)
	case name == "io.WriteString":
		origin = failure.Writing(stream)
	case slices.Contains(writers, name):
		origin, direct = failure.Writing(stream), false
	case slices.Contains(readers, name):
		origin, direct = failure.Reading(stream), false
	case callee.Signature().Recv() == nil:
		return origin, false
	case callee.Name() == "Read":
		origin = failure.Reading(stream)
	case callee.Name() == "Write":
		origin = failure.Writing(stream)
	case callee.Name() == "Close" && stream == failure.BodyStream:
		return failure.Origin{Failures: failure.SetOf(failure.Named("other/plain")), Open: !direct}, true
	default:
		return origin, false
	}
	if !direct {
		// What lies between adds errors of its own, and hides that the call reaches a peer.
		origin.Open, origin.Transport = origin.Open || !addsNothing(callee) || !onlyBuffered(args[0]), false
	}
	return origin, stream != failure.OtherStream
}

// maxStreamDepth bounds the way back from a reader to what it reads.
const maxStreamDepth = 12

// streamOf tells what kind of stream v is, and whether it is that stream itself and no layer over it.
func streamOf(v ssa.Value, depth int) (stream failure.Stream, direct bool) {
	if v == nil || depth > maxStreamDepth {
		return failure.OtherStream, false
	}
	switch symbol.TypeName(v.Type()) {
	case "os.File":
		return failure.FileStream, true
	case "net.conn", "net.TCPConn", "net.UnixConn":
		if field, ok := v.(*ssa.FieldAddr); ok && symbol.TypeName(field.X.Type()) == "net.UDPConn" {
			return failure.DatagramStream, true
		}
		return failure.SocketStream, true
	case "net.UDPConn":
		return failure.DatagramStream, true
	case "net.Conn", "crypto/tls.Conn":
		return failure.ConnStream, true
	case "bytes.Buffer", "strings.Builder":
		return failure.MemoryStream, false
	}
	if types.IsInterface(v.Type()) && isConn(v.Type()) {
		return failure.ConnStream, true
	}
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return streamOf(v.X, depth+1)
	case *ssa.ChangeInterface:
		return streamOf(v.X, depth+1)
	case *ssa.Extract:
		return streamOf(v.Tuple, depth+1)
	case *ssa.UnOp:
		if field, ok := v.X.(*ssa.FieldAddr); ok && Place(field) == "net/http.Response.Body" {
			return failure.BodyStream, true
		}
		if v.Op == token.MUL {
			return streamOf(onlyValue(v.X), depth+1)
		}
	case *ssa.Call:
		if callee := Callee(&v.Call); callee != nil && !slices.ContainsFunc(*v.Referrers(), resets) {
			if name := symbol.Name(callee); name == "io.LimitReader" || slices.Contains(layers, name) {
				stream, direct = streamOf(v.Call.Args[0], depth+1)
				return stream, direct && name == "io.LimitReader"
			}
		}
	}
	return failure.OtherStream, false
}

// onlyValue returns the one value that is ever stored in a captured variable, or nil.
func onlyValue(addr ssa.Value) (value ssa.Value) {
	if free, ok := addr.(*ssa.FreeVar); ok {
		if free.Parent().Parent() == nil {
			return nil
		}
		for _, use := range *free.Parent().Referrers() {
			if closure, ok := use.(*ssa.MakeClosure); ok {
				return onlyValue(closure.Bindings[slices.Index(free.Parent().FreeVars, free)])
			}
		}
	}
	if _, ok := addr.(*ssa.Alloc); !ok {
		return nil
	}
	for _, use := range *addr.Referrers() {
		if store, ok := use.(*ssa.Store); ok {
			if value != nil {
				return nil
			}
			value = store.Val
		}
	}
	return value
}

// isBorrowed reports whether a connection or listener visibly comes from code that may have its own kind.
func isBorrowed(v ssa.Value, depth int) bool {
	if depth > maxStreamDepth {
		return false
	}
	switch v := v.(type) {
	case *ssa.Extract:
		return isBorrowed(v.Tuple, depth+1)
	case *ssa.ChangeInterface:
		return isBorrowed(v.X, depth+1)
	case *ssa.MakeInterface:
		named := symbol.Named(v.X.Type())
		return named == nil || !IsStandard(named.Obj().Pkg().Path())
	case *ssa.UnOp:
		return isBorrowed(onlyValue(v.X), depth+1)
	case *ssa.Call:
		callee := Callee(&v.Call)
		if callee != nil && callee.Pkg() != nil && IsStandard(callee.Pkg().Path()) {
			return v.Call.IsInvoke() && isBorrowed(v.Call.Value, depth+1)
		}
		return callee != nil && v.Parent().Pkg != nil && callee.Pkg() != v.Parent().Pkg.Pkg
	}
	return false
}

// readers and writers pass on the failures of the stream that is their first argument or receiver.
var (
	readers = []string{
		"bufio.Reader.ReadString", "bufio.Reader.ReadBytes", "bufio.Reader.ReadLine", "bufio.Reader.ReadSlice",
		"bufio.Reader.ReadByte", "bufio.Reader.ReadRune", "bufio.Reader.Peek", "bufio.Scanner.Err",
		"encoding/json.Decoder.Decode", "encoding/xml.Decoder.Decode", "encoding/gob.Decoder.Decode",
		"encoding/csv.Reader.Read", "encoding/csv.Reader.ReadAll", "encoding/binary.Read",
		"compress/gzip.NewReader", "net/http.ReadResponse", "net/http.ReadRequest",
	}
	writers = []string{
		"fmt.Fprint", "fmt.Fprintf", "fmt.Fprintln", "bufio.Writer.Flush", "bufio.Writer.WriteString",
		"encoding/json.Encoder.Encode", "encoding/xml.Encoder.Encode", "encoding/gob.Encoder.Encode", "encoding/binary.Write",
	}
	// layers make a stream that buffers or decodes their first argument.
	layers = []string{
		"bufio.NewReader", "bufio.NewReaderSize", "bufio.NewScanner", "bufio.NewWriter", "bufio.NewWriterSize",
		"encoding/json.NewDecoder", "encoding/json.NewEncoder", "encoding/xml.NewDecoder", "encoding/xml.NewEncoder",
		"encoding/gob.NewDecoder", "encoding/gob.NewEncoder", "encoding/csv.NewReader", "compress/gzip.NewReader", "io.TeeReader",
	}
)

// addsNothing reports whether fn has no errors but its stream's, and sentinels of its own package.
func addsNothing(fn *types.Func) bool {
	return slices.Contains([]string{"bufio.Reader", "bufio.Writer", "fmt", "io"}, symbol.Scope(fn))
}

// onlyBuffered reports whether v is a stream itself, or package bufio's buffer over one.
func onlyBuffered(v ssa.Value) bool {
	if _, direct := streamOf(v, 0); direct {
		return true
	}
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return onlyBuffered(v.X)
	case *ssa.Call:
		callee := Callee(&v.Call)
		return callee != nil && symbol.Scope(callee) == "bufio" && onlyBuffered(v.Call.Args[0])
	}
	return false
}

// resets reports whether instr puts another stream beneath a buffer.
func resets(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && Callee(&call.Call) != nil && Callee(&call.Call).Name() == "Reset"
}
