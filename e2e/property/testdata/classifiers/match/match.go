// Package match holds the helpers of generated classifiers.
package match

import "errors"

// Noted is the argument of the last call of Note.
var Noted string

// Note is an outcome that is an effect.
func Note(label string) { Noted = label }

// Find is errors.AsType, as it was written before Go had it.
func Find[T error](err error) (T, bool) {
	var target T
	ok := errors.As(err, &target)
	return target, ok
}

// Has reports whether the chain holds a T.
func Has[T error](err error) bool {
	var target T
	return errors.As(err, &target)
}

// Holds is Has, with a loop of its own.
func Holds[T error](err error) bool {
	for err != nil {
		if _, ok := err.(T); ok {
			return true
		}
		wrapper, ok := err.(interface{ Unwrap() error })
		if !ok {
			break
		}
		err = wrapper.Unwrap()
	}
	return false
}
