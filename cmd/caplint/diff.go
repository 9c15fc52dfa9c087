package main

import (
	"bytes"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"caplint/linter/diff"
	"caplint/linter/report"
)

func newDiff() *cobra.Command {
	var r reading
	var base, format, output string
	cmd := &cobra.Command{
		Use:   "diff --base REF [PATH...]",
		Short: "Show how capacity, quotas and waivers have changed since a git revision",
		Long: `Show what the work tree takes that a git revision did not, by resource, and every ceiling,
rule or waiver that has been loosened since. It only informs: check is what fails a change.`,
		Example: "  caplint diff --base origin/main",
		RunE: func(cmd *cobra.Command, args []string) error {
			write, err := choose("format", format, diff.Formats)
			if slices.Contains(args, "-") {
				err = errors.New("diff needs files, not standard input")
			}
			if err != nil {
				return err
			}
			options, err := r.options(args)
			if err != nil {
				return err
			}
			d, err := diff.Since(cmd.Context(), base, options)
			if err != nil {
				return err
			}
			return deliverSparing(d.Now, output, func(out *bytes.Buffer, style report.Style) { write(out, d, style) })
		},
	}
	r.declareConfig(cmd)
	choiceFlag(cmd, &format, "format", "f", "text", "the report's `FORMAT`", diff.Formats)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the report to this `FILE`")
	cmd.Flags().StringVar(&base, "base", "", "the git revision, `REF`, to compare with")
	_ = cmd.MarkFlagRequired("base") // the flag has just been declared
	return cmd
}
