package failure

import (
	"go/build"
	"strings"
)

// Sentinels that the catalogue and the rules refer to.
const (
	EOF              = "io.EOF"
	UnexpectedEOF    = "io.ErrUnexpectedEOF"
	Canceled         = "context.Canceled"
	ContextDeadline  = "context.DeadlineExceeded"
	DeadlineExceeded = "os.ErrDeadlineExceeded"
	NetClosed        = "net.ErrClosed"
	FileClosed       = "io/fs.ErrClosed"
	NotExist         = "io/fs.ErrNotExist"
	Exist            = "io/fs.ErrExist"
	Permission       = "io/fs.ErrPermission"
	Invalid          = "io/fs.ErrInvalid"
)

// StandardSentinel returns the value of the standard library's error variable of that name.
func StandardSentinel(name string) *Link {
	switch name {
	case "os.ErrNotExist", "os.ErrExist", "os.ErrPermission", "os.ErrClosed", "os.ErrInvalid":
		name = "io/fs" + strings.TrimPrefix(name, "os")
	case ContextDeadline:
		return expired("context.deadlineExceededError", name, "context deadline exceeded")
	case DeadlineExceeded:
		return expired("*internal/poll.DeadlineExceededError", name, "i/o timeout")
	case NetClosed:
		return &Link{Type: Standard("internal/poll.errNetClosing"), Sentinel: name, Text: "use of closed network connection"}
	}
	return &Link{Type: Standard(plainError), Sentinel: name, Text: sentinelTexts[name]}
}

var sentinelTexts = map[string]string{
	EOF: "EOF", UnexpectedEOF: "unexpected EOF", Canceled: "context canceled", FileClosed: "file already closed",
	"net/http.ErrSchemeMismatch": "http: server gave HTTP response to HTTPS client",
	"net/http.ErrServerClosed":   "http: Server closed",
	"os/exec.ErrNotFound":        "executable file not found in $PATH",
}

func expired(typ, sentinel, text string) *Link {
	return &Link{Type: Standard(typ), Sentinel: sentinel, Text: text, Timeout: true, Temporary: true}
}

// An errno is known by its Unix name on every platform.
type errno struct {
	text string
	// is names the sentinel that errors.Is finds in it.
	is                         string
	socket, timeout, temporary bool
	// windows is the code that Windows gives for the same condition.
	windows     uint64
	windowsName string
}

var errnos = map[string]errno{
	"ECONNREFUSED":  {text: "connection refused", socket: true, windows: 10061, windowsName: "WSAECONNREFUSED"},
	"ECONNRESET":    {text: "connection reset by peer", socket: true, windows: 10054, windowsName: "WSAECONNRESET"},
	"ECONNABORTED":  {text: "software caused connection abort", socket: true, windows: 10053, windowsName: "WSAECONNABORTED"},
	"ENETUNREACH":   {text: "network is unreachable", socket: true, windows: 10051, windowsName: "WSAENETUNREACH"},
	"EHOSTUNREACH":  {text: "no route to host", socket: true, windows: 10065, windowsName: "WSAEHOSTUNREACH"},
	"EADDRINUSE":    {text: "address already in use", socket: true, windows: 10048, windowsName: "WSAEADDRINUSE"},
	"EADDRNOTAVAIL": {text: "cannot assign requested address", socket: true, windows: 10049, windowsName: "WSAEADDRNOTAVAIL"},
	"ETIMEDOUT":     {text: "connection timed out", socket: true, timeout: true, temporary: true, windows: 10060, windowsName: "WSAETIMEDOUT"},
	"EPIPE":         {text: "broken pipe", socket: true, windows: 10058, windowsName: "WSAESHUTDOWN"},
	"EAGAIN":        {text: "resource temporarily unavailable", timeout: true, temporary: true},
	"EINTR":         {text: "interrupted system call", temporary: true},
	"EMFILE":        {text: "too many open files", temporary: true},
	"ENFILE":        {text: "too many open files in system", temporary: true},
	"ENOENT":        {text: "no such file or directory", is: NotExist, windows: 2, windowsName: "ERROR_FILE_NOT_FOUND"},
	"EEXIST":        {text: "file exists", is: Exist, windows: 80, windowsName: "ERROR_FILE_EXISTS"},
	"ENOTEMPTY":     {text: "directory not empty", is: Exist, windows: 145, windowsName: "ERROR_DIR_NOT_EMPTY"},
	"EACCES":        {text: "permission denied", is: Permission, windows: 5, windowsName: "ERROR_ACCESS_DENIED"},
	"EPERM":         {text: "operation not permitted", is: Permission},
	"ENOSPC":        {text: "no space left on device", windows: 112, windowsName: "ERROR_DISK_FULL"},
	"EISDIR":        {text: "is a directory"},
	"ENOTDIR":       {text: "not a directory"},
	"ENOSYS":        {text: "function not implemented", is: "errors.ErrUnsupported"},
	"EOPNOTSUPP":    {text: "operation not supported", is: "errors.ErrUnsupported"},
}

// IsErrno reports whether a sentinel's name is an errno's.
func IsErrno(sentinel string) bool { return sentinel != "" && !strings.Contains(sentinel, ".") }

// ErrnoOf returns the errno with that value on the platform being analysed.
// names are the constants that have the value, sorted.
func ErrnoOf(value uint64, names []string, windows bool) *Link {
	for name, e := range errnos {
		if windows && e.windows != 0 && e.windows == value {
			return errnoLink(name)
		}
	}
	for _, name := range names {
		e, listed := errnos[name]
		if listed && windows && e.windows != 0 {
			// Package syscall invents this number for Windows, and the system never returns it.
			link := errnoLink(name)
			link.Sentinel = inventedPrefix + name
			return link
		}
		if listed {
			return errnoLink(name)
		}
	}
	return errnoLink(names[0])
}

const inventedPrefix = "invented "

func errnoLink(name string) *Link {
	e := errnos[name]
	return &Link{Type: Standard(Errno), Sentinel: name, Text: e.text, Timeout: e.timeout, Temporary: e.temporary}
}

// SentinelName returns a sentinel's name as a reader on the analysed platform knows it.
func SentinelName(sentinel string) string {
	if name := errnos[sentinel].windowsName; name != "" && build.Default.GOOS == "windows" {
		return name
	}
	return Short(strings.TrimPrefix(sentinel, inventedPrefix))
}
