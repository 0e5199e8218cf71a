package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/errclasslint/errclasslint/docs"
	"github.com/errclasslint/errclasslint/internal/rule"
)

// explain prints the page of the rule that args names, or lists the rules.
func explain(args []string) error {
	switch {
	case len(args) == 0:
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, name := range rule.All() {
			fmt.Fprintf(table, "%s\t%s\n", name, docs.Summary(name))
		}
		return table.Flush()
	case slices.Contains([]string{"-h", "-help", "--help"}, args[0]):
		return flag.ErrHelp
	case len(args) > 1:
		return errors.New("explain takes one rule")
	}
	name, err := rule.Parse(args[0])
	if err != nil {
		return err
	}
	_, err = fmt.Print(docs.Page(name))
	return err
}
