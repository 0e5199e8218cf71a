// Package fixed is the corrected twin of the faulty S3 service.
package fixed

import (
	"context"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/errclasslint/errclasslint/classifier"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, client *s3.Client, path string) string {
	if err := purge(ctx, client, path); err != nil {
		return classifier.Summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, client *s3.Client, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: aws.String("jobs"), Key: aws.String(string(id))})
	return classifier.WrapTransport("delete job", err)
}

// Ready returns an error unless the server answers.
func Ready(ctx context.Context, client *s3.Client) error {
	_, err := client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: aws.String("jobs")})
	return classifier.WrapTransport("check readiness", err)
}
