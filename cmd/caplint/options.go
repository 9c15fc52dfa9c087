package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/document"
	"caplint/linter/source"
)

// reading holds the flags that say what is read, and how.
type reading struct {
	linter.Options
	parameters []string
}

func (r *reading) declareConfig(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&r.Config, "config", "c", "", "use this config `FILE`, not the nearest .caplint.yaml")
}

func (r *reading) declarePolicies(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&r.Policies, "policy", nil, "also run the Rego in this `DIR` (repeatable)")
}

func (r *reading) declareInputs(cmd *cobra.Command) {
	r.declareConfig(cmd)
	cmd.Flags().StringArrayVarP(&r.parameters, "parameter", "p", nil, "give a parameter a value, as `NAME=VALUE` (repeatable)")
	cmd.Flags().StringArrayVar(&r.ParameterFiles, "parameters", nil, "deploy with the values in this `FILE` (repeatable: each is a deployment)")
	cmd.Flags().StringVar(&r.Kind, "kind", "", "read documents of bare properties as this `TYPE`")
}

// options returns the options for some paths.
func (r *reading) options(paths []string) (linter.Options, error) {
	options := r.Options
	for _, assignment := range r.parameters {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok || name == "" {
			return options, fmt.Errorf("--parameter takes NAME=VALUE, and %q has no name and =", name)
		}
		if options.Parameters == nil {
			options.Parameters = map[string]*document.Value{}
		}
		options.Parameters[name] = document.NewString(value, source.Span{})
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	options.Paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "-" })
	if len(options.Paths) < len(paths) {
		var err error
		if options.Stdin, err = source.ReadStream(source.Stdin, os.Stdin); err != nil {
			return options, fmt.Errorf("cannot read standard input: %w", err)
		}
	}
	return options, nil
}

// checkOnce checks a workspace, showing progress. Finding nothing to check is an error.
func checkOnce(ctx context.Context, w *linter.Workspace) (*linter.Result, error) {
	tell, erase := progress()
	defer erase()
	w.Progress = tell
	result, err := w.Check(ctx)
	if err == nil && result.Empty() {
		return result, fmt.Errorf("%w; if a file is bare properties, name its type with --kind", linter.ErrNothing)
	}
	return result, err
}
