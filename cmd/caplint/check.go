package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/baseline"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/report"
	"caplint/linter/source"
	"caplint/linter/watch"
	"caplint/linter/words"
)

type check struct {
	reading
	format, output, failOn, writeBaseline string
	reports                               []string
	fix, watch                            bool

	destinations []destination
}

type destination struct {
	path  string
	write report.Writer
}

var thresholds = map[string]finding.Severity{"error": finding.Error, "warning": finding.Warning, "never": finding.Error + 1}

func newCheck() *cobra.Command {
	var c check
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Lint files and folders, and total their accelerators against the quotas",
		Long: `Lint files and folders (default: the current one; - is standard input). Quotas are totalled
over the whole project, whichever files are checked.

Exit codes: 0 passed; 1 findings at or above --fail-on; 2 the check could not be done.`,
		Example: "  caplint check ./templates\n  caplint check --report sarif=caplint.sarif\n  caplint check train.yaml --parameter Replicas=16",
		RunE:    func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.declareInputs(cmd)
	c.declarePolicies(cmd)
	choiceFlag(cmd, &c.format, "format", "f", "text", "the report's `FORMAT`", report.Formats)
	choiceFlag(cmd, &c.failOn, "fail-on", "", "error", "the lowest `LEVEL` that fails the check", thresholds)
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write the report to this `FILE`")
	flags.StringArrayVar(&c.reports, "report", nil, "also write a report, as `FORMAT=FILE` (repeatable)")
	flags.StringVar(&c.Baseline, "baseline", "", "accept the findings in this `FILE`")
	flags.StringVar(&c.writeBaseline, "write-baseline", "", "accept today's findings by writing them to this `FILE`")
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that have one right answer")
	flags.BoolVarP(&c.watch, "watch", "w", false, "check again whenever a file changes")
	cmd.MarkFlagsMutuallyExclusive("watch", "fix")
	cmd.MarkFlagsMutuallyExclusive("watch", "write-baseline")
	return cmd
}

func (c *check) run(ctx context.Context, args []string) error {
	threshold, err := choose("fail-on", c.failOn, thresholds)
	if err = errors.Join(err, c.findDestinations()); err != nil {
		return err
	}
	if slices.Contains(args, "-") && (c.watch || c.fix) {
		return errors.New("--watch and --fix need files, not standard input")
	}
	options, err := c.options(args)
	if err != nil {
		return err
	}
	options.NewBaseline = c.writeBaseline != ""
	w := linter.Open(options)
	if c.watch {
		return c.keepChecking(ctx, w)
	}
	result, err := checkOnce(ctx, w)
	if err == nil && c.fix {
		result, err = applyFixes(ctx, w, result)
	}
	if err == nil && c.writeBaseline != "" {
		err = c.accept(result)
	}
	if err == nil {
		err = c.report(result)
	}
	if err == nil && slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.Severity >= threshold }) {
		return errFailed
	}
	return err
}

func (c *check) findDestinations() error {
	for i, wanted := range append([]string{c.format + "=" + c.output}, c.reports...) {
		format, path, ok := strings.Cut(wanted, "=")
		if i > 0 && (!ok || path == "") {
			return fmt.Errorf("--report takes FORMAT=FILE, not %q", wanted)
		}
		write, err := choose([]string{"format", "report"}[min(i, 1)], format, report.Formats)
		if err != nil {
			return err
		}
		same := func(other string) bool {
			return path != "" && path != "-" && other != "" && paths.Real(other) == paths.Real(path)
		}
		if same(c.writeBaseline) || slices.ContainsFunc(c.destinations, func(d destination) bool { return same(d.path) }) {
			return fmt.Errorf("two things would be written to %s", path)
		}
		c.destinations = append(c.destinations, destination{path, write})
	}
	return nil
}

// report writes every report that it can, so that one bad path costs only its own.
// Standard output comes last, since a closed pipe ends the program.
func (c *check) report(result *linter.Result) (err error) {
	for _, d := range slices.Concat(c.destinations[1:], c.destinations[:1]) {
		err = errors.Join(err, deliverSparing(result, d.path, func(out *bytes.Buffer, style report.Style) { d.write(out, &result.Result, style) }))
	}
	return err
}

// accept moves the findings into the baseline. Its entries for files that were not checked stay.
func (c *check) accept(result *linter.Result) error {
	path := paths.Real(c.writeBaseline)
	accepted := baseline.New(path)
	file, err := source.Read(path)
	if err == nil && strings.TrimSpace(file.Text) != "" {
		accepted, err = baseline.Read(file)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("will not overwrite %s: %w", c.writeBaseline, err)
	}
	accepted.Record(result.Findings, func(path string) bool {
		_, err := os.Stat(path)
		return path != "" && err != nil || slices.ContainsFunc(result.Projects, func(t *linter.Terms) bool { return t.Checked(path) })
	})
	if err := save(path, accepted.Bytes()); err != nil {
		return err
	}
	mention("Wrote %s to %s.", words.Count(len(result.Findings), "finding"), shown(path))
	result.Baselined, result.Findings = len(result.Findings), nil
	return nil
}

// keepChecking reports again after each change, until it is interrupted.
func (c *check) keepChecking(ctx context.Context, w *linter.Workspace) error {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	for {
		result, err := checkOnce(ctx, w)
		if unwatched := watcher.Watch(w.Folders()); unwatched != nil {
			return unwatched
		}
		if isTerminal(os.Stdout) {
			fmt.Print("\x1b[H\x1b[2J")
		}
		if result != nil {
			err = errors.Join(err, c.report(result))
		}
		if err != nil && ctx.Err() == nil {
			complain(err)
		}
		mention("Watching for changes. Ctrl-C stops.")
		for matters := false; !matters; {
			changed, err := watcher.Next(ctx)
			if err != nil {
				return nil //nolint:nilerr // being interrupted is how watching ends
			}
			for _, path := range changed {
				own := slices.ContainsFunc(c.destinations, func(d destination) bool { return d.path != "" && paths.Real(d.path) == path })
				matters = !own && !strings.HasPrefix(filepath.Base(path), ".tmp-") && w.Changed(path) || matters
			}
		}
	}
}
