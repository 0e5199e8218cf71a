//go:build unix

package classifier

import "syscall"

// unixErrnos holds the errnos that WebAssembly's package syscall lacks.
var unixErrnos = []errnoRule{
	{syscall.EHOSTDOWN, "EHOSTDOWN", KindUnreachable, never},
	{syscall.ESHUTDOWN, "ESHUTDOWN", KindClosed, never},
	{syscall.ETXTBSY, "ETXTBSY", never, KindOther},
}
