package stacks_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/jackc/pgx/v5/pgconn"
	"google.golang.org/grpc/status"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
	"github.com/errclasslint/errclasslint/integration/stacks"
	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/failure/failuretest"
)

// libraryTypes are those that services look for with errors.As, besides the ones in the chain.
var libraryTypes = []reflect.Type{
	reflect.TypeFor[*awshttp.ResponseError](), reflect.TypeFor[*smithyhttp.ResponseError](),
	reflect.TypeFor[smithy.APIError](), reflect.TypeFor[s3.ResponseError](), reflect.TypeFor[*smithy.CanceledError](),
	reflect.TypeFor[*pgconn.PgError](), reflect.TypeFor[*pgconn.ConnectError](),
	reflect.TypeFor[interface{ GRPCStatus() *status.Status }](),
}

// libraryOf returns the catalogue's library for a call such as "(*database/sql.DB).PingContext".
func libraryOf(call string) string {
	name := strings.NewReplacer("(", "", ")", "", "*", "").Replace(call)
	dot := strings.LastIndex(name, ".")
	option := map[string]string{
		"google.golang.org/grpc.ClientConn":              "google.golang.org/grpc.CallOption",
		"github.com/aws/aws-sdk-go-v2/service/s3.Client": "func(*github.com/aws/aws-sdk-go-v2/service/s3.Options)",
	}[name[:dot]]
	return failure.LibraryOf(name[:dot], name[dot+1:], option)
}

func TestCatalogue(t *testing.T) {
	for _, library := range failure.Libraries() {
		t.Run(library.Path, func(t *testing.T) {
			t.Parallel()
			origin := failure.FromLibrary(library.Path)
			unseen := origin.Failures
			if unseen.Empty() {
				t.Fatal("the library has no failures")
			}
			for _, real := range stacks.Failures() {
				if libraryOf(real.Call) != library.Path {
					continue
				}
				err := real.Provoke(t)
				if !origin.Open && !failuretest.Covers(origin.Failures, err) {
					t.Errorf("%s: no entry covers %s: %v", real.Name, classifiertest.Chain(err), err)
				}
				for f := range origin.Failures.All() {
					if !f.Spare && failuretest.Matches(f.Chain, err) && failuretest.HasText(f.Chain, err) {
						unseen = unseen.Minus(failure.SetOf(f))
						compare(t, f, err)
					}
				}
			}
			for f := range unseen.All() {
				if text, _ := f.Chain.Message(); !f.Spare {
					t.Errorf("nothing provokes %s: %s with the text %q", f.Name, f.Chain, text)
				}
			}
		})
	}
}

func compare(t *testing.T, f *failure.Failure, err error) {
	types := append(slices.Clone(libraryTypes), reflect.TypeFor[*classifier.TransportError]())
	for link := err; link != nil; link = failuretest.Cause(link) {
		// Nobody outside a library can name its internal types.
		if typ := reflect.TypeOf(link); !strings.Contains(failuretest.TypeOf(typ).Name, "/internal/") {
			types = append(types, typ)
		}
	}
	wrappedChain, wrapped := failure.WrapTransport(f.Chain), classifier.WrapTransport("step", err)
	for _, wrong := range slices.Concat(
		failuretest.LinkDisagreements(f.Chain, err, types...),
		failuretest.Disagreements(wrappedChain, wrapped, types...),
	) {
		t.Errorf("%s: %s", f.Name, wrong)
	}
	for chain, err := range map[*failure.Link]error{f.Chain: err, wrappedChain: wrapped} {
		if class, known := failure.Classify(chain); !known || class.String() != classifier.Classify(err).String() {
			t.Errorf("%s: %v is %s, not %s", f.Name, err, classifier.Classify(err), class)
		}
	}
}
