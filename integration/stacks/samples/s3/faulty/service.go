// Package faulty blames the disk for a failed S3 call. It is wrong on purpose.
package faulty

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// Purge deletes the job that a file names, and returns a line for the log.
func Purge(ctx context.Context, client *s3.Client, path string) string {
	if err := purge(ctx, client, path); err != nil {
		return summary(err)
	}
	return "purged"
}

func purge(ctx context.Context, client *s3.Client, path string) error {
	id, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	_, err = client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: aws.String("jobs"), Key: aws.String(string(id))})
	return err
}

func summary(err error) string {
	var errno syscall.Errno
	if errors.As(err, &errno) { // want os-without-net
		return "local I/O operation failed"
	}
	return "operation failed"
}

// Ready returns an error unless the server answers.
func Ready(ctx context.Context, client *s3.Client) error {
	_, err := client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: aws.String("jobs")})
	if err != nil {
		return fmt.Errorf("check readiness: %v", err) // want lost-cause
	}
	return nil
}
