package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/errclasslint/errclasslint/internal/table"
)

// tableCommand prints what a function does with each real failure.
func tableCommand(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("table", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	asJSON := flags.Bool("json", false, "")
	tags := flags.String("tags", "", "")
	operands, err := parseInterleaved(flags, args)
	if err != nil {
		return err
	}
	if len(operands) != 2 {
		return errors.New("usage: errclasslint table [-json] [-tags TAG,...] PACKAGE FUNC")
	}
	var buildFlags []string
	if *tags != "" {
		buildFlags = []string{"-tags=" + *tags}
	}
	t, err := table.Load(ctx, operands[0], operands[1], buildFlags)
	if err != nil {
		return err
	}
	if *asJSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "\t")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(t)
	}
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width <= 0 {
		width = 100
	}
	return t.Text(os.Stdout, width)
}
