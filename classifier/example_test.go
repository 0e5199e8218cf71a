package classifier_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/errclasslint/errclasslint/classifier"
)

func ExampleClassify() {
	_, err := os.Open("no-such-file")

	var netErr net.Error
	fmt.Println("matches net.Error:", errors.As(err, &netErr))
	fmt.Println("class:", classifier.Classify(err))
	// Output:
	// matches net.Error: true
	// class: local.not-found
}

func ExampleSummary() {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		panic(http.ErrAbortHandler) // hang up
	}))
	defer server.Close()

	_, err := server.Client().Get(server.URL + "/status?token=hunter2")
	fmt.Println(classifier.Summary(err))
	// Output: network operation failed: unexpected-eof
}

func ExampleWrapTransport() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		fmt.Fprint(w, "less than promised")
	}))
	defer server.Close()
	resp, err := server.Client().Get(server.URL)
	if err != nil {
		fmt.Println(err)
		return
	}
	defer resp.Body.Close()

	// A short file would give the same error. Only this caller knows better.
	_, err = io.ReadAll(resp.Body)
	fmt.Println(classifier.Classify(err))

	err = classifier.WrapTransport("read status", err)
	fmt.Println(classifier.Classify(err), errors.Is(err, io.ErrUnexpectedEOF))
	// Output:
	// other.other
	// network.unexpected-eof true
}

func ExampleClass() {
	_, err := os.Open("no-such-file")
	class := classifier.Classify(err)

	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))
	logger.Error("load failed", "class", class)

	counts, _ := json.Marshal(map[classifier.Class]int{class: 1})
	fmt.Println(string(counts))
	// Output:
	// level=ERROR msg="load failed" class=local.not-found
	// {"local.not-found":1}
}

func ExampleClasses() {
	for _, class := range classifier.Classes() {
		if class.Kind == classifier.KindTimeout {
			fmt.Println(class)
		}
	}
	// Output:
	// network.timeout
	// local.timeout
}

type quotaError struct{}

func (quotaError) Error() string { return "the spool is over its quota" }

func (quotaError) ErrorClass() classifier.Class {
	return classifier.Class{Origin: classifier.OriginLocal, Kind: classifier.KindNoSpace}
}

func ExampleClassify_errorClass() {
	err := fmt.Errorf("save: %w", quotaError{})
	fmt.Println(classifier.Summary(err))
	// Output: local I/O operation failed: no-space
}
