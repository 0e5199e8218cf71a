package osbeforenet

import (
	"errors"
	"net"
	"slices"
	"syscall"

	"example.com/fixtures/osbeforenet/match"
)

type matcher struct {
	matches func(error) bool
	kind    string
}

var systemFirst = [...]matcher{{match.System, "disk"}, {match.Socket, "network"}}

var socketFirst = [...]matcher{{match.Socket, "network"}, {match.System, "disk"}}

var byPointer = []*matcher{{match.Type[syscall.Errno], "disk"}, {match.Type[*net.OpError], "network"}}

func ArrayTable(err error) string {
	for i := range systemFirst {
		if systemFirst[i].matches(err) { // want
			return systemFirst[i].kind
		}
	}
	return "other"
}

func ArrayTableNetworkFirst(err error) string {
	for i := 0; i < len(socketFirst); i++ {
		if socketFirst[i].matches(err) {
			return socketFirst[i].kind
		}
	}
	return "other"
}

func TableReadBackwards(err error) string {
	for i := len(systemFirst) - 1; i >= 0; i-- {
		if systemFirst[i].matches(err) {
			return systemFirst[i].kind
		}
	}
	return "other"
}

func TableLastMatchWins(err error) (kind string) {
	for _, m := range systemFirst {
		if m.matches(err) {
			kind = m.kind
		}
	}
	return kind
}

func PointerTable(err error) string {
	for _, m := range byPointer {
		if m.matches(err) { // want
			return m.kind
		}
	}
	return "other"
}

func TableOfTargets(err error) string {
	for _, row := range []struct {
		target any
		kind   string
	}{{new(syscall.Errno), "disk"}, {new(*net.OpError), "network"}} {
		if errors.As(err, row.target) { // want
			return row.kind
		}
	}
	return "other"
}

func TableOfAnswers(err error) string {
	for _, row := range []struct {
		holds bool
		kind  string
	}{
		{match.System(err), "disk"}, // want
		{match.Socket(err), "network"},
	} {
		if row.holds {
			return row.kind
		}
	}
	return "other"
}

func TableThroughIndexFunc(err error) string {
	i := slices.IndexFunc(socketFirst[:], func(m matcher) bool { return m.matches(err) })
	if i < 0 {
		return "other"
	}
	return socketFirst[i].kind
}

// A predicate that the caller supplies is unknown.
func UnknownPredicate(err error, ours func(error) bool) string {
	if ours(err) {
		return "disk"
	}
	if match.Socket(err) {
		return "network"
	}
	return "other"
}
