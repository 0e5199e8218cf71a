package drivers

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// findingLine matches a finding as any of the drivers prints it. go vet's related
// positions have a tab before the message, and so do not match.
var findingLine = regexp.MustCompile(`(?m)^(\S+\.go)(:\d+:\d+): ([a-z-]+): (.*?)(?: \(errclasslint\))?$`)

// findings is the script command
//
//	findings [FILE]
//
// It reads the last command's output, and prints each finding's file and rule,
// sorted. It saves them in FILE with their positions and messages.
func findings(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) > 1 {
		ts.Fatalf("usage: findings [FILE]")
	}
	var brief, whole []string
	for _, match := range findingLine.FindAllStringSubmatch(ts.ReadFile("stdout")+ts.ReadFile("stderr"), -1) {
		file, err := filepath.Rel(ts.MkAbs("."), ts.MkAbs(match[1]))
		ts.Check(err)
		file = filepath.ToSlash(file)
		position, rule, message := match[2], match[3], match[4]
		brief = append(brief, fmt.Sprintf("%s %s\n", file, rule))
		whole = append(whole, fmt.Sprintf("%s%s: %s: %s\n", file, position, rule, message))
	}
	slices.Sort(brief)
	slices.Sort(whole)
	fmt.Fprint(ts.Stdout(), strings.Join(brief, ""))
	if len(args) == 1 {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Join(whole, "")), 0o644))
	}
}
