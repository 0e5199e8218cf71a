package failure

import (
	"slices"
	"strings"
	"sync"
)

// The origins, as package classifier names them.
const (
	Network    = "network"
	Local      = "local"
	FromCancel = "canceled"
	Other      = "other"
)

// A Class is an origin and a kind, as package classifier names them.
type Class struct{ Origin, Kind string }

func (c Class) String() string { return c.Origin + "." + c.Kind }

// A Failure is one entry of the catalogue.
type Failure struct {
	// Name identifies the entry: "dial/refused".
	Name string
	// Phrase names it in a message: "a refused connection".
	Phrase string
	Chain  *Link
	// Class is what really went wrong, and Shows what the chain alone shows.
	Class, Shows Class
	// Witness is set if findings may rest on this failure.
	Witness bool
	// Spare marks a wildcard for the rarer failures of a call. It is never a
	// witness: it only keeps the analysis from saying "never".
	Spare bool

	index int
}

// IsNetwork reports whether f is a witness for the network.
func (f *Failure) IsNetwork() bool { return f != nil && f.Witness && f.Class.Origin == Network }

// IsLocal reports whether f is a witness for something other than the network.
func (f *Failure) IsLocal() bool { return f != nil && f.Witness && f.Class.Origin != Network }

// All lists the catalogue.
func All() []*Failure { return catalogue().failures }

// Named returns the entry with that name, which must exist.
func Named(name string) *Failure { return catalogue().byName[name] }

// A book is the catalogue while it is being written.
type book struct {
	failures []*Failure
	byName   map[string]*Failure
	calls    map[string]Origin
	streams  map[Stream]streamSets
	library  map[string]Origin
}

var catalogue = sync.OnceValue(func() *book {
	b := &book{byName: map[string]*Failure{}, calls: map[string]Origin{}, streams: map[Stream]streamSets{}, library: map[string]Origin{}}
	sockets := b.addSockets()
	tls := b.addTLS(sockets)
	files := b.addFiles()
	b.addHTTP(sockets, tls, files)
	b.addCopies()
	b.addProtocols(sockets)
	b.addLibraries(sockets)
	return b
})

type option func(*Failure)

// bystander keeps a failure from being a witness.
func bystander(f *Failure) { f.Witness = false }

func witness(f *Failure) { f.Witness = true }

// shows gives the class of a network failure whose chain does not say that it is one.
func shows(class string) option {
	return func(f *Failure) { f.Shows, f.Witness = parseClass(class), false }
}

func parseClass(s string) Class {
	origin, kind, _ := strings.Cut(s, ".")
	return Class{origin, kind}
}

// add appends an entry whose chain is the given links, outermost first.
func (b *book) add(name, phrase, class string, links []*Link, options ...option) Set {
	f := &Failure{Name: name, Phrase: phrase, Class: parseClass(class), index: len(b.failures)}
	f.Shows = f.Class
	f.Witness = (f.Class.Origin == Network || f.Class.Origin == Local) &&
		!slices.Contains([]string{"network.closed", "network.other", "local.timeout", "local.closed"}, class)
	for depth, link := range slices.Backward(links) {
		own := *link
		own.Next, own.Of, own.Depth = f.Chain, f, depth
		f.Chain = &own
	}
	for _, apply := range options {
		apply(f)
	}
	b.failures = append(b.failures, f)
	b.byName[name] = f
	return SetOf(f)
}

func (b *book) spare(name string, links ...*Link) Set {
	return b.add(name, "another failure", "other.other", links, func(f *Failure) { f.Spare = true })
}

// wrapped adds, for each entry of set, one with the given links on top.
func (b *book) wrapped(prefix string, set Set, top []*Link, options ...option) (all Set) {
	for f := range set.in(b) {
		links := slices.Clone(top)
		for l := f.Chain; l != nil; l = l.Next {
			links = append(links, l)
		}
		inherit := func(g *Failure) { g.Shows, g.Witness, g.Spare = f.Shows, f.Witness, f.Spare }
		all = Union(all, b.add(prefix+"/"+f.Name, f.Phrase, f.Class.String(), links, append([]option{inherit}, options...)...))
	}
	return all
}

// unproven returns set with the named witnesses replaced by spare twins, for a
// call that gives them only in a race or by way of a hook.
func (b *book) unproven(set Set, names ...string) Set {
	for _, name := range names {
		twin := "spare/" + name
		if b.byName[twin] == nil {
			b.wrapped("spare", b.pick(name), nil, func(f *Failure) { f.Witness, f.Spare = false, true })
		}
		set = Union(set.Minus(b.pick(name)), b.pick(twin))
	}
	return set
}

// pick returns the entries with the given names.
func (b *book) pick(names ...string) (set Set) {
	for _, name := range names {
		set = Union(set, SetOf(b.byName[name]))
	}
	return set
}

func chain(links ...*Link) []*Link { return links }

func leaf(typ, text string) *Link { return &Link{Type: Standard(typ), Text: text} }

func layer(typ, op, text string) *Link {
	return &Link{Type: Standard(typ), Op: op, Text: text, Field: "Err"}
}

func opError(op string) *Link { return layer(OpError, op, op+" tcp") }

func pathError(op string) *Link { return layer(PathError, op, op) }

func syscallError(call string) *Link { return layer(SyscallError, "", call) }

// socketErrno is the chain of a failed system call on a socket.
func socketErrno(op, call, name string) []*Link {
	return chain(opError(op), syscallError(call), errnoLink(name))
}

// anyOf stands for any chain of types and sentinels whose names start with one
// of the prefixes. "errors." stands for the errors that have only a text.
func anyOf(prefixes ...string) *Link {
	return &Link{Type: &Type{Name: "any of " + strings.Join(prefixes, ", "), Covers: prefixes}}
}

// anyErrno stands for every errno of every platform.
func anyErrno() *Link {
	return &Link{Type: &Type{Name: Errno, Methods: Standard(Errno).Methods, Covers: []string{Errno}}}
}
