package printf_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/errclasslint/errclasslint/internal/printf"
)

// A use is one argument that package fmt formatted with one verb.
type use struct {
	letter rune
	arg    int
}

// A spy is an argument that records how it is formatted. It is an integer so
// that it can be a width too, and an error so that it can be wrapped.
type spy int

// uses is shared because a spy has no room for a pointer.
var uses []use

func (s spy) Format(_ fmt.State, letter rune) { uses = append(uses, use{letter, int(s)}) }
func (spy) Error() string                     { return "spy" }

const spies = 64

// observe returns what fmt.Errorf does with the format: the arguments that it
// formats, those that it wraps, and whether it complains about the syntax.
func observe(format string) (formatted []use, wrapped []int, malformed bool) {
	args := make([]any, spies)
	for i := range args {
		args[i] = spy(i)
	}
	uses = nil
	err := fmt.Errorf(format, args...)
	text, _, _ := strings.Cut(err.Error(), "%!(EXTRA ")
	formatted = uses[:len(uses)-strings.Count(err.Error()[len(text):], "printf_test.spy=")]

	switch err := err.(type) {
	case interface{ Unwrap() []error }:
		for _, cause := range err.Unwrap() {
			wrapped = append(wrapped, int(cause.(spy)))
		}
	case interface{ Unwrap() error }:
		if cause, ok := err.Unwrap().(spy); ok {
			wrapped = append(wrapped, int(cause))
		}
	}
	return formatted, wrapped, strings.Contains(text, "(BADINDEX)") || strings.Contains(text, "(NOVERB)")
}

func FuzzParse(f *testing.F) {
	for _, format := range []string{
		"", "plain", "%v", "%s: %w", "%w and %w", "100%% %q", "%+v %#x % d %-08.3f", "%*d %.*s %*.*f",
		"%[2]s %[1]w %v", "%[3]*.[2]*[1]f", "%[1]w %[1]w", "%T %d", "%é %\xff", "%5% %v", "%[2]% %v", "%.v",
		"%", "%5", "%[", "%[0]v", "%[x]v", "%[]v", "%.", "%[1]5w", "%[1].2w", "%[1][2]w", "%[%",
	} {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		verbs, ok := printf.Parse(format)
		end := 0
		for _, v := range verbs {
			last, _ := utf8.DecodeLastRuneInString(format[v.Start:v.End])
			if v.Start < end || v.Arg < 0 || format[v.Start] != '%' || last != v.Letter {
				t.Fatalf("Parse(%q) has the misplaced verb %+v", format, v)
			}
			end = v.End
		}
		if !observable(format) {
			return
		}

		formatted, wrapped, malformed := observe(format)
		if !ok {
			// Before the verb %, fmt passes over a bad index without a word.
			_, afterIndex, _ := strings.Cut(format, "[")
			if !malformed && !strings.Contains(afterIndex, "%") {
				t.Fatalf("Parse rejects %q, which fmt accepts", format)
			}
			return
		}
		var wantFormatted []use
		var wantWrapped []int
		for _, v := range verbs {
			switch v.Letter {
			case 'T', 'p': // fmt handles these without asking the argument
			case 'w':
				wantFormatted, wantWrapped = append(wantFormatted, use{'v', v.Arg}), append(wantWrapped, v.Arg)
			default:
				wantFormatted = append(wantFormatted, use{v.Letter, v.Arg})
			}
		}
		slices.Sort(wantWrapped)
		if malformed || !slices.Equal(formatted, wantFormatted) || !slices.Equal(wrapped, slices.Compact(wantWrapped)) {
			t.Fatalf("Parse(%q) = %+v, but fmt formats %+v and wraps %v (malformed: %t)", format, verbs, formatted, wrapped, malformed)
		}
	})
}

// unobservable matches formats that could imitate fmt's complaints, need more
// arguments than there are spies, or pad to a huge width.
var unobservable = regexp.MustCompile(`\([A-Z]|\[0*[1-9]\d|\d{4}`)

func observable(format string) bool {
	return len(format) < spies-10 && !unobservable.MatchString(format)
}
