package main

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/finding"
	"caplint/linter/report"
)

func newInventory() *cobra.Command {
	var r reading
	var format, output, groupBy string
	cmd := &cobra.Command{
		Use:     "inventory [PATH...]",
		Short:   "List what each resource takes, with the totals and each quota's use",
		Example: "  caplint inventory --group-by model\n  caplint inventory --format csv --output gpus.csv",
		RunE: func(cmd *cobra.Command, args []string) error {
			write, err := choose("format", format, report.InventoryFormats)
			if _, badKey := choose("group-by", groupBy, report.GroupKeys); groupBy != "" {
				err = errors.Join(err, badKey)
			}
			if err != nil {
				return err
			}
			r.CountOnly, r.NoBaseline = true, true
			options, err := r.options(args)
			if err != nil {
				return err
			}
			result, err := checkOnce(cmd.Context(), linter.Open(options))
			if err != nil {
				return err
			}
			// These mean that the totals are not those of what was meant.
			var doubts bytes.Buffer
			report.Findings(&doubts, slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
				return !slices.Contains([]string{finding.Syntax, finding.LimitExceeded, finding.UnknownParameter}, f.Rule)
			}), styleFor(os.Stderr))
			_, _ = doubts.WriteTo(os.Stderr) // there is nowhere else to say it
			return deliverSparing(result, output, func(out *bytes.Buffer, style report.Style) { write(out, &result.Result, style, groupBy) })
		},
	}
	r.declareInputs(cmd)
	choiceFlag(cmd, &format, "format", "f", "table", "the report's `FORMAT`", report.InventoryFormats)
	choiceFlag(cmd, &groupBy, "group-by", "g", "", "total the claims by this `KEY`", report.GroupKeys)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the report to this `FILE`")
	return cmd
}
