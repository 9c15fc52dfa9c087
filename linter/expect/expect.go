// Package expect compares findings with those that a fixture's comments ask for:
//
//	Replicas: 0 # want: invalid-value
//	Period: 5   # want: prepaid-period at most 4; another-rule
//
// Words after a rule must be in the finding: in its severity, message or hint.
package expect

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"caplint/linter/finding"
	"caplint/linter/source"
)

// Mismatch is the rule id of a difference.
const Mismatch = "fixture"

var marker = regexp.MustCompile(`# want: (.*\S)`)

// Want is a finding that a fixture asks for.
type Want struct {
	Rule, Words string
	Span        source.Span
}

// Below reads the comments of a fixture, which is a file or a folder.
func Below(root string) (wants []Want, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := source.Read(path)
		if err == nil {
			wants = append(wants, in(file)...)
		}
		return err
	})
	return wants, err
}

func in(file *source.File) (wants []Want) {
	for _, match := range marker.FindAllStringSubmatchIndex(file.Text, -1) {
		at := file.Span(match[2], match[3])
		for want := range strings.SplitSeq(at.Text(), ";") {
			rule, words, _ := strings.Cut(strings.TrimSpace(want), " ")
			wants = append(wants, Want{rule, words, at})
		}
	}
	return wants
}

// Compare returns a finding for each one that is wanted and missing, and each that is there and not wanted.
func Compare(wants []Want, findings []finding.Finding) (differences []finding.Finding) {
	findings = slices.Clone(findings)
	for _, want := range wants {
		i := slices.IndexFunc(findings, func(f finding.Finding) bool {
			return f.Rule == want.Rule && f.Span.Path() == want.Span.Path() && f.Span.From().Line == want.Span.From().Line &&
				strings.Contains(f.Severity.String()+": "+f.Sentence(), want.Words)
		})
		if i < 0 {
			differences = append(differences, finding.New(Mismatch, want.Span, "wanted %s on this line", strings.TrimSpace(want.Rule+" "+want.Words)))
		} else {
			findings = slices.Delete(findings, i, i+1)
		}
	}
	for _, f := range findings {
		differences = append(differences, finding.New(Mismatch, f.Span, "did not want %s %s: %s", f.Rule, f.Severity, f.Sentence()))
	}
	return finding.Merge(differences)
}
