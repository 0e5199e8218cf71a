//go:build linux

package catalogue

import (
	"crypto/tls"
	"io"
	"net"
	"net/rpc"
	"net/rpc/jsonrpc"
	"net/smtp"
	"time"
)

func connecting(dial func(addr string) error) probe {
	return func(t *trial) {
		t.eachBadAddress(func(addr string) { t.saw(dial(addr)) })
		ln := t.listen()
		go func() {
			if conn, err := ln.AcceptTCP(); err == nil {
				time.Sleep(t.patience) // so that the dial itself succeeds
				reset(conn)
			}
		}()
		t.saw(dial(ln.Addr().String()))
	}
}

// mailing probes a method of an SMTP client that has been greeted, and may have said hello.
func mailing(hello bool, use func(*smtp.Client) error) probe {
	return func(t *trial) {
		t.eachMishap(func(conn, peer *net.TCPConn) func() error {
			t.setUp(errOf(io.WriteString(peer, "220 ready\r\n")))
			client, err := smtp.NewClient(conn, "localhost")
			t.setUp(err)
			if hello {
				t.setUp(errOf(io.WriteString(peer, "250 hello\r\n")))
				t.setUp(client.Hello("localhost"))
				t.setUp(errOf(peer.Read(make([]byte, 100))))
			}
			return func() error { return use(client) }
		})
	}
}

func protocolProbes() map[string]probe {
	const mailbox = "user@localhost"
	return map[string]probe{
		"net/rpc.Dial":         connecting(func(addr string) error { return errOf(rpc.Dial("tcp", addr)) }),
		"net/rpc.DialHTTP":     connecting(func(addr string) error { return errOf(rpc.DialHTTP("tcp", addr)) }),
		"net/rpc.DialHTTPPath": connecting(func(addr string) error { return errOf(rpc.DialHTTPPath("tcp", addr, "/")) }),
		"net/rpc/jsonrpc.Dial": connecting(func(addr string) error { return errOf(jsonrpc.Dial("tcp", addr)) }),
		"net/rpc.Client.Call":  usingSocket(func(conn net.Conn) error { return rpc.NewClient(conn).Call("Job.Run", 0, new(int)) }),

		"net/smtp.Dial":      connecting(func(addr string) error { return errOf(smtp.Dial(addr)) }),
		"net/smtp.SendMail":  connecting(func(addr string) error { return smtp.SendMail(addr, nil, mailbox, nil, nil) }),
		"net/smtp.NewClient": usingSocket(func(conn net.Conn) error { return errOf(smtp.NewClient(conn, "localhost")) }),

		"net/smtp.Client.Hello":    mailing(false, func(c *smtp.Client) error { return c.Hello("localhost") }),
		"net/smtp.Client.Auth":     mailing(true, func(c *smtp.Client) error { return c.Auth(smtp.CRAMMD5Auth("user", "made-up")) }),
		"net/smtp.Client.Data":     mailing(true, func(c *smtp.Client) error { return errOf(c.Data()) }),
		"net/smtp.Client.Mail":     mailing(true, func(c *smtp.Client) error { return c.Mail(mailbox) }),
		"net/smtp.Client.Rcpt":     mailing(true, func(c *smtp.Client) error { return c.Rcpt(mailbox) }),
		"net/smtp.Client.Verify":   mailing(true, func(c *smtp.Client) error { return c.Verify(mailbox) }),
		"net/smtp.Client.StartTLS": mailing(true, func(c *smtp.Client) error { return c.StartTLS(new(tls.Config)) }),
		"net/smtp.Client.Noop":     mailing(true, (*smtp.Client).Noop),
		"net/smtp.Client.Quit":     mailing(true, (*smtp.Client).Quit),
		"net/smtp.Client.Reset":    mailing(true, (*smtp.Client).Reset),
	}
}
