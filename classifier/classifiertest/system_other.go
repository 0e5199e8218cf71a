//go:build !linux

package classifiertest

var systemFailures []Failure
