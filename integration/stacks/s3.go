package stacks

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

func s3Failures() []Failure {
	const getObject = "(*github.com/aws/aws-sdk-go-v2/service/s3.Client).GetObject"
	return slices.Concat(
		under("s3/get", getObject, getS3,
			outcome{fault: refuse, class: "network.refused"},
			outcome{fault: reset, class: "network.reset"},
			outcome{fault: hangUp, class: "network.unexpected-eof"},
			outcome{fault: stall, class: "network.timeout"},
			outcome{fault: reject, class: "other.other"},
		),
		under("s3/body", "io.ReadAll", getS3,
			outcome{fault: classifiertest.Truncate, class: "other.other", wrapped: "network.unexpected-eof"},
		),
		[]Failure{{Name: "s3/get/no-key", Call: getObject, Class: "other.other", Provoke: func(t testing.TB) error {
			client := S3Client(classifiertest.NewServer(t, refuse).URL)
			_, err := client.GetObject(t.Context(), &s3.GetObjectInput{Bucket: aws.String("reports")})
			return err
		}}},
	)
}

// S3Client returns a client that contacts endpoint and nothing else. It is
// built without the SDK's config package, so it has no instance metadata
// client and reads no profile. It retries as usual, but without waiting.
func S3Client(endpoint string) *s3.Client {
	return s3.New(s3.Options{
		BaseEndpoint: aws.String(endpoint),
		UsePathStyle: true,
		Region:       "us-east-1",
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "made-up", SecretAccessKey: classifiertest.Secret}, nil
		}),
		Retryer: retry.NewStandard(func(o *retry.StandardOptions) {
			o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 0, nil })
		}),
	})
}

func getS3(t testing.TB, fault classifiertest.Fault) error {
	input := &s3.GetObjectInput{Bucket: aws.String("reports"), Key: aws.String(classifiertest.Secret)}
	object, err := S3Client(serveS3(t, fault)).GetObject(callContext(t, fault), input)
	if err != nil {
		return err
	}
	defer object.Body.Close()
	_, err = io.ReadAll(object.Body)
	return err
}

func serveS3(t testing.TB, fault classifiertest.Fault) (url string) {
	if fault != reject {
		return classifiertest.NewServer(t, fault).URL
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		fmt.Fprint(w, "<Error><Code>NoSuchKey</Code><Message>"+classifiertest.Secret+"</Message></Error>")
	}))
	t.Cleanup(server.Close)
	return server.URL
}
