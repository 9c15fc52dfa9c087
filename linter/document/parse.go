package document

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/linter/source"
)

// The limits of a document, set well above any real one.
const (
	MaxDepth   = 200       // levels of nesting
	MaxAliased = 1_000_000 // values that the YAML aliases of one file may add
	MaxEntries = 5_000_000 // lines, or commas and opening brackets, in one file
)

// Document is one JSON value, or one document of a YAML stream.
type Document struct {
	Root       *Value
	Duplicates []Duplicate
}

// Duplicate is a key written twice in one map. The last one wins.
type Duplicate struct {
	Name        string
	First, Last source.Span
}

// Error says why a file cannot be read as JSON or YAML.
type Error struct {
	Span    source.Span
	Message string
	Limit   bool // the file may be well-formed, but is past a limit
}

func (e *Error) Error() string { return e.Message }

// Parse reads every document in a file. With an *Error come the documents before the fault.
func Parse(file *source.File) ([]Document, error) {
	if fault := Refuse(file.Text, file.Span); fault != nil {
		return nil, fault
	}
	if strings.EqualFold(filepath.Ext(file.Path), ".json") {
		return parseJSON(file)
	}
	// JSON is nearly YAML, but not its tabs and surrogate pairs, and it reads faster as what it is.
	if text := strings.TrimSpace(file.Text); strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		if documents, err := parseJSON(file); err == nil {
			return documents, nil
		}
	}
	return parseYAML(file)
}

// TooDeep returns the error for nesting past MaxDepth.
func TooDeep(at source.Span) *Error {
	return &Error{Span: at, Limit: true, Message: fmt.Sprintf("values are nested deeper than the limit of %d levels", MaxDepth)}
}

// Refuse returns an error for text that no parser should be given.
func Refuse(text string, locate func(start, end int) source.Span) *Error {
	if i := strings.IndexByte(text, 0); i >= 0 {
		return &Error{Span: locate(i, i+1), Message: "the file holds NUL bytes: save it as UTF-8, or as UTF-16 with a byte-order mark"}
	}
	// A value costs far more memory than its text, so size alone is no bound.
	count := func(mark string) int { return strings.Count(text, mark) }
	if len(text) <= MaxEntries || max(count("\n"), count("\r"), count(",")+count("[")+count("{")) <= MaxEntries {
		return nil
	}
	return &Error{Span: locate(0, 0), Limit: true, Message: fmt.Sprintf("the file has more than the limit of %d lines or entries", MaxEntries)}
}

// keyed keeps the last of each name among a map's fields.
func (d *Document) keyed(fields []Field) []Field {
	var index map[string]int
	if len(fields) > 16 {
		index = make(map[string]int, len(fields))
	}
	kept := fields[:0]
	for _, field := range fields {
		i, seen := index[field.Name]
		if index == nil {
			i = slices.IndexFunc(kept, func(f Field) bool { return f.Name == field.Name })
			seen = i >= 0
		}
		if seen {
			d.Duplicates = append(d.Duplicates, Duplicate{field.Name, kept[i].Key, field.Key})
			kept[i] = field
			continue
		}
		if index != nil {
			index[field.Name] = len(kept)
		}
		kept = append(kept, field)
	}
	return kept
}
