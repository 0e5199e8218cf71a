package property_test

import "slices"

// An origin is a real call, and the scene in which it fails.
type origin struct {
	// call has an error for its last result. Its arguments come from s, a *kit.Scene.
	call    string
	results int
	// network and transport are as the rules use the words.
	network, transport bool
	// rare lists the subjects of tests that the call can pass, but not in this
	// scene. One run could not judge them, so they are not generated.
	rare []string
}

const (
	refused  = "syscall.ECONNREFUSED"
	missing  = "fs.ErrNotExist"
	deadline = "context.DeadlineExceeded"
)

var origins = []origin{
	{"http.Get(s.RefusingURL)", 2, true, true, []string{missing, deadline}},
	{"http.Head(s.ResettingURL)", 2, true, true, []string{refused, missing, deadline}},
	{"http.DefaultClient.Do(s.Request)", 2, true, true, []string{missing, deadline, "*fs.PathError", "*os.LinkError"}},
	{`net.Dial("tcp", s.RefusingAddr)`, 2, true, true, []string{missing, deadline}},
	{"s.Conn.Read(make([]byte, 1))", 2, true, true, []string{refused, missing}},
	{`s.Conn.Write([]byte("ping"))`, 2, true, true, []string{refused, missing}},
	{"io.ReadAll(s.Conn)", 2, true, true, []string{refused, missing}},
	{`net.Listen("tcp", s.BusyAddr)`, 2, true, false, []string{refused, missing, deadline}},
	{"os.Open(s.MissingPath)", 2, false, false, []string{refused}},
	{"os.ReadFile(s.MissingPath)", 2, false, false, []string{refused}},
	{`os.Rename(s.MissingPath, s.MissingPath+".old")`, 1, false, false, []string{refused}},
	{"s.Expired.Err()", 1, false, false, nil},
}

// A wrapper makes another error out of err.
type wrapper struct {
	expr string
	// imported does the same in package kit.
	imported string
	// drops and typed only say which step to blame: a run shows whether one is at fault.
	drops, typed bool
}

var (
	unchanged = wrapper{expr: "err", imported: "kit.Same(err)"}
	annotated = wrapper{expr: `fmt.Errorf("step: %w", err)`, imported: "kit.Annotate(err)"}

	keepers = []wrapper{
		unchanged, unchanged, unchanged, annotated, annotated,
		{expr: `fmt.Errorf("%[2]s: %[1]w", err, "step")`, imported: `kit.Errorf("step %d: %w", 1, err)`},
		{expr: `errors.Join(errors.New("cleanup"), err)`, imported: "kit.Join(err)"},
		{expr: "&stepError{err}", imported: "kit.Wrap(err)", typed: true},
		{expr: `classifier.WrapTransport("step", err)`, imported: "kit.Transport(err)", typed: true},
	}
	droppers = []wrapper{
		{expr: `fmt.Errorf("step: %v", err)`, imported: "kit.Flatten(err)", drops: true},
		{expr: `fmt.Errorf("step: %s", err)`, imported: `kit.Errorf("step %d: %v", 1, err)`, drops: true},
		{expr: `errors.New("step: " + err.Error())`, imported: "kit.Retell(err)", drops: true},
		{expr: "&sealedError{err}", imported: "kit.Seal(err)", drops: true},
	}
)

// A route is the way that an error takes through one function.
type route int

const (
	inline route = iota
	viaHelper
	viaImport
	viaDefer
	viaClosure
	viaChannel
	viaField
)

// open reports whether the analysis may lose sight of what takes the route.
func (r route) open() bool { return r == viaChannel || r == viaField }

// A step is a function that calls the step before it, or the origin, and wraps the error.
type step struct {
	wrapper
	route route
	// layer numbers its package.
	layer    int
	exported bool
}

// A probe is the test at the end of a flow.
type probe struct {
	// subject is the type or sentinel that it asks for.
	subject     string
	declaration string
	header      string
	// outcome is what passing it selects.
	outcome string
}

const (
	plainOutcome   = "passed"
	localOutcome   = "disk failed"
	networkOutcome = "network failed"
)

