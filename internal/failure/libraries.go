package failure

import (
	"slices"
	"strings"
)

// SystemCall names the library of functions that return a bare errno.
const SystemCall = "syscall"

// A Library is a client whose failures pass through interfaces or goroutines
// that the analysis cannot follow, and so are listed here.
type Library struct {
	// Path is the import path that a -transport pattern names it by. Calls that
	// fail in ways of their own add a suffix, and are named by their package.
	Path string
	// Methods lists its calls, as space-separated names by receiver type.
	Methods map[string]string
	// Option matches generated clients and users' interfaces for them: it is
	// the start and the end of the type of their variadic last parameter.
	Option [2]string
}

const (
	grpcPath  = "google.golang.org/grpc"
	pgxPath   = "github.com/jackc/pgx/v5"
	awsPath   = "github.com/aws/aws-sdk-go-v2"
	sqlPath   = "database/sql"
	http2Path = "golang.org/x/net/http2"

	pgxConnect = pgxPath + ".Connect"
	sqlSession = sqlPath + ".Conn"
)

var libraries = []Library{
	{Path: grpcPath, Option: [2]string{grpcPath + ".CallOption", ""}, Methods: map[string]string{
		grpcPath + ".ClientStream":          "RecvMsg SendMsg Header",
		grpcPath + ".ServerStreamingClient": "Recv",
		grpcPath + ".ClientStreamingClient": "Send CloseAndRecv",
		grpcPath + ".BidiStreamingClient":   "Send Recv",
	}},
	{Path: awsPath, Option: [2]string{"func(*" + awsPath + "/service/", ".Options)"}},
	{Path: sqlPath, Methods: map[string]string{
		sqlPath + ".DB":   "Ping PingContext Exec ExecContext Query QueryContext Prepare PrepareContext Begin BeginTx Conn",
		sqlPath + ".Stmt": "Exec ExecContext Query QueryContext",
		sqlPath + ".Row":  "Scan Err",
	}},
	{Path: sqlSession, Methods: map[string]string{
		sqlPath + ".Conn": "PingContext ExecContext QueryContext PrepareContext BeginTx",
		sqlPath + ".Tx":   "Exec ExecContext Query QueryContext Prepare PrepareContext Commit",
		sqlPath + ".Rows": "Err",
	}},
	{Path: http2Path, Methods: map[string]string{http2Path + ".Transport": "RoundTrip RoundTripOpt"}},
	{Path: pgxConnect, Methods: map[string]string{
		pgxPath:             "Connect ConnectConfig",
		pgxPath + "/pgconn": "Connect ConnectConfig",
	}},
	{Path: pgxPath, Methods: map[string]string{
		pgxPath + ".Conn":         "Ping Exec Query Prepare Begin BeginTx CopyFrom",
		pgxPath + ".Tx":           "Exec Query Prepare Begin Commit CopyFrom",
		pgxPath + ".Row":          "Scan",
		pgxPath + ".Rows":         "Err",
		pgxPath + "/pgxpool.Pool": "Ping Exec Query Begin BeginTx Acquire CopyFrom",
		pgxPath + "/pgxpool.Conn": "Ping Exec Query Begin BeginTx CopyFrom",
	}},
}

// Libraries lists the libraries. The caller must not change them.
func Libraries() []Library { return libraries }

func (b *book) addLibraries(s socketSets) {
	b.addGRPC()
	b.addDatabases(s)
	b.addAWS()

	// Its own error types are net/http's from Go 1.27 on, so they are no witnesses.
	b.library[http2Path] = Origin{Open: true, Transport: true, Failures: Union(
		b.wrapped("http2", Union(s.refused, s.reset, b.pick("conn/short-read", "roundtrip/deadline")), nil),
		b.spare("http2/any", anyOf(http2Path+".", "net/http/internal/")),
	)}

	// This stands for whatever a call named by -transport gives.
	b.library[Declared] = Origin{Failures: b.add(Declared, "a failure", "network.other", socketErrno("dial", "connect", "ECONNREFUSED"),
		func(f *Failure) { f.Spare = true })}
}

