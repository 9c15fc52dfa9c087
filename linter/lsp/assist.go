package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"caplint/linter"
	"caplint/linter/capacity"
	"caplint/linter/definition"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/report"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// subject is what the cursor is on.
type subject struct {
	definition.Located
	resource *dialect.Resource
	terms    *linter.Terms
}

// cursor returns an open file and the offset of a position in it.
func (s *server) cursor(ctx context.Context, p protocol.TextDocumentPositionParams) (*source.File, int) {
	s.check(ctx)
	b := s.open[pathOf(p.TextDocument.URI)]
	if b == nil {
		return nil, 0
	}
	return b.file, b.file.Offset(int(p.Position.Line)+1, int(p.Position.Character)+1)
}

// subjectAt evaluates a file as its dialect does, so that a value is understood wherever it is written.
func (s *server) subjectAt(path, text string, offset int) (subject, bool) {
	resources, terms := s.workspace.Resources(path, text)
	at := (&source.File{Path: path, Text: text}).Span(offset, offset)
	for i := range resources {
		if found, ok := terms.Library.Locate(&resources[i], at); ok {
			return subject{found, &resources[i], terms}, true
		}
	}
	return subject{}, false
}

// isInstanceType reports whether the subject's value names an instance type.
func (sub subject) isInstanceType() bool {
	if sub.Field == nil || sub.Shape == nil || !sub.Field.Shape.Hardware && !sub.Shape.Hardware {
		return false
	}
	name := suggest.Fold(sub.Field.Name)
	return strings.Contains(name, "instancetype") || name == "machinetype" || name == "ecsspec"
}

func (sub subject) hardware(instanceType string) string {
	return sub.terms.InstanceTypes.Lookup(capacity.CloudOf(sub.resource.Type), instanceType).String()
}

func describe(f *definition.Field) string {
	facts := []string{f.Shape.Kind()}
	if f.Required != finding.Off {
		facts = append(facts, "required")
	}
	text := report.Escape(strings.Join(facts, ", ")) + "."
	if limits := slices.Compact(slices.Sorted(f.Shape.Limits())); limits != nil {
		text += " It must " + report.Escape(words.And(limits)) + "."
	}
	return strings.TrimSpace(text + "\n\n" + report.Escape(f.Shape.Doc))
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}
}

// Hover says what a property takes, and what an instance type has.
func (s *server) Hover(ctx context.Context, p *protocol.HoverParams) (hover *protocol.Hover, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	file, offset := s.cursor(ctx, p.TextDocumentPositionParams)
	if file == nil {
		return hover, nil
	}
	if sub, ok := s.subjectAt(file.Path, file.Text, offset); ok && sub.Field != nil {
		text := "**" + report.Escape(sub.resource.Surface.Spelling.Of(sub.Field.Name)) + "**: " + describe(sub.Field)
		if sub.isInstanceType() && sub.Value.Is(document.String) {
			text = "**" + report.Escape(sub.Value.Text) + "**: " + report.Escape(sub.hardware(sub.Value.Text)) + "\n\n" + text
		}
		hover = &protocol.Hover{Contents: markdown(text)}
	}
	return hover, nil
}

// probe stands in for the word that is being typed, so that the file parses and the word can be found again.
const probe = "zzcaplintzz"

// Completion offers the properties that a map lacks, or the values that a property takes.
func (s *server) Completion(ctx context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	file, offset := s.cursor(ctx, p.TextDocumentPositionParams)
	if file == nil {
		return list, nil
	}
	inWord := func(r rune) bool {
		return r == '.' || r == '-' || r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	before, after := strings.TrimRightFunc(file.Text[:offset], inWord), strings.TrimLeftFunc(file.Text[offset:], inWord)
	word := rangeOf(file.Span(len(before), len(file.Text)-len(after)))
	quoted := strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
	yaml := slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(file.Path)))
	for _, rest := range completions(after, quoted) {
		sub, ok := s.subjectAt(file.Path, before+rest, len(before)+1)
		if !ok {
			continue
		}
		for _, item := range sub.items() {
			text := item.Label
			_, number := document.NewString(text, source.Span{}).Float()
			isText := item.Kind == protocol.CompletionItemKindEnumMember && !number && text != "true" && text != "false"
			if isText && !quoted && !yaml {
				text = `"` + text + `"`
			}
			item.TextEdit = &protocol.TextEdit{Range: word, NewText: text}
			list.Items = append(list.Items, item)
		}
		break
	}
	return list, nil
}

// completions returns the ways that the text from the word on might be made to parse: as a value or a key, in YAML, JSON or HCL.
func completions(after string, quoted bool) (tries []string) {
	if quoted {
		rest := strings.TrimPrefix(after, `"`)
		return []string{probe + after, probe + `"` + rest, probe + `",` + rest, probe + `": 0` + rest, probe + `": 0,` + rest}
	}
	for _, form := range []string{`"P"`, `P`, `P: 0`, `P = 0`, `"P",`, `"P": 0`, `"P": 0,`} {
		tries = append(tries, strings.Replace(form, "P", probe, 1)+after)
	}
	return tries
}

func (sub subject) items() (items []protocol.CompletionItem) {
	keys := sub.Parent
	if !sub.OnKey { // a first key, before its colon is typed, reads as its parent's value
		keys, sub.Map = sub.Shape, nil
	}
	for i := 0; keys != nil && i < len(keys.Fields); i++ {
		field := keys.Fields[i]
		if name := sub.resource.Surface.Spelling.Of(field.Name); sub.Map.Get(name) == nil {
			items = append(items, protocol.CompletionItem{
				Label: name, Kind: protocol.CompletionItemKindProperty,
				Detail: protocol.NewOptional(field.Shape.Kind()), Documentation: markdown(describe(field)),
			})
		}
	}
	if sub.OnKey {
		return items
	}
	values := words.Each(sub.Shape.Enum(), (*document.Value).Str)
	if len(values) == 0 && sub.isInstanceType() {
		values = capacity.Names(capacity.CloudOf(sub.resource.Type))
	}
	for _, value := range values {
		item := protocol.CompletionItem{Label: value, Kind: protocol.CompletionItemKindEnumMember}
		if sub.isInstanceType() {
			item.Detail = protocol.NewOptional(sub.hardware(value))
		}
		items = append(items, item)
	}
	return items
}
