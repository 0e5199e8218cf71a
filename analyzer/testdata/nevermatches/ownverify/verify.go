// Package ownverify checks certificates itself, so x509's errors arrive without crypto/tls's wrapper.
package ownverify

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http"
)

func verify(state tls.ConnectionState) error {
	_, err := state.PeerCertificates[0].Verify(x509.VerifyOptions{})
	return err
}

func Untrusted(addr string) bool {
	_, err := tls.Dial("tcp", addr, &tls.Config{InsecureSkipVerify: true, VerifyConnection: verify})
	_, ok := err.(x509.UnknownAuthorityError)
	return ok
}

func UntrustedOverHTTP(target string) bool {
	config := new(tls.Config)
	config.VerifyConnection = verify
	_, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: config}}).Get(target)
	_, ok := errors.Unwrap(err).(x509.UnknownAuthorityError)
	return ok
}
