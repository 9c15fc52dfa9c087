package main

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/report"
	"caplint/linter/source"
	"caplint/linter/words"
)

// terms loads the rules that apply in the working folder.
func (r *reading) terms() (*linter.Terms, error) {
	r.NoBaseline = true
	return linter.Load(r.Options, ".")
}

func newRules() *cobra.Command {
	var r reading
	var format string
	cmd := &cobra.Command{
		Use: "rules", Short: "List the rules, with the severities that they have here", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			write, badFormat := choose("format", format, report.RuleFormats)
			terms, err := r.terms()
			if err = errors.Join(badFormat, err); err != nil {
				return err
			}
			rules := terms.Engine().Rules()
			for i := range rules {
				rules[i].Severity = terms.Engine().Severity(rules[i])
			}
			return deliver("", func(out *bytes.Buffer, style report.Style) { write(out, rules, style) })
		},
	}
	r.declareConfig(cmd)
	r.declarePolicies(cmd)
	choiceFlag(cmd, &format, "format", "f", "text", "the list's `FORMAT`", report.RuleFormats)
	return cmd
}

func newExplain() *cobra.Command {
	var r reading
	cmd := &cobra.Command{
		Use: "explain RULE", Short: "Say what a rule asks for, and why", Args: cobra.ExactArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
			if terms, err := r.terms(); err == nil {
				ids = words.Each(terms.Engine().Rules(), func(rule finding.Rule) string { return rule.ID + "\t" + report.Plain(rule.Title) })
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			terms, err := r.terms()
			if err != nil {
				return err
			}
			rule, exists := terms.Engine().Rule(args[0])
			if !exists {
				return errors.New(terms.Engine().Unknown(document.NewString(args[0], source.Span{})).Sentence())
			}
			return deliver("", func(out *bytes.Buffer, style report.Style) {
				fmt.Fprintf(out, "%s (%s)\n\n", style.Paint(report.Bold, report.Leading(rule.ID+": "+rule.Title)), terms.Engine().Severity(rule))
				for line := range strings.SplitSeq(rule.Description, "\n") {
					fmt.Fprintln(out, report.Leading(line))
				}
				if rule.Types != nil {
					fmt.Fprintf(out, "\nApplies to %s.\n", report.Plain(words.And(rule.Types)))
				}
			})
		},
	}
	r.declareConfig(cmd)
	r.declarePolicies(cmd)
	return cmd
}
