package check

import (
	"fmt"

	"github.com/errclasslint/errclasslint/internal/failure"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// lostCauses reports the places where a network failure becomes an error that no longer holds it.
func (c *checker) lostCauses() {
	for _, loss := range c.Losses {
		text := fmt.Sprintf("%s survives only as text in the error that %s makes; wrap it with %%w or keep it as the cause",
			witness(loss.Cause), c.syntax.callee(loss.Pos))
		if loss.Err.Loss == failure.Sealed {
			text = fmt.Sprintf("%s is hidden inside %s, so errors.Is and errors.As cannot find it; return it from an Unwrap method",
				witness(loss.Cause), loss.Err.Type)
		}
		c.report(loss.Pos, failure.Test{}, Finding{Rule: rule.LostCause, Text: text, Related: c.trace(loss.Way), Loss: loss})
	}
}