func (b *book) addGRPC() {
	status := func(name, phrase, class, text string) Set {
		return b.add("grpc/"+name, phrase, class, chain(leaf(statusError, "rpc error: code = "+text)))
	}
	b.library[grpcPath] = Origin{Hook: HookGRPC, Failures: Union(
		status("refused", "an unavailable gRPC server", "network.refused",
			`Unavailable desc = connection error: desc = "transport: Error while dialing: dial tcp: connect: connection refused"`),
		status("reset", "a reset gRPC connection", "network.reset", "Unavailable desc = error reading from server: connection reset by peer"),
		status("timeout", "a gRPC call that timed out", "network.timeout", "DeadlineExceeded desc = context deadline exceeded"),
		status("canceled", "a cancellation", "canceled.canceled", "Canceled desc = context canceled"),
		b.spare("grpc/any-answer", leaf(statusError, "")),
		// A stream ends with io.EOF.
		b.spare("grpc/end", StandardSentinel(EOF)),
	)}
}

// wrapper is a library's error type that has Unwrap and the given methods.
func wrapper(name, text string, methods ...string) *Link {
	return &Link{Type: &Type{Name: "*" + name, Methods: append(methods, MethodUnwrap)}, Text: text}
}

// partial marks a chain that a library may put further wrappers on.
func partial(f *Failure) { f.Chain.Partial = true }

func (b *book) addDatabases(s socketSets) {
	const pgconn = pgxPath + "/pgconn."
	connect := chain(wrapper(pgconn+"ConnectError", "failed to connect"), Joined(), wrapper(pgconn+"perDialConnectError", ""), Formatted("", 1))
	statementReset := b.wrapped("pgx", s.reset, nil, partial)
	stall := b.add("pgx/stall", "a database that does not answer", "network.timeout",
		chain(wrapper(pgconn+"errTimeout", "timeout", "SafeToRetry() bool"), StandardSentinel(ContextDeadline)))
	b.library[pgxConnect] = Origin{Open: true, Failures: Union(
		b.wrapped("pgx/connect", Union(s.refused, s.reset, stall), connect),
		b.wrapped("pgx/connect", b.pick("conn/short-read"), connect, witness, func(f *Failure) { f.Shows = f.Class }),
	)}
	// A pool connects, and a driver may wrap, so these are what such failures have in common.
	b.library[pgxPath] = Origin{Open: true, Failures: Union(statementReset, stall)}
	reset := b.wrapped("sql", s.reset, nil, partial)
	b.library[sqlSession] = Origin{Open: true, Hook: HookSQL, Failures: reset}
	b.library[sqlPath] = Origin{Open: true, Hook: HookSQL, Failures: Union(reset, b.wrapped("sql", s.refused, nil, partial))}
}

func (b *book) addAWS() {
	const smithy = "github.com/aws/smithy-go"
	operation := wrapper(smithy+".OperationError", "operation error", "Operation() string", "Service() string")
	attempts := wrapper(awsPath+"/aws/retry.MaxAttemptsError", "exceeded maximum number of attempts")
	send := wrapper(smithy+"/transport/http.RequestSendError", "request send failed", "ConnectionError() bool")
	// S3 embeds this type in one of its own, which adds the host's ID. Its As method finds the one beside.
	methods := []string{"HTTPResponse() *" + smithy + "/transport/http.Response", "HTTPStatusCode() int"}
	response := wrapper(awsPath+"/aws/transport/http.ResponseError", "https response error",
		append(methods, "ServiceHostID() string", "ServiceRequestID() string")...)
	response.Beside = wrapper(smithy+"/transport/http.ResponseError", "", methods...)
	response.Partial = true

	b.library[awsPath] = Origin{Open: true, Failures: Union(
		b.wrapped("aws", b.pick("http/dial/refused", "http/conn/read-reset", "http/conn/eof"), chain(operation, attempts, response, send)),
		b.add("aws/stall", "a request that timed out", "network.timeout",
			chain(operation, response, wrapper(smithy+".CanceledError", "canceled", "CanceledError() bool"), StandardSentinel(ContextDeadline))),
	)}
}

// Declared names the stand-in for the failures of a call that -transport names.
const Declared = "declared"

// LibraryOf returns the import path of the library that a call belongs to, or "".
// option is the type of the call's variadic parameter if it also takes a context.
func LibraryOf(scope, name, option string) string {
	for _, lib := range libraries {
		if slices.Contains(strings.Fields(lib.Methods[scope]), name) ||
			lib.Option[0] != "" && strings.HasPrefix(option, lib.Option[0]) && strings.HasSuffix(option, lib.Option[1]) {
			return lib.Path
		}
	}
	return ""
}

// FromLibrary returns the origin for the calls of a library, or for SystemCall or Declared.
func FromLibrary(path string) Origin { return catalogue().library[path] }

// Status returns the error that gRPC's status package makes: an answer to a peer.
func Status() *Link { return leaf(statusError, "") }
