package classifiertest

import (
	"encoding/json"
	"net"
	"net/rpc"
	"net/smtp"
	"net/url"
	"strconv"
	"testing"

	"github.com/errclasslint/errclasslint/classifier"
)

var otherFailures = []Failure{
	canceled("context/canceled", classifier.KindCanceled, func(testing.TB) error {
		return canceledContext().Err()
	}),
	canceled("context/deadline", classifier.KindDeadline, func(t testing.TB) error {
		return expiredContext(t).Err()
	}),

	other("parse/url", func(testing.TB) error {
		return errOf(url.Parse(secretURL("http", missingHost+":port")))
	}),
	other("parse/address", func(testing.TB) error {
		_, _, err := net.SplitHostPort(missingHost)
		return err
	}),
	other("parse/json", func(testing.TB) error {
		return json.Unmarshal([]byte(Secret), new(string))
	}),
	other("parse/number", func(testing.TB) error {
		return errOf(strconv.Atoi(Secret))
	}),

	// A peer that answers "no" has been reached.
	other("rpc/server-error", func(t testing.TB) error {
		addr := serve(t, func(c net.Conn) { rpc.NewServer().ServeConn(c) })
		return rpc.NewClient(dial(t, "tcp", addr)).Call(Secret+".Missing", 0, new(int))
	}),
	other("smtp/rejected", func(t testing.TB) error {
		return errOf(smtp.Dial(serve(t, reply("554 "+Secret+"\r\n"))))
	}),

	network("rpc/refused", classifier.KindRefused, func(t testing.TB) error {
		return errOf(rpc.Dial("tcp", refusingAddr(t)))
	}),
	unmarked("rpc/hang-up", classifier.KindUnexpectedEOF, func(t testing.TB) error {
		return rpc.NewClient(dial(t, "tcp", NewServer(t, HangUp).Addr)).Call(Secret+".Missing", 0, new(int))
	}),
	network("smtp/malformed-response", classifier.KindProtocol, func(t testing.TB) error {
		return errOf(smtp.Dial(serve(t, reply(garbage))))
	}),
}
