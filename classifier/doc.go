// Package classifier tells network failures from local ones.
//
// The usual tests cut across Go's error chains: errors.As finds a
// [syscall.Errno] in a refused connection, and a [net.Error] in a missing
// file. [Classify] reads the whole chain instead, [Summary] describes it in
// words that are safe to log, and [WrapTransport] marks the errors whose chain
// cannot show that they came from a peer, such as an unexpected EOF.
//
// Every function answers for any error value, including nil, a nil pointer in
// an interface and a chain that loops.
package classifier
