package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/errclasslint/errclasslint/internal/decide"
)

// A reading is what the words in an outcome say that it is about.
type reading uint8

const (
	readsNeither reading = iota
	readsNetwork
	readsLocal // wins over readsNetwork
)

var (
	localWords   = strings.Fields("disk disks file files filesystem fs storage io local directory volume")
	networkWords = strings.Fields("network networking net connection connections connectivity connect reconnect retry retrying retryable retriable transport socket offline unreachable dns")
	// endpointWords follow "local" where it names a socket's end.
	endpointWords = strings.Fields("addr address host ip port")
	negations     = strings.Fields("no not non never dont t")
)

func read(text string) (r reading) {
	words := splitWords(strings.ReplaceAll(strings.ReplaceAll(text, "I/O", " io "), "i/o", " io "))
	for i, word := range words {
		switch {
		case word == "local" && i+1 < len(words) && slices.Contains(endpointWords, words[i+1]):
		case slices.Contains(localWords, word):
			return readsLocal
		case slices.Contains(networkWords, word) && (i == 0 || !slices.Contains(negations, words[i-1])):
			r = readsNetwork
		}
	}
	return r
}

// splitWords splits prose, snake_case and camelCase into lower-case words: "localIOError" gives local, io, error.
func splitWords(text string) (words []string) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters, start := []rune(field), 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || unicode.IsUpper(letters[i]) &&
				(unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
				words, start = append(words, strings.ToLower(string(letters[start:i]))), i
			}
		}
	}
	return words
}

// An arm is what an outcome has that its alternative lacks.
type arm []decide.Atom

// armOf returns the atoms of the paths that none of the others has, and their echoes.
func armOf(paths, others []decide.Path) (a arm) {
	for _, path := range paths {
		for _, atom := range path.Atoms {
			if atom.Echo || !slices.ContainsFunc(others, func(other decide.Path) bool { return other.Has(atom) }) {
				a = append(a, atom)
			}
		}
	}
	return a
}

func (a arm) reads() (r reading) {
	for _, atom := range a {
		r = max(r, read(atom.Words))
	}
	return r
}

func (a arm) usesMatch() bool {
	return slices.ContainsFunc(a, func(atom decide.Atom) bool { return atom.Echo })
}

func (a arm) echoes() bool { return a.usesMatch() && a.reads() != readsLocal }

// String quotes the part of the arm that says most about it.
func (a arm) String() string {
	best, rank := "this arm's outcome", -1
	for _, atom := range a {
		score := 2 * int(read(atom.Words))
		if strings.HasPrefix(strings.TrimPrefix(atom.Shown, "~"), `"`) {
			score++
		}
		if atom.Shown != "" && atom.Shown != `""` && atom.Shown != "?" && score > rank {
			best, rank = oneLine(strings.TrimPrefix(atom.Shown, "~")), score
		}
	}
	return best
}
