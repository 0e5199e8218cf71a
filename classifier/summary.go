package classifier

import "reflect"

// Summary describes err in words that are safe to log:
//
//	network operation failed: refused (ECONNREFUSED)
//	local I/O operation failed: closed
//	operation canceled: deadline
//	operation failed (*json.SyntaxError)
//
// After the origin come the kind and the errno's name, if there is one. In
// place of [KindOther] stands the errno's name or the Go type of the cause.
// No error's text gets in, nor any path, host, address, URL or Op: a peer
// chooses some of that text, and URLs hold tokens. Summary(nil) is empty.
func Summary(err error) string {
	if err == nil {
		return ""
	}
	var w walk
	w.examine(err)
	summary := headline(w.class.Origin)
	if kind := w.class.Kind; kind != KindOther && kind != KindCanceled {
		summary += ": " + string(kind)
	}
	switch {
	case w.errno != 0:
		summary += " (" + errnoName(w.errno) + ")"
	case w.class.Kind == KindOther && w.cause != nil:
		summary += " (" + reflect.TypeOf(w.cause).String() + ")"
	}
	return summary
}

func headline(origin Origin) string {
	switch origin {
	case OriginNetwork:
		return "network operation failed"
	case OriginLocal:
		return "local I/O operation failed"
	case OriginCanceled:
		return "operation canceled"
	default:
		return "operation failed"
	}
}
