// Package policy puts one more import between a predicate and its user.
package policy

import "example.com/fixtures/osbeforenet/match"

func Ours(err error) bool { return match.File(err) || match.System(err) }

func Theirs(err error) bool { return match.Socket(err) }

type Judge struct{}

func (Judge) Ours(err error) bool { return Ours(err) }
