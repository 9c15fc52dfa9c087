package report

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"caplint/linter/finding"
	"caplint/linter/words"
)

// RuleFormats are the formats of a list of rules, by name.
var RuleFormats = map[string]func(*bytes.Buffer, []finding.Rule, Style){
	"text":     func(out *bytes.Buffer, rules []finding.Rule, style Style) { ruleTable(rules).Text(out, style) },
	"json":     func(out *bytes.Buffer, rules []finding.Rule, _ Style) { WriteJSON(out, rules) },
	"markdown": ruleReference,
}

func ruleTable(rules []finding.Rule) *Table {
	t := &Table{Heading: []string{"Rule", "Severity", "Asks"}}
	for _, rule := range rules {
		t.Rows = append(t.Rows, []Cell{{Text: rule.ID}, {rule.Severity.String(), severityColours[rule.Severity]}, {Text: rule.Title}})
	}
	return t
}

func ruleReference(out *bytes.Buffer, rules []finding.Rule, _ Style) {
	out.WriteString("# Rules\n\n`caplint rules --format markdown` writes this page. A rule that is off is turned on by `limits` in the config.\n\n")
	ruleTable(rules).Markdown(out, math.MaxInt)
	for _, rule := range rules {
		fmt.Fprintf(out, "## %s\n\n%s\n\n", Escape(rule.ID), rule.Description)
		if rule.Types != nil {
			fmt.Fprintf(out, "Applies to %s.\n\n", words.And(words.Each(rule.Types, func(name string) string {
				return "`" + strings.ReplaceAll(name, "`", "") + "`"
			})))
		}
	}
	out.Truncate(out.Len() - 1)
}
