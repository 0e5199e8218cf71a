package classifier_test

import (
	"context"
	"net"
	"syscall"
	"testing"

	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

// This failure is not in classifiertest because it would break parallel tests.
func TestDialWithoutDescriptorsIsLocal(t *testing.T) {
	addr := classifiertest.NewServer(t, classifiertest.Refuse).Addr
	resolver := net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("tcp", addr)
	}}

	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max}); err != nil {
		t.Fatal(err)
	}
	_, dialErr := net.Dial("tcp", addr)
	_, lookupErr := resolver.LookupHost(t.Context(), "service.invalid.")
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		t.Fatal(err)
	}

	wantClass(t, dialErr, "local.too-many-files")
	wantClass(t, lookupErr, "local.too-many-files")
}
