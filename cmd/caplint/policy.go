package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/config"
	"caplint/linter/expect"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/report"
	"caplint/linter/scaffold"
	"caplint/linter/source"
	"caplint/linter/words"
)

const usualFolder = "policy"

func newPolicy() *cobra.Command {
	var r reading
	create := &cobra.Command{
		Use: "new RULE-ID", Short: "Write a working rule, with its test and a fixture", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return r.newRule(args[0]) },
	}
	test := &cobra.Command{
		Use: "test [DIR...]", Short: "Run the Rego tests of your rules, and check their fixtures",
		RunE: func(cmd *cobra.Command, args []string) error { return r.testRules(cmd.Context(), args) },
	}
	r.declareConfig(create)
	r.declareConfig(test)
	r.declarePolicies(test)
	cmd := &cobra.Command{
		Use: "policy", Short: "Write and test your own rules", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(create, test)
	return cmd
}

func (r *reading) newRule(id string) error {
	if !regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*$`).MatchString(id) {
		return fmt.Errorf("a rule's id is words joined by hyphens, such as no-prepaid, not %q", id)
	}
	r.NewPolicy = true
	terms, err := r.terms()
	if err != nil {
		return err
	} else if _, taken := terms.Engine().Rule(id); taken {
		return fmt.Errorf("there is a rule %q already", id)
	}
	folder := append(terms.Policies, filepath.Join(terms.Folder, usualFolder))[0]
	files := scaffold.Rule(id)
	for _, file := range files {
		if err := absent(filepath.Join(folder, file.Name)); err != nil {
			return err
		}
	}
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		if err := save(path, file.Content); err != nil {
			return err
		} else if err := say("Wrote %s\n", shown(path)); err != nil {
			return err
		}
	}
	if terms.Policies == nil {
		if err := enlist(terms.Path); err != nil {
			return say("To have it run, add `policies: [%s]` to %s, or pass --policy %[1]s.\nNext: caplint policy test\n", usualFolder, config.Name)
		}
		return say("Added `policies: [%s]` to %s\nNext: caplint policy test\n", usualFolder, shown(terms.Path))
	}
	return say("Next: caplint policy test\n")
}

// enlist adds the usual folder to a config that names none, if a line at its end will do that.
func enlist(path string) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	line := []byte("\n# Your own rules.\npolicies: [" + usualFolder + "]\n")
	if bytes.Contains(raw, []byte("\r\n")) {
		line = bytes.ReplaceAll(line, []byte("\n"), []byte("\r\n"))
	}
	file, err := source.Decode(path, append(raw, line...))
	if err != nil {
		return err
	}
	if longer, err := config.Load(file); err != nil || longer.Policies == nil {
		return errors.New("a line at its end would not do")
	}
	return save(path, append(raw, line...))
}

func (r *reading) testRules(ctx context.Context, folders []string) error {
	r.Policies = append(r.Policies, folders...)
	terms, err := r.terms()
	if err == nil && terms.Policies == nil && r.Policies == nil {
		r.Policies = []string{filepath.Join(terms.Folder, usualFolder)}
		terms, err = r.terms()
	}
	if err != nil {
		return err
	}
	rego := slices.DeleteFunc(slices.Clone(terms.Own), func(f *source.File) bool { return filepath.Ext(f.Path) != ".rego" })
	passes, failures, err := terms.Engine().Test(ctx, rego)
	if err != nil {
		return err
	}
	fails := len(failures)
	roots := slices.Concat(terms.Policies, words.Each(r.Policies, paths.Real))
	slices.Sort(roots)
	for _, folder := range slices.Compact(roots) {
		fixtures, _ := os.ReadDir(filepath.Join(folder, linter.Fixtures)) // there need be none
		for _, fixture := range fixtures {
			if !fixture.IsDir() && !linter.IsCandidate(fixture.Name()) {
				continue
			}
			differences, err := r.testFixture(ctx, terms, filepath.Join(folder, linter.Fixtures, fixture.Name()))
			if err != nil {
				return err
			} else if failures = append(failures, differences...); len(differences) > 0 {
				fails++
			} else {
				passes++
			}
		}
	}
	if passes+fails == 0 {
		return errors.New("found no test or fixture; caplint policy new writes one of each")
	}
	if err := deliver("", func(out *bytes.Buffer, style report.Style) {
		report.Findings(out, failures, style)
		fmt.Fprintf(out, "%d passed, %d failed\n", passes, fails)
	}); err != nil || fails == 0 {
		return err
	}
	return errFailed
}

// testFixture checks a file or folder on its own. One that names rules is about those, so your other rules cannot fail it.
func (r *reading) testFixture(ctx context.Context, terms *linter.Terms, path string) ([]finding.Finding, error) {
	options := r.Options
	options.Paths, options.Config, options.Alone = []string{path}, terms.Path, true
	result, err := checkOnce(ctx, linter.Open(options))
	if errors.Is(err, linter.ErrNothing) {
		return []finding.Finding{finding.New(expect.Mismatch, (&source.File{Path: path}).Span(0, 0), "the fixture is no capacity document")}, nil
	} else if err != nil {
		return nil, err
	}
	wants, err := expect.Below(path)
	return expect.Compare(wants, slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		named := slices.ContainsFunc(wants, func(w expect.Want) bool { return w.Rule == f.Rule })
		return !named && len(wants) > 0 && (f.Severity < finding.Error || terms.Engine().IsOwn(f.Rule))
	})), err
}
