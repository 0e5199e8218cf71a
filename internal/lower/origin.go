package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/symbol"
)

// origin returns what the catalogue and the -transport patterns say of a call, or nil.
func (p *Package) origin(call *ssa.CallCommon, callee *types.Func) *failure.Origin {
	if callee.Pkg() == nil {
		return nil
	}
	library := failure.LibraryOf(symbol.Scope(callee), callee.Name(), optionType(callee.Signature()))
	if library == "" && call.IsInvoke() {
		library = streamLibrary(call)
	}
	if callee.Pkg() == p.pass.Pkg && !call.IsInvoke() {
		library = "" // the package's own code speaks for itself
	}
	origin, known := p.standardOrigin(call, callee)
	if library != "" {
		origin, known = failure.FromLibrary(library), true
	}
	if p.uses.hooks[origin.Hook] || origin.Hook != failure.NoHook && call.IsInvoke() && isBorrowed(call.Value, 0) {
		origin = origin.Hooked()
	}
	origin.Declared = !origin.Transport && slices.ContainsFunc(p.transport, func(pattern symbol.Pattern) bool {
		return pattern.Func(callee) || library != "" && pattern.Package(library) ||
			callee.Pkg() != p.pass.Pkg && pattern.Package(callee.Pkg().Path())
	})
	origin.Listed = known
	if !known && !origin.Declared {
		return nil
	}
	return &origin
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

// optionType returns the type of the variadic options of a call that takes a context, or "".
func optionType(signature *types.Signature) string {
	params := signature.Params()
	if !signature.Variadic() || symbol.TypeName(params.At(0).Type()) != "context.Context" {
		return ""
	}
	options, ok := params.At(params.Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	return typeString(options.Elem())
}

// streamLibrary recognises Send and Recv of a generated gRPC stream by the interface that it embeds.
func streamLibrary(call *ssa.CallCommon) string {
	if !slices.Contains([]string{"Send", "Recv", "CloseAndRecv"}, call.Method.Name()) {
		return ""
	}
	embedded, _, _ := types.LookupFieldOrMethod(call.Value.Type(), false, nil, "RecvMsg")
	if embedded == nil {
		return ""
	}
	return failure.LibraryOf(symbol.Scope(embedded), embedded.Name(), "")
}

func (p *Package) standardOrigin(call *ssa.CallCommon, callee *types.Func) (failure.Origin, bool) {
	path := callee.Pkg().Path()
	switch {
	case call.IsInvoke() && callee.Name() == "Do" && sendsRequest(callee.Signature()):
		origin, _ := failure.Call("net/http.Client.Do")
		origin.Open = true
		return origin, true
	case call.IsInvoke() && callee.Name() == "RoundTrip" && sendsRequest(callee.Signature()):
		return failure.Call("net/http.RoundTripper.RoundTrip")
	case isSystemPackage(path) && callee.Signature().Recv() == nil && !p.onWindows():
		// A few of these functions return other errors, such as those of parsing.
		origin := failure.FromLibrary(failure.SystemCall)
		origin.Open = path != "syscall"
		return origin, true
	case !IsStandard(path):
		return failure.Origin{}, false
	}
	args := call.Args
	if call.IsInvoke() {
		args = append([]ssa.Value{call.Value}, args...)
	}
	if origin, ok := failure.Call(symbol.Name(callee)); ok {
		return origin, true
	}
	return streamOrigin(callee, args)
}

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
		origin.Open, origin.Transport = true, false
	}
	return origin, stream != failure.OtherStream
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
		if callee := Callee(&v.Call); callee != nil {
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
