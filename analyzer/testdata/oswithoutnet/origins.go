package oswithoutnet

import (
	"bufio"
	"crypto/tls"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/rpc"
	"net/smtp"
	"os"
	"os/exec"
)

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

func InterfaceDo(d doer, req *http.Request) string {
	if _, err := d.Do(req); system(err) { // want
		return "disk"
	}
	return "other"
}

func RoundTrip(rt http.RoundTripper, req *http.Request) string {
	if _, err := rt.RoundTrip(req); system(err) { // want
		return "disk"
	}
	return "other"
}

func Listen(addr string) string {
	if _, err := net.Listen("tcp", addr); system(err) { // want
		return "disk"
	}
	return "other"
}

func Serve(addr string) string {
	if system(http.ListenAndServe(addr, nil)) { // want
		return "disk"
	}
	return "other"
}

func TLSDial(addr string) string {
	if _, err := tls.Dial("tcp", addr, nil); system(err) { // want
		return "disk"
	}
	return "other"
}

func Mail(addr string) string {
	if system(smtp.SendMail(addr, nil, "", nil, nil)) { // want
		return "disk"
	}
	return "other"
}

func RemoteCall(c *rpc.Client) string {
	if system(c.Call("Queue.Pop", 0, nil)) { // want
		return "disk"
	}
	return "other"
}

func Datagram(c net.PacketConn) string {
	if _, _, err := c.ReadFrom(nil); system(err) { // want
		return "disk"
	}
	return "other"
}

func Lookup(host string) string {
	if _, err := net.LookupHost(host); system(err) {
		return "disk"
	}
	return "other"
}

func Buffered(c net.Conn) string {
	if _, err := bufio.NewReader(c).ReadString('\n'); system(err) { // want
		return "disk"
	}
	return "other"
}

func BufferedFile(f *os.File) string {
	if _, err := bufio.NewReader(f).ReadString('\n'); system(err) {
		return "disk"
	}
	return "other"
}

func Flushed(c net.Conn) string {
	w := bufio.NewWriter(c)
	w.WriteString("quit")
	if system(w.Flush()) { // want
		return "disk"
	}
	return "other"
}

func Scanned(c net.Conn) string {
	lines := bufio.NewScanner(c)
	for lines.Scan() {
		log.Print(lines.Text())
	}
	if system(lines.Err()) { // want
		return "disk"
	}
	return "other"
}

func Decoded(resp *http.Response, into any) string {
	if system(json.NewDecoder(resp.Body).Decode(into)) { // want
		return "disk"
	}
	return "other"
}

func DecodedBinary(c net.Conn, into any) string {
	if system(binary.Read(c, binary.BigEndian, into)) { // want
		return "disk"
	}
	return "other"
}

func Limited(resp *http.Response) string {
	if _, err := io.ReadAll(io.LimitReader(resp.Body, 1<<20)); system(err) { // want
		return "disk"
	}
	return "other"
}

func Printed(c net.Conn) string {
	if _, err := fmt.Fprintln(c, "quit"); system(err) { // want
		return "disk"
	}
	return "other"
}

func Download(f *os.File, resp *http.Response) string {
	if _, err := io.Copy(f, resp.Body); system(err) { // want
		return "disk"
	}
	return "other"
}

func save(path string, r io.Reader) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(f, r)
	return err
}

func CopyThroughHelper(path string, f *os.File) string {
	if system(save(path, f)) {
		return "disk"
	}
	return "other"
}

func CopyFiles(dst, src *os.File) string {
	if _, err := io.Copy(dst, src); system(err) {
		return "disk"
	}
	return "other"
}

func BodyClose(resp *http.Response) string {
	if system(resp.Body.Close()) {
		return "disk"
	}
	return "other"
}

func Process(cmd *exec.Cmd) string {
	if system(cmd.Run()) {
		return "disk"
	}
	return "other"
}
