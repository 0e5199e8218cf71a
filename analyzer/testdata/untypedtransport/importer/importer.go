// Package importer calls the decorators and dial functions of another package.
package importer

import (
	"net"
	"net/http"

	"example.com/fixtures/untypedtransport"
)

func Decorator(r untypedtransport.Retrying, req *http.Request) error {
	_, err := r.Do(req) // want
	return err
}

func DialFunction(addr string) error { _, err := untypedtransport.ConnectTLS(addr); return err } // want

func TypedDialFunction(addr string) error { _, err := untypedtransport.ConnectTyped(addr); return err }

func OrdinaryFunction(c net.Conn) error { return untypedtransport.PercentW(c) }
