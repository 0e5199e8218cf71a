// Package transport makes calls that only -transport turns into transport calls.
package transport

import (
	"example.com/fixtures/settings/kv"
	"example.com/fixtures/settings/kv/admin"
	"github.com/errclasslint/errclasslint/classifier"
)

func FuncGet() error { return kv.Get("key") }

func FuncPut() error { return kv.Put("key") }

func MethodGet(c *kv.Client) error { return c.Get("key") }

func MethodPut(c *kv.Client) error { return c.Put("key") }

func InterfaceGet(s kv.Store) error { return s.Get("key") }

func GenericGet(t kv.Typed[int]) error { return t.Get("key") }

func Compact() error { return admin.Compact() }

func Wrapped() error { return classifier.WrapTransport("get", kv.Get("key")) }
