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
	// Path is the import path that a -transport pattern names it by.
	Path string
	// Methods lists its calls, as space-separated names by receiver type.
	Methods map[string]string
	// Option matches generated clients and users' interfaces for them: it is
	// the start and the end of the type of their variadic last parameter.
	Option [2]string
}

const (
	grpcPath = "google.golang.org/grpc"
	pgxPath  = "github.com/jackc/pgx/v5"
	awsPath  = "github.com/aws/aws-sdk-go-v2"
	sqlPath  = "database/sql"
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
		sqlPath + ".Conn": "PingContext ExecContext QueryContext PrepareContext BeginTx",
		sqlPath + ".Tx":   "Exec ExecContext Query QueryContext Prepare PrepareContext Commit",
		sqlPath + ".Stmt": "Exec ExecContext Query QueryContext",
		sqlPath + ".Row":  "Scan Err",
		sqlPath + ".Rows": "Err",
	}},
	{Path: pgxPath, Methods: map[string]string{
		pgxPath:                   "Connect ConnectConfig",
		pgxPath + "/pgconn":       "Connect ConnectConfig",
		pgxPath + ".Conn":         "Ping Exec Query Prepare Begin BeginTx CopyFrom",
		pgxPath + ".Tx":           "Exec Query Prepare Begin Commit CopyFrom",
		pgxPath + ".Row":          "Scan",
		pgxPath + ".Rows":         "Err",
		pgxPath + "/pgxpool.Pool": "Ping Exec Query Begin BeginTx Acquire CopyFrom",
		pgxPath + "/pgxpool.Conn": "Ping Exec Query Begin BeginTx CopyFrom",
	}},
}

func (b *book) addLibraries(s socketSets) {
	status := func(name, phrase, class, text string) Set {
		return b.add("grpc/"+name, phrase, class, chain(leaf(statusError, "rpc error: code = "+text)))
	}
	b.library[grpcPath] = Origin{Hook: HookGRPC, Failures: Union(
		status("refused", "an unavailable gRPC server", "network.unreachable", "Unavailable desc = connection error: dial tcp: connect: connection refused"),
		status("timeout", "a gRPC call that timed out", "network.timeout", "DeadlineExceeded desc = context deadline exceeded"),
		b.spare("grpc/any-answer", leaf(statusError, "")),
		// A stream ends with io.EOF.
		b.spare("grpc/any-end", anyOf(EOF)),
	)}

	wrapper := func(name, text string) *Link {
		return &Link{Type: &Type{Name: name, Methods: []string{MethodUnwrap}}, Text: text, Partial: true}
	}
	b.library[sqlPath] = Origin{Open: true, Hook: HookSQL, Failures: Union(
		b.wrapped("sql", Union(s.refused, s.reset), nil, func(f *Failure) { f.Chain.Partial = true }))}
	b.library[pgxPath] = Origin{Open: true, Failures: b.wrapped("pgx", Union(s.refused, s.reset),
		chain(wrapper("*"+pgxPath+"/pgconn.ConnectError", "failed to connect")))}
	b.library[awsPath] = Origin{Open: true, Failures: b.wrapped("aws", b.pick("http/dial/refused", "http/conn/read-reset"),
		chain(wrapper("*github.com/aws/smithy-go.OperationError", "operation error")))}

	// This stands for whatever a call named by -transport gives.
	b.library[Declared] = Origin{Failures: b.add(Declared, "a failure", "network.other", socketErrno("dial", "connect", "ECONNREFUSED"),
		func(f *Failure) { f.Spare = true })}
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
