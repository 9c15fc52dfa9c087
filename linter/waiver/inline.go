package waiver

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

const marker = "caplint:ignore"

var (
	comment = regexp.MustCompile(`(?:^|\s)(?:#|//)\s*(` + marker + `)(?:\s|$)`)
	expiry  = regexp.MustCompile(`\b(?:expires|until)[=: ]\s*(\S*)`)
	// In a reason, "until" is only a word.
	trailingExpiry = regexp.MustCompile(`\bexpires(=|:? *\d)\S*`)
	ruleID         = regexp.MustCompile(`[^\s,]+`)
)

type line struct {
	start int
	text  string
}

// Comments returns the waivers in a file's comments, and a finding for each comment that is not one.
func Comments(file *source.File) (waivers []Waiver, faults []finding.Finding) {
	if !strings.Contains(file.Text, marker) || strings.EqualFold(filepath.Ext(file.Path), ".json") {
		return nil, nil
	}
	var lines []line
	start := 0
	for text := range strings.Lines(file.Text) {
		lines, start = append(lines, line{start, strings.TrimRight(text, "\r\n")}), start+len(text)
	}
	prose := proseIn(file)
	for i, l := range lines {
		match := comment.FindStringSubmatchIndex(l.text)
		if match == nil || strings.Count(l.text[:match[0]], `"`)%2 == 1 {
			continue
		}
		at := file.Span(l.start+match[2], l.start+len(l.text))
		if slices.ContainsFunc(prose, func(text source.Span) bool { return text.Contains(at) }) {
			continue
		}
		parsed, fault := parse(at)
		if fault != "" {
			faults = append(faults, finding.New(finding.InvalidWaiver, at, "%s", fault))
		}
		covers := file.Span(extent(lines, i))
		for _, w := range parsed {
			w.Covers = covers
			waivers = append(waivers, w)
		}
	}
	return waivers, faults
}

// proseIn returns the strings of a YAML file that only mention a waiver.
// One that holds Terraform or a template has comments of its own.
func proseIn(file *source.File) (spans []source.Span) {
	var visit func(*document.Value)
	visit = func(v *document.Value) {
		if at := v.Span; v.Is(document.String) && !v.Plain && strings.Contains(v.Text, marker) {
			if strings.IndexAny(at.Text(), "|>") == 0 { // its header may end in a comment
				at.Start = at.FirstLine().End
			}
			spans = append(spans, at)
		}
		for _, item := range v.Items {
			visit(item)
		}
		for _, field := range v.Fields {
			if field.Name != "Workspace" && (field.Name != "TemplateBody" || !field.Value.Scalar()) {
				visit(field.Value)
			}
		}
	}
	documents, _ := document.Parse(file) // HCL has none
	for _, d := range documents {
		visit(d.Root)
	}
	return spans
}

// parse reads "caplint:ignore RULE[, RULE] [expires=DATE] -- reason".
func parse(at source.Span) (waivers []Waiver, fault string) {
	head, reason, _ := strings.Cut(at.Text()+" ", " --")
	shared := Waiver{Reason: strings.TrimSpace(reason)}
	if date := expiry.FindStringSubmatch(head + " " + trailingExpiry.FindString(reason)); date != nil {
		var err error
		written := document.NewString(strings.TrimRight(date[1], ".,;)"), at)
		if shared.Expires, err = written.Time(); err != nil || !strings.ContainsAny(written.Text, "-/") {
			return nil, "a waiver expires on a date such as 2027-03-01, not " + written.Describe()
		}
		head, _, _ = strings.Cut(head, strings.TrimSpace(date[0]))
	}
	for _, id := range ruleID.FindAllStringIndex(head, -1)[1:] {
		shared.Rule, shared.Span = head[id[0]:id[1]], at.File.Span(int(at.Start)+id[0], int(at.Start)+id[1])
		waivers = append(waivers, shared)
	}
	if len(waivers) == 0 || shared.Reason == "" {
		return nil, "a waiver needs a rule and a reason: # " + marker + " RULE -- reason"
	}
	return waivers, ""
}

// extent returns the bytes of the node that the comment on a line is for: the
// one on that line or else the next, with all that is indented under it.
func extent(lines []line, i int) (start, end int) {
	for i+1 < len(lines) && empty(lines[i].text) {
		i++
	}
	head, last := lines[i].text, i
	for j := i + 1; j < len(lines); j++ {
		text := lines[j].text
		// YAML lets a list stand level with its key.
		level := indent(text) == indent(head) && item(text) && !item(head)
		if !empty(text) && indent(text) <= indent(head) && !level {
			break
		}
		last = j
	}
	return lines[i].start, lines[last].start + len(lines[last].text)
}

func indent(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

func item(text string) bool { return strings.HasPrefix(text[indent(text):]+" ", "- ") }

func empty(text string) bool {
	text = text[indent(text):]
	return text == "" || text[0] == '#' || strings.HasPrefix(text, "//") || text == "---"
}
