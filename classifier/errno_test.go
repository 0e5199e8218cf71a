package classifier

import (
	"slices"
	"syscall"
	"testing"
)

// The Windows table is plain data, so that every system can test it.
func TestWindowsErrnos(t *testing.T) {
	for _, test := range []struct {
		errno syscall.Errno
		scope scope
		want  string
	}{
		{10061, unscoped, "network.refused"},
		{10054, onFile, "network.reset"},
		{10060, onSocket, "network.timeout"},
		{10065, onSocket, "network.unreachable"},
		{10048, onSocket, "network.address-in-use"},
		{11001, unscoped, "network.dns"},
		{10024, onSocket, "local.too-many-files"},
		{112, onSocket, "local.no-space"},
		{109, onFile, "local.broken-pipe"},
		{109, onSocket, "network.reset"},
		{5, onFile, "local.permission"},
		{9999, onSocket, "network.other"},
		{9999, unscoped, "local.other"},
	} {
		v := verdict{scope: test.scope}
		v.visitErrno(test.errno, findErrno(windowsErrnos, test.errno))
		if v.class.String() != test.want {
			t.Errorf("errno %d in scope %d: got %s, want %s", uint(test.errno), test.scope, v.class, test.want)
		}
	}
}

func TestErrnoRulesGiveListedClasses(t *testing.T) {
	for _, rule := range slices.Concat(posixErrnos, unixErrnos, windowsErrnos) {
		for s := unscoped; s <= inLookup; s++ {
			v := verdict{scope: s}
			v.visitErrno(rule.errno, &rule)
			if !slices.Contains(classes, v.class) {
				t.Errorf("%s in scope %d: %q is not a class", rule.name, s, v.class)
			}
		}
	}
}
