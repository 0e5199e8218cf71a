// Package unwrapped returns the error of an S3 call as it is, which is a fault only under -transport.
package unwrapped

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/errclasslint/errclasslint/classifier"
)

// Bare needs a wrapper once a pattern names the library.
func Bare(ctx context.Context, client *s3.Client) error {
	_, err := client.ListBuckets(ctx, &s3.ListBucketsInput{}) // want untyped-transport
	return err
}

// Wrapped has one.
func Wrapped(ctx context.Context, client *s3.Client) error {
	_, err := client.ListBuckets(ctx, &s3.ListBucketsInput{})
	return classifier.WrapTransport("check readiness", err)
}
