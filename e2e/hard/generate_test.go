package hard_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errclasslint/errclasslint/e2e/internal/scratch"
)

// A generator writes code of size n below a directory of the module. The code
// has one fault, on a line that ends with "// planted RULE".
type generator func(t testing.TB, m scratch.Module, dir string, n int)

// code is a Go file that is being written.
type code struct{ strings.Builder }

func newFile(pkg string, imports ...string) *code {
	c := new(code)
	c.line("package %s", pkg)
	for _, path := range imports {
		c.line("import %q", path)
	}
	return c
}

func (c *code) line(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// misorder writes the end of a function that has err and returns a string.
// The file must import errors, net and syscall.
func (c *code) misorder() {
	c.line(`var errno syscall.Errno
if errors.As(err, &errno) { // planted os-before-net
return "disk"
}
var op *net.OpError
if errors.As(err, &op) {
return "network"
}
return "other"
}`)
}

// blameDisk writes a function that sends the error of a call to an OS arm. The
// call has addr to use, and the file must import errors and syscall.
func (c *code) blameDisk(call string) {
	c.line(`func Report(addr string) string {
err := %s
var errno syscall.Errno
if errors.As(err, &errno) { // planted os-without-net
return "disk"
}
return "other"
}`, call)
}

// listen writes an origin of network failures that needs no typed wrapper.
func (c *code) listen(name string) {
	c.line("func %s(addr string) error {\n_, err := net.Listen(\"tcp\", addr)\nreturn err\n}", name)
}

// manyArms is one switch with n arms before the faulty one.
func manyArms(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "net", "syscall")
	for i := range n {
		if i%2 == 0 {
			c.line("var Err%d = errors.New(\"condition %[1]d\")", i)
		} else {
			c.line("type Error%d struct{}\nfunc (*Error%[1]d) Error() string { return \"condition %[1]d\" }", i)
		}
	}
	c.line("func Label(err error) string {\nswitch {")
	for i := range n {
		if i%2 == 0 {
			c.line("case errors.Is(err, Err%d):", i)
		} else {
			c.line("case errors.As(err, new(*Error%d)):", i)
		}
		c.line("return \"label %d\"", i)
	}
	c.line("}")
	c.misorder()
	m.Write(t, dir+"/p.go", c.String())
}

// conditionsOnError has 2^n paths, which the error chooses among. It has them
// again in a function whose tests cannot be decided, and go both ways.
func conditionsOnError(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "net", "syscall")
	conditions := func(target string) {
		for i := range n {
			c.line("if errors.Is(err, %s) {\nmask |= 1 << %d\n}", fmt.Sprintf(target, i), i%64)
		}
	}
	for i := range n {
		c.line("var Err%d = errors.New(\"condition %[1]d\")", i)
	}
	c.line("func Mask(err error, targets []error) (mask uint64) {")
	conditions("targets[%d]")
	c.line("return mask\n}")
	c.line("func Label(err error, seen *uint64) string {\nvar mask uint64")
	conditions("Err%d")
	c.line("*seen = mask")
	c.misorder()
	m.Write(t, dir+"/p.go", c.String())
}

// conditionsOnOptions has 2^n paths that the error has no part in. Each leaves
// other values behind, which are used after the last.
func conditionsOnOptions(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "net", "syscall")
	c.line("func Label(err error, options []bool, use func(string)) string {")
	for i := range n {
		c.line("mode%d := \"off\"\nif options[%[1]d] {\nmode%[1]d = \"on\"\n}", i)
	}
	for i := range n {
		c.line("use(mode%d)", i)
	}
	c.misorder()
	m.Write(t, dir+"/p.go", c.String())
}

// conditionalWrappers makes 2^n different chains.
func conditionalWrappers(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "fmt", "net", "syscall")
	c.listen("listen")
	c.line("func annotate(addr string) error {\nerr := listen(addr)")
	for i := range n {
		c.line("if addr[%d] == 'x' {\nerr = fmt.Errorf(\"step %[1]d: %%w\", err)\n}", i)
	}
	c.line("return err\n}")
	c.blameDisk("annotate(addr)")
	m.Write(t, dir+"/p.go", c.String())
}

// deepCalls returns a failure through n functions, each of which wraps it.
func deepCalls(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "fmt", "net", "syscall")
	c.blameDisk(fmt.Sprintf("level%d(addr)", n))
	for i := n; i > 0; i-- {
		c.line("func level%d(addr string) error {", i)
		c.line("if err := level%d(addr); err != nil {\nreturn fmt.Errorf(\"level %d: %%w\", err)\n}\nreturn nil\n}", i-1, i)
	}
	c.listen("level0")
	m.Write(t, dir+"/p.go", c.String())
}

// deepHelpers passes a failure down through n functions, each of which wraps it.
func deepHelpers(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "fmt", "net", "syscall")
	c.listen("listen")
	c.blameDisk(fmt.Sprintf("wrap%d(listen(addr))", n))
	for i := n; i > 0; i-- {
		c.line("func wrap%d(err error) error { return wrap%d(fmt.Errorf(\"level %[1]d: %%w\", err)) }", i, i-1)
	}
	c.line("func wrap0(err error) error { return err }")
	m.Write(t, dir+"/p.go", c.String())
}

// manyFunctions has n correct functions of 20 lines each, and then a faulty one.
func manyFunctions(t testing.TB, m scratch.Module, dir string, n int) {
	c := newFile("p", "errors", "io/fs", "net", "os", "syscall")
	for i := range n {
		c.line(`func Check%d(addr string) string {
_, err := os.Stat(addr)
if err == nil {
_, err = net.Dial("tcp", addr)
}
var path *fs.PathError
var op *net.OpError
var errno syscall.Errno
switch {
case err == nil:
return "done"
case errors.As(err, &path):
return "file %[1]d"
case errors.As(err, &op):
return "network %[1]d"
case errors.As(err, &errno):
return "disk %[1]d"
}
return "other"
}`, i)
	}
	c.line("func Label(err error) string {")
	c.misorder()
	m.Write(t, dir+"/p.go", c.String())
}

// manyPackages returns a failure through n packages, each of which wraps it.
func manyPackages(t testing.TB, m scratch.Module, dir string, n int) {
	level := func(i int) string { return fmt.Sprintf("%s/level%d", dir, i) }
	c := newFile("level0", "net")
	c.listen("Listen")
	m.Write(t, level(0)+"/p.go", c.String())
	for i := 1; i <= n; i++ {
		c = newFile(fmt.Sprint("level", i), "fmt", scratch.Path+"/"+level(i-1))
		c.line("func Listen(addr string) error {")
		c.line("if err := level%d.Listen(addr); err != nil {\nreturn fmt.Errorf(\"level %d: %%w\", err)\n}\nreturn nil\n}", i-1, i)
		m.Write(t, level(i)+"/p.go", c.String())
	}
	c = newFile("p", "errors", "syscall", scratch.Path+"/"+level(n))
	c.blameDisk(fmt.Sprintf("level%d.Listen(addr)", n))
	m.Write(t, dir+"/p.go", c.String())
}
