package job

import (
	"net/http"
	"slices"
	"strings"
	"sync"
)

// A Coordinator is the server that confirms assignments and issues receipts.
type Coordinator struct {
	Token string

	mu       sync.Mutex
	receipts []string
}

func (c *Coordinator) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	id, isReceipt := strings.CutPrefix(r.URL.Path, "/receipts/")
	switch {
	case r.Header.Get("Authorization") != "Bearer "+c.Token:
		w.WriteHeader(http.StatusUnauthorized)
	case isReceipt && r.Method == http.MethodPost:
		c.mu.Lock()
		defer c.mu.Unlock()
		c.receipts = append(c.receipts, id)
		w.WriteHeader(http.StatusCreated)
	case strings.HasPrefix(r.URL.Path, "/status/"):
		w.WriteHeader(http.StatusOK)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

// Receipts returns the assignment of each receipt issued so far.
func (c *Coordinator) Receipts() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.receipts)
}
