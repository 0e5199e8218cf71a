// Package site is the third import away from its user.
package site

import "example.com/fixtures/osbeforenet/policy"

func Ours(err error) bool { return err != nil && policy.Ours(err) }

func OursOnly(err error) bool { return !policy.Theirs(err) && policy.Ours(err) }
