// Package drivers tests errclasslint through the real tools that install and run
// it: the go command, git, golangci-lint and pre-commit.
//
// The tests need git and pre-commit on PATH. They read the whole checkout, which
// go test cannot see, so run them without its cache:
//
//	GOWORK=off go test -count=1 .
package drivers
