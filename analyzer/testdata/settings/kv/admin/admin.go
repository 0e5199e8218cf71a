// Package admin lies below package kv.
package admin

var send func() error

func Compact() error { return send() }
