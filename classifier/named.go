package classifier

import (
	"reflect"
	"strings"
)

// A namedType is an error type recognised by its name: it is unexported, or
// importing its package would burden every program that imports this one.
type namedType struct {
	under string // a prefix of its package's path, to tell it from a namesake
	visit func(verdict, error) verdict
}

// is makes a type evidence of class.
func is(class Class) func(verdict, error) verdict {
	return func(v verdict, _ error) verdict { v.decide(class); return v }
}

// encloses makes a type evidence of class, and the scope of what it wraps.
func encloses(s scope, class Class) func(verdict, error) verdict {
	return func(v verdict, _ error) verdict { v.enter(s, class); return v }
}

// suggests makes a type evidence of kind where a peer was involved.
func suggests(kind Kind) func(verdict, error) verdict {
	return func(v verdict, _ error) verdict { v.suggest(kind); return v }
}

const (
	pgx    = "github.com/jackc/"
	smithy = "github.com/aws/smithy-go"
	awsSDK = "github.com/aws/aws-sdk-go-v2"
	// HTTP/2 is in golang.org/x/net, and in net/http/internal since Go 1.27.
	// Its types' names are distinctive enough.
	anyHTTP2 = ""
)

// namedTypes is keyed by what %T prints.
var namedTypes = map[string]namedType{
	"*tls.CertificateVerificationError": {"crypto/tls", is(network(KindTLSCertificate))},
	"tls.RecordHeaderError":             {"crypto/tls", is(network(KindTLSHandshake))},
	"tls.AlertError":                    {"crypto/tls", is(network(KindTLSHandshake))},
	"tls.alert":                         {"crypto/tls", is(network(KindTLSHandshake))},
	"*tls.ECHRejectionError":            {"crypto/tls", is(network(KindTLSHandshake))},
	"*tls.permanentError":               {"crypto/tls", encloses(inRequest, network(KindOther))},

	// Certificates are also verified with no connection in sight.
	"x509.UnknownAuthorityError":   {"crypto/x509", suggests(KindTLSCertificate)},
	"x509.CertificateInvalidError": {"crypto/x509", suggests(KindTLSCertificate)},
	"x509.HostnameError":           {"crypto/x509", suggests(KindTLSCertificate)},
	"flate.CorruptInputError":      {"compress/flate", suggests(KindProtocol)},

	"*http.timeoutError":            {"net/http", is(network(KindTimeout))},
	"http.tlsHandshakeTimeoutError": {"net/http", is(network(KindTimeout))},
	"textproto.ProtocolError":       {"net/textproto", is(network(KindProtocol))},

	"http.http2StreamError":     {"net/http", is(network(KindReset))},
	"http.http2GoAwayError":     {"net/http", is(network(KindClosed))},
	"http.http2ConnectionError": {"net/http", is(network(KindProtocol))},
	"http.http2connError":       {"net/http", is(network(KindProtocol))},
	"*http.http2httpError":      {"net/http", is(network(KindTimeout))},
	"http2.StreamError":         {anyHTTP2, is(network(KindReset))},
	"http2.GoAwayError":         {anyHTTP2, is(network(KindClosed))},
	"http2.ConnectionError":     {anyHTTP2, is(network(KindProtocol))},
	"http2.connError":           {anyHTTP2, is(network(KindProtocol))},
	"*http2.httpError":          {anyHTTP2, is(network(KindTimeout))},

	// Answers and the caller's mistakes stay other beneath a TransportError.
	"rpc.ServerError":      {"net/rpc", is(other)},
	"*textproto.Error":     {"net/textproto", is(other)},
	"*http.MaxBytesError":  {"net/http", is(other)},
	"url.EscapeError":      {"net/url", is(other)},
	"url.InvalidHostError": {"net/url", is(other)},

	"*status.Error": {"google.golang.org/grpc", visitGRPCStatus},

	"*pgconn.ConnectError":            {pgx, encloses(inRequest, network(KindOther))},
	"*pgconn.errTimeout":              {pgx, encloses(inRequest, network(KindTimeout))},
	"*pgconn.pgconnError":             {pgx, encloses(inRequest, other)},
	"*pgconn.connLockError":           {pgx, encloses(inRequest, other)},
	"*pgconn.contextAlreadyDoneError": {pgx, encloses(unscoped, other)},
	"*pgconn.ParseConfigError":        {pgx, encloses(unscoped, other)},
	"pgx.ScanArgError":                {pgx, encloses(unscoped, other)},

	// An OperationError wraps every failure of a call, a missing parameter too.
	"*smithy.OperationError":     {smithy, encloses(inRequest, other)},
	"*smithy.SerializationError": {smithy, encloses(unscoped, other)},
	"*http.RequestSendError":     {smithy, encloses(inRequest, network(KindOther))},
	"*http.ResponseTimeoutError": {awsSDK, is(network(KindTimeout))},
}

// visitNamed reports whether err, whose type typ prints as name, is in namedTypes.
func (v *verdict) visitNamed(err error, typ reflect.Type, name string) bool {
	named, ok := namedTypes[name]
	if !ok {
		return false
	}
	if typ.Kind() == reflect.Pointer {
		typ = typ.Elem()
	}
	if !strings.HasPrefix(typ.PkgPath(), named.under) {
		return false
	}
	// By value, since a pointer passed to a function value moves to the heap.
	*v = named.visit(*v, err)
	return true
}
