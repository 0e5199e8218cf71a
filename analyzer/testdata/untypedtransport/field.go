package untypedtransport

import "net"

// An address that is a number, or has no host, is not looked up.
func ResolvesLoopback() (*net.TCPAddr, error) { return net.ResolveTCPAddr("tcp", "127.0.0.1:0") }

func ResolvesAnyHost() (*net.UDPAddr, error) { return net.ResolveUDPAddr("udp", ":53") }

func ResolvesName() (*net.TCPAddr, error) { return net.ResolveTCPAddr("tcp", "db.example:5432") } // want
