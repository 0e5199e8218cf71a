package failure

import (
	"slices"
	"strings"
)

// Plain returns what errors.New does.
func Plain(text string) *Link { return &Link{Type: Standard(plainError), Text: text} }

// Formatted returns the link that fmt.Errorf makes for a format with that many %w verbs.
func Formatted(text string, wrapped int) *Link {
	return &Link{Type: Standard([]string{plainError, wrapError, wrapErrors}[min(wrapped, 2)]), Text: text}
}

// Joined returns the link that errors.Join makes.
func Joined() *Link { return &Link{Type: Standard(joinError)} }

// mimic is the result of classifier.WrapTransport, which has Timeout and
// Temporary only where its cause does.
var mimic = &Type{Name: TransportError, Methods: []string{MethodUnwrap, "ErrorType() string"}, Wrapper: true, Mimic: true}

// WrapTransport returns what classifier.WrapTransport does for a non-nil error.
func WrapTransport(err *Link) *Link {
	if err.Sentinel == EOF || err.underTransport() {
		return err
	}
	return (&Link{Type: mimic, Field: "Err"}).Over(err)
}

func (l *Link) underTransport() bool {
	return l.has(func(x *Link) bool { return x.Type.name() == TransportError })
}

// Classify returns what classifier.Classify says, and whether that is known.
func Classify(err *Link) (Class, bool) {
	f := err.Failure()
	if f == nil || f.Spare || err.Base().Depth > 0 || err.Open() || err.has(func(x *Link) bool {
		return x.Of == nil && x.Type.Name != TransportError && x.speaks()
	}) {
		return Class{}, false
	}
	switch {
	case !err.underTransport():
		return f.Shows, true
	case f.Class.Origin == Other, f.Class.Kind == "deadline":
		return Class{}, false
	}
	return f.Class, true
}

// speaks reports whether a wrapper may be evidence to the classifier in its own right.
func (l *Link) speaks() bool {
	if l.Beside != nil && (l.Beside.Type.Name != plainError || PackageOf(l.Beside.Sentinel) == "context" || l.Beside.Of != nil) {
		return true
	}
	switch l.Type.Name {
	case wrapError, wrapErrors, joinError:
		return false
	}
	return Standard(l.Type.Name) != nil || l.Type.Has("ErrorClass() "+ClassifierPath+".Class")
}

// WithErrno returns the failure of a socket or a file that has the given errno, or nil if that is none of the usual kind.
func WithErrno(code *Link) *Link {
	b := book{byName: map[string]*Failure{}}
	switch {
	case code.Timeout || code.Temporary || strings.HasPrefix(code.Sentinel, inventedPrefix):
		return nil
	case errnos[code.Sentinel].socket:
		b.add("errno/"+code.Sentinel, "a socket error", "network.other", chain(opError("dial"), syscallError("connect"), code), witness)
	case slices.Contains([]string{"EROFS", "EIO", "EDQUOT", "EPERM", "EISDIR", "ENOTDIR", "ENOTEMPTY", "ELOOP", "ENAMETOOLONG", "EBUSY", "EFBIG"}, code.Sentinel):
		b.add("errno/"+code.Sentinel, "a file error", "local.other", chain(pathError("open"), code))
	default:
		return nil
	}
	return b.failures[0].Chain
}
