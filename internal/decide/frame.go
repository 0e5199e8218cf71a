package decide

import (
	"slices"
	"strconv"
	"strings"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/ir"
)

// A frame is one call.
type frame struct {
	fn      *ir.Func
	parent  *frame
	context int32
	depth   int
	// nested and indirect count the calls in progress that are inline, and that were not handed the error itself.
	nested, indirect int
	args             []*value
	types            []*failure.Type

	// The instruction being executed.
	at           *ir.Instr
	block, index int

	// outer names the declared function that the root is or lies in.
	outer string
	// home is set for the root and the closures written inside it.
	home bool
	// inline is set if the call's sources count as the root's.
	inline bool
	// owner is set if the function got the failure as an error, and so answers for dropping it.
	owner bool
	// doubted and guessed carry over the callers' states, and muted a supposition about the call's site.
	doubted, guessed, muted bool
}

func rootFrame(fn *ir.Func) *frame {
	return &frame{fn: fn, outer: fn.Outer, home: true, inline: true, owner: fn.Local}
}

func (fr *frame) site() Site { return Site{fr.fn, fr.at} }

// homeSite returns the innermost instruction in progress that lies in the root or one of its closures.
func (fr *frame) homeSite() Site {
	for fr.parent != nil && !fr.home {
		fr = fr.parent
	}
	return fr.site()
}

// local returns the innermost instruction in progress that lies in the package being analysed.
func (fr *frame) local() Site {
	for fr.parent != nil && !fr.fn.Local {
		fr = fr.parent
	}
	return fr.site()
}

// maxCalls caps a list of calls, which only serves to show a reader the way.
const maxCalls = 8

func (fr *frame) calls() (sites []Site) {
	for fr = fr.parent; fr != nil && len(sites) < maxCalls; fr = fr.parent {
		if fr.fn.Local {
			sites = append(sites, fr.site())
		}
	}
	slices.Reverse(sites)
	return sites
}

// depthOf returns the depth of the call that a variable belongs to.
func (fr *frame) depthOf(id cellID) int {
	for at := fr; at != nil; at = at.parent {
		if at.context == id.context {
			return at.depth
		}
	}
	if fr == nil {
		return 0
	}
	return fr.depth
}

// resolve replaces a type parameter by its argument. It returns nil if that is unknown.
func (fr *frame) resolve(t *failure.Type) *failure.Type {
	if t == nil || !strings.Contains(t.Name, "$") {
		return t
	}
	if i, err := strconv.Atoi(t.Name[1:]); err == nil && i < len(fr.types) {
		return fr.types[i]
	}
	return nil
}
