// Package classifier has the names of the real one. The analyzer knows their
// answers without reading the bodies.
package classifier

type Origin string

type Kind string

const (
	OriginNetwork Origin = "network"
	OriginLocal   Origin = "local"
)

type Class struct {
	Origin Origin
	Kind   Kind
}

func (c Class) String() string { return string(c.Origin) + "." + string(c.Kind) }

var classify func(error) Class

func Classify(err error) Class { return classify(err) }

func IsNetwork(err error) bool { return Classify(err).Origin == OriginNetwork }

func IsLocal(err error) bool { return Classify(err).Origin == OriginLocal }

func Summary(err error) string { return Classify(err).String() }

type TransportError struct {
	Op  string
	Err error
}

func (e *TransportError) Error() string { return e.Op + ": " + e.Err.Error() }

func (e *TransportError) Unwrap() error { return e.Err }

func WrapTransport(op string, err error) error {
	if err == nil {
		return nil
	}
	return &TransportError{op, err}
}
