// Package store stands between the worker and the origin of its errors.
package store

import "example.com/shop/api"

// Sync passes on a network failure.
func Sync(addr string) error {
	return api.Ping(addr)
}
