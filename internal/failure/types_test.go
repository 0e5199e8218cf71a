package failure

import "testing"

func TestShort(t *testing.T) {
	for name, want := range map[string]string{
		"ECONNREFUSED":                             "ECONNREFUSED",
		"net.Error":                                "net.Error",
		"*io/fs.PathError":                         "*fs.PathError",
		"net/http.Client.Do":                       "http.Client.Do",
		"example.com/app.run$1":                    "app.run$1",
		"github.com/jackc/pgx/v5.Conn.Exec":        "pgx.Conn.Exec",
		"*github.com/aws/smithy-go.OperationError": "*smithy.OperationError",
		"github.com/hashicorp/go-multierror.Error": "multierror.Error",
		"example.com/a.Box[*net/url.Error]":        "a.Box[*url.Error]",
	} {
		if got := Short(name); got != want {
			t.Errorf("Short(%q) = %q, want %q", name, got, want)
		}
	}
}
