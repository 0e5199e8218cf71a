package finding

import (
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Printable returns s with Go escapes in place of line breaks, terminal
// escapes and whatever else would not show as one line of text.
func Printable(s string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if strconv.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			b.WriteRune(r)
		} else {
			quoted := strconv.Quote(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return b.String()
}

// ShortPath names file relative to dir, unless they share no more than the root.
func ShortPath(dir, file string) string {
	rel, err := filepath.Rel(dir, file)
	if err != nil {
		return file
	}
	separator := string(filepath.Separator)
	if up := strings.Count(rel, ".."+separator); up > 0 && up >= strings.Count(dir, separator) {
		return file
	}
	return rel
}
