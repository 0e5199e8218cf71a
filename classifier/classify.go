package classifier

import (
	"reflect"
	"syscall"
)

// Classify returns the class of err, or the zero Class if err is nil.
//
// It walks the chain from the outside in, and the innermost evidence wins: a
// file that fails inside an upload is local. Where files and sockets fail
// alike, as with EPIPE or a deadline, the nearest enclosing error decides.
// Joined errors take the class of their first member that has an origin.
//
// An error with the method
//
//	ErrorClass() Class
//
// speaks for itself and for all that it wraps. It can return the zero Class to
// leave the answer to the rest of the chain. A kind that [Classes] does not
// list for the origin becomes [KindOther].
func Classify(err error) Class {
	var w walk
	w.examine(err)
	return w.class
}

// IsNetwork reports whether the origin of err is [OriginNetwork].
func IsNetwork(err error) bool { return Classify(err).Origin == OriginNetwork }

// IsLocal reports whether the origin of err is [OriginLocal].
func IsLocal(err error) bool { return Classify(err).Origin == OriginLocal }

// maxLinks ends the walk of a chain that loops. Errors need not be comparable,
// so a loop cannot be recognised by its members.
const maxLinks = 50_000

// A scope is what the enclosing links say was being done. It settles the
// errors that could have come from anywhere.
type scope uint8

const (
	unscoped   scope = iota
	onFile           // a call on a file, a pipe or a process
	inSendfile       // sendfile, which reads a file and writes to a socket
	onSocket         // a call on a socket
	inRequest        // an exchange with a peer, which may also use files
	inLookup         // a DNS query
)

func (s scope) reachesPeer() bool { return s == onSocket || s == inRequest }

// A verdict is what the links seen so far add up to.
type verdict struct {
	class   Class
	decided bool // whether a link has set class since the last join
	scope   scope
	errno   syscall.Errno // zero if there was none
	cause   error         // the innermost link whose type says something
}

// A walk is one pass over an error's tree.
type walk struct {
	verdict
	links int // visited so far
}

func (w *walk) examine(err error) {
	if err != nil {
		w.class = other
		w.follow(err)
	}
}

// follow visits err and all that it wraps.
func (w *walk) follow(err error) {
	// A nil pointer or a method that panics ends its chain. Callers are
	// already handling one failure and do not need a second.
	finished := false
	defer func() {
		if !finished {
			_ = recover()
		}
	}()
	w.visitChain(err)
	finished = true
}

// followFirst adopts the verdict of the first member that has an origin, or
// failing that, of the first that is known to have none.
func (w *walk) followFirst(members []error) {
	before := w.verdict
	fallback, haveFallback := before, false
	for i, member := range members {
		if w.links >= maxLinks {
			break
		}
		w.verdict = before
		w.decided = false
		w.follow(member)
		switch {
		case w.decided && w.class != other:
			return
		case w.decided && !haveFallback:
			fallback, haveFallback = w.verdict, true
		case i == 0:
			fallback.cause = w.cause
		}
	}
	w.verdict = fallback
}

// decide overrules what the enclosing links said.
func (v *verdict) decide(class Class) { v.class, v.decided = class, true }

// enter records a link that both has a class and encloses what follows.
func (v *verdict) enter(s scope, class Class) {
	v.scope = s
	v.decide(class)
}

// suggest records a kind that is a network failure only if a peer was involved.
func (v *verdict) suggest(kind Kind) {
	if v.scope.reachesPeer() {
		v.decide(network(kind))
	}
}

// expire records a deadline, which belongs to whatever was waiting.
func (v *verdict) expire() {
	switch v.scope {
	case unscoped:
		v.decide(canceled(KindDeadline))
	case onFile:
		v.decide(local(KindTimeout))
	case inLookup:
		v.decide(network(KindDNS))
	default:
		v.decide(network(KindTimeout))
	}
}

func isNilPointer(err error) bool {
	v := reflect.ValueOf(err)
	return v.Kind() == reflect.Pointer && v.IsNil()
}
