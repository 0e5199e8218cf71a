package nevermatches

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
)

func BufferedByEquality(c net.Conn) bool {
	_, err := bufio.NewReader(c).ReadString('\n')
	return err == os.ErrDeadlineExceeded // want
}

func BufferedAtTheRightDepth(c net.Conn) bool {
	_, err := bufio.NewReader(c).ReadSlice('\n')
	return err == io.EOF || err == bufio.ErrBufferFull || errors.Is(err, os.ErrDeadlineExceeded)
}

// A decoder also returns whatever an UnmarshalJSON method does.
func DecodedByEquality(c net.Conn, v any) bool {
	return json.NewDecoder(c).Decode(v) == os.ErrDeadlineExceeded
}
