// Package rule names the linter's rules.
package rule

import (
	"fmt"
	"slices"
	"strings"
)

// A Name is a rule's one spelling: in findings, settings, directives and docs.
type Name string

// The rules.
const (
	OSBeforeNet      Name = "os-before-net"
	OSWithoutNet     Name = "os-without-net"
	NetMatchesLocal  Name = "net-matches-local"
	ShadowedArm      Name = "shadowed-arm"
	NeverMatches     Name = "never-matches"
	LostCause        Name = "lost-cause"
	UntypedTransport Name = "untyped-transport"
	BadIgnore        Name = "bad-ignore"
	NotAnalysed      Name = "not-analysed"
)

// UnsafeSuffix ends the title of every fix that is offered only with -unsafe-fixes.
const UnsafeSuffix = " (unsafe)"

// All lists the rules. Where two fit one test or call, the earlier reports.
func All() []Name {
	return []Name{
		OSBeforeNet, OSWithoutNet, NetMatchesLocal, ShadowedArm, NeverMatches,
		LostCause, UntypedTransport, BadIgnore, NotAnalysed,
	}
}

// Parse returns the rule called s, ignoring letter case and surrounding space.
func Parse(s string) (Name, error) {
	name := Name(strings.ToLower(strings.TrimSpace(s)))
	if slices.Contains(All(), name) {
		return name, nil
	}
	var known []string
	for _, n := range All() {
		known = append(known, string(n))
	}
	return "", fmt.Errorf("unknown rule %q; the rules are %s", s, strings.Join(known, ", "))
}