func asProbe(typ, outcome string) probe {
	return probe{typ, "var target " + typ, "errors.As(err, &target)", outcome}
}

func asTypeProbe(typ, outcome string) probe {
	return probe{typ, "", "_, ok := errors.AsType[" + typ + "](err); ok", outcome}
}

func assertProbe(typ string) probe {
	return probe{typ, "", "_, ok := err.(" + typ + "); ok", plainOutcome}
}

func exprProbe(subject, expr string) probe { return probe{subject, "", expr, plainOutcome} }

var (
	localProbes = []probe{
		asProbe("syscall.Errno", localOutcome), asTypeProbe("syscall.Errno", localOutcome), asProbe("*os.SyscallError", localOutcome),
	}
	otherProbes = []probe{
		exprProbe("", "err == "+refused),
		exprProbe(refused, "errors.Is(err, "+refused+")"),
		exprProbe("", "errors.Is("+refused+", err)"),
		exprProbe("", "os.IsNotExist(err)"),
		exprProbe("", "err == "+missing),
		exprProbe(missing, "errors.Is(err, "+missing+")"),
		exprProbe("", "err == "+deadline),
		exprProbe(deadline, "errors.Is(err, "+deadline+")"),
		assertProbe("*net.OpError"), assertProbe("*url.Error"), assertProbe("net.Error"),
		assertProbe("*fs.PathError"), assertProbe("syscall.Errno"),
		asProbe("*net.OpError", plainOutcome), asTypeProbe("*url.Error", plainOutcome),
		asProbe("*fs.PathError", plainOutcome), asTypeProbe("*os.LinkError", plainOutcome),
		asProbe("net.Error", networkOutcome),
	}
)

// A seat is where the probe is, seen from the function that calls the last step.
type seat int

const (
	inCaller seat = iota
	inHelper
	inImport
)

// A flow is an error's way from a call to a test.
type flow struct {
	origin origin
	steps  []step
	probe  probe
	seat   seat
	// layer numbers the package of the function that calls the last step.
	layer int
	// guarded is set if that function takes network errors out first.
	guarded bool
	// finish is a wrapper that that function adds itself.
	finish wrapper
	// direct is set if it makes the origin's call itself. The one step is
	// then a copy, which shows what the call returns.
	direct bool
}

// lastLayer allows three package boundaries.
const lastLayer = 3

func randomFlow(d dice) flow {
	f := flow{origin: pick(d, origins...), seat: pick(d, inCaller, inCaller, inHelper, inImport)}
	f.finish, f.direct = pick(d, unchanged, unchanged, pick(d, keepers...)), d.oneIn(8)
	if f.direct {
		f.steps = []step{{wrapper: unchanged}}
	}
	for n := 1 + d.IntN(4); !f.direct && len(f.steps) < n; {
		s := step{
			wrapper: pick(d, keepers...),
			route:   pick(d, inline, inline, inline, viaHelper, viaHelper, viaImport, viaImport, viaDefer, viaDefer, viaClosure, viaClosure, viaChannel, viaField),
			layer:   f.layer,
		}
		if d.oneIn(8) {
			s.wrapper = pick(d, droppers...)
		}
		if f.layer < lastLayer && d.oneIn(2) {
			f.layer++
		}
		s.exported = s.layer != f.layer || d.oneIn(4)
		f.steps = append(f.steps, s)
	}
	f.steps[len(f.steps)-1].exported = true // so that the run can see what arrives
	if f.layer == 0 && f.seat == inImport {
		f.layer++ // the probe goes to layer 0
	}

	if d.oneIn(3) {
		f.probe, f.guarded = pick(d, localProbes...), d.oneIn(5)
		return f
	}
	for {
		if f.probe = pick(d, otherProbes...); !slices.Contains(f.origin.rare, f.probe.subject) {
			return f
		}
	}
}

// first returns the index of the first step that is so, or the number of steps.
func (f flow) first(is func(step) bool) int {
	if i := slices.IndexFunc(f.steps, is); i >= 0 {
		return i
	}
	return len(f.steps)
}

// boundary returns the first step whose callers are not all in sight.
func (f flow) boundary() int { return f.first(func(s step) bool { return s.exported }) }
