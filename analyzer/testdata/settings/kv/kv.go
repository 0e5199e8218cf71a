// Package kv is a client whose failures the analysis cannot see.
package kv

var send func(string) error

func Get(key string) error { return send(key) }

func Put(key string) error { return send(key) }

type Client struct{}

func (*Client) Get(key string) error { return send(key) }

func (*Client) Put(key string) error { return send(key) }

type Store interface{ Get(key string) error }

type Typed[T any] struct{}

func (Typed[T]) Get(key string) error { return send(key) }
