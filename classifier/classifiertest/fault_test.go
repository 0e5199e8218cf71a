package classifiertest_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/errclasslint/errclasslint/classifier"
	"github.com/errclasslint/errclasslint/classifier/classifiertest"
)

var httpClass = map[classifiertest.Fault]string{
	classifiertest.Refuse:   "network.refused",
	classifiertest.Reset:    "network.reset",
	classifiertest.HangUp:   "network.unexpected-eof",
	classifiertest.Stall:    "network.timeout",
	classifiertest.Garble:   "network.protocol",
	classifiertest.Truncate: "network.unexpected-eof",
}

// fetch reads url. It gives up early only on a stall, so that a busy machine
// cannot turn another fault into a timeout.
func fetch(ctx context.Context, client *http.Client, url string, fault classifiertest.Fault) error {
	if fault == classifiertest.Stall {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 20*time.Millisecond)
		defer cancel()
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err == nil {
		defer resp.Body.Close()
		_, err = io.ReadAll(resp.Body)
	}
	return classifier.WrapTransport("fetch", err)
}

func wantClass(t *testing.T, err error, want string) {
	t.Helper()
	if got := classifier.Classify(err).String(); got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestServerAndClient(t *testing.T) {
	for fault, want := range httpClass {
		t.Run(string(fault), func(t *testing.T) {
			server := classifiertest.NewServer(t, fault)
			wantClass(t, fetch(t.Context(), &http.Client{Transport: &http.Transport{}}, server.URL, fault), want)

			client := classifiertest.Client(t, fault)
			wantClass(t, fetch(t.Context(), client, "http://service.invalid/", fault), want)
			wantClass(t, fetch(t.Context(), client, "https://service.invalid/", fault), want)
		})
	}
}

func TestServerFailsASilentClient(t *testing.T) {
	t.Parallel()
	conn, err := net.Dial("tcp", classifiertest.NewServer(t, classifiertest.HangUp).Addr)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Read(make([]byte, 1)); err != io.EOF {
		t.Errorf("got %v, want EOF", err)
	}
}

func TestConn(t *testing.T) {
	_, err := classifiertest.Conn(t, classifiertest.Reset).Read(make([]byte, 1))
	wantClass(t, err, "network.reset")

	if _, err := classifiertest.Conn(t, classifiertest.HangUp).Read(make([]byte, 1)); err != io.EOF {
		t.Errorf("after a hang-up got %v, want EOF", err)
	}

	stalled := classifiertest.Conn(t, classifiertest.Stall)
	if err := stalled.SetDeadline(time.Now().Add(10 * time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	_, err = stalled.Read(make([]byte, 1))
	wantClass(t, err, "network.timeout")
}

var answer = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "ok") })

func TestFailFirst(t *testing.T) {
	servers := map[string]func(http.Handler) *httptest.Server{"http": httptest.NewServer, "https": httptest.NewTLSServer}
	for scheme, newServer := range servers {
		for fault, want := range httpClass {
			if fault == classifiertest.Refuse {
				continue
			}
			t.Run(scheme+"/"+string(fault), func(t *testing.T) {
				server := newServer(classifiertest.FailFirst(t, 2, fault, answer))
				defer server.Close()
				for range 2 {
					wantClass(t, fetch(t.Context(), server.Client(), server.URL, fault), want)
				}
				// A request that timed out may not have arrived, and so not have counted.
				if fault != classifiertest.Stall {
					wantClass(t, fetch(t.Context(), server.Client(), server.URL, fault), "")
				}
			})
		}
	}
}

func TestFailFirstOverHTTP2(t *testing.T) {
	server := httptest.NewUnstartedServer(classifiertest.FailFirst(t, 1, classifiertest.HangUp, answer))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	wantClass(t, fetch(t.Context(), server.Client(), server.URL, classifiertest.HangUp), "network.reset")
	wantClass(t, fetch(t.Context(), server.Client(), server.URL, classifiertest.HangUp), "")
}
