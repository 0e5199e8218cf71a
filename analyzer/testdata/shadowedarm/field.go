package shadowedarm

import (
	"errors"
	"io"
	"log"
)

var errHungUp = errors.New("hung up")

// The first test replaces the error and goes on, and the arm of the second is the one for other errors.
func ReplacedThenLogged(err error, closing bool) error {
	if err == io.EOF {
		if closing {
			err = errHungUp
		} else {
			err = io.ErrUnexpectedEOF
		}
	}
	if err != io.EOF && !closing {
		log.Print("protocol error: ", err)
	}
	return err
}
