// Package multierr stands in for a library that gathers errors.
package multierr

import "fmt"

type several struct{ errs []error }

func (s *several) Error() string { return fmt.Sprint(s.errs) }

func (s *several) Unwrap() []error { return s.errs }

func Append(left, right error) error {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	}
	return &several{[]error{left, right}}
}
