package ignore

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/errclasslint/errclasslint/internal/rule"
)

const (
	tool  = "errclasslint"
	usage = "write //" + tool + ":ignore RULE reason"
)

// opening matches a directive up to its verb, capturing the separator and the verb.
// It is compiled late because the vet tool starts once for each package.
var opening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[\s\p{Zs}]*` + tool + `([\s\p{Zs}:_-]+)([a-z][a-z-]*)`)
})

// parse returns the rules that a comment silences: none if it is no directive,
// and an error if it is meant as one but is malformed.
func parse(comment string) ([]rule.Name, error) {
	if !strings.Contains(strings.ToLower(comment), tool) {
		return nil, nil
	}
	text, isBlock := strings.CutPrefix(comment, "/*")
	if isBlock {
		text = strings.TrimSuffix(text, "*/")
	} else {
		text = strings.TrimPrefix(text, "//")
	}
	if strings.HasPrefix(text, "\t//") {
		return nil, nil // an example in a doc comment
	}
	if verb, args, ok := cutVerb(strings.TrimLeft(text, "/")); ok {
		return parseArgs(verb, args)
	}

	// A directive may follow another comment:
	//
	//	//nolint:gosec //errclasslint:ignore lost-cause reason
	//
	// There it must name a rule, which prose about directives seldom does.
	for _, part := range strings.Split(text, " //")[1:] {
		if verb, args, ok := cutVerb(part); ok {
			word, _ := cutWord(args)
			if _, err := rule.Parse(word); err == nil {
				return parseArgs(verb, args)
			}
		}
	}
	return nil, nil
}

// cutVerb splits a directive after its verb. It refuses prose that starts with the tool's name.
func cutVerb(text string) (verb, args string, ok bool) {
	match := opening().FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	separator, verb := match[1], strings.ToLower(match[2])
	first, _, _ := strings.Cut(verb, "-")
	meantToSilence := slices.Contains([]string{"ignore", "disable", "nolint", "off", "skip", "suppress"}, first)
	return verb, text[len(match[0]):], separator == ":" || meantToSilence
}

// parseArgs reads "RULE[,RULE...] reason".
func parseArgs(verb, args string) ([]rule.Name, error) {
	if verb != "ignore" {
		return nil, fmt.Errorf("unknown directive %q; %s", verb, usage)
	}
	var rules []rule.Name
	for required := true; ; {
		word, rest := cutWord(args)
		name, err := rule.Parse(word)
		switch {
		case err != nil && !required:
			if word == "" {
				return nil, errors.New("the directive gives no reason; " + usage)
			}
			return rules, nil
		case word == "" && rules == nil:
			return nil, errors.New("the directive names no rule; " + usage)
		case err != nil:
			return nil, err
		case name == rule.BadIgnore:
			return nil, fmt.Errorf("%s cannot be ignored; correct the directive that it reports", name)
		}
		rules, args = append(rules, name), rest
		required = strings.HasPrefix(strings.TrimSpace(rest), ",")
	}
}

// cutWord returns the first run of letters, digits and hyphens in s, and what follows it.
func cutWord(s string) (word, rest string) {
	isAlphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	s = strings.TrimLeftFunc(s, func(r rune) bool { return !isAlphanumeric(r) })
	rest = strings.TrimLeftFunc(s, func(r rune) bool { return isAlphanumeric(r) || r == '-' || r == '_' })
	return s[:len(s)-len(rest)], rest
}
