package document

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"caplint/linter/source"
)

type jsonReader struct {
	Document
	file    *source.File
	decoder *jsontext.Decoder
	fields  []Field // a stack, so that each map is allocated once, at its final size
}

func parseJSON(file *source.File) ([]Document, error) {
	r := jsonReader{file: file, decoder: jsontext.NewDecoder(strings.NewReader(file.Text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	var documents []Document
	for {
		root, err := r.value(0)
		switch {
		case err == io.EOF: //nolint:errorlint // only a bare EOF is a clean end
			return documents, nil
		case err != nil:
			return documents, r.explain(err)
		}
		documents = append(documents, Document{Root: root, Duplicates: r.Duplicates})
		r.Duplicates = nil
	}
}

// token reads the next token, with its place and its text.
func (r *jsonReader) token() (jsontext.Kind, source.Span, string, error) {
	from := int(r.decoder.InputOffset())
	token, err := r.decoder.ReadToken()
	if err != nil {
		return 0, source.Span{}, "", err
	}
	end := int(r.decoder.InputOffset())
	text := strings.TrimLeft(r.file.Text[from:end], " \t\r\n,:")
	at := r.file.Span(end-len(text), end)
	if token.Kind() == '"' {
		if text = text[1 : len(text)-1]; strings.Contains(text, `\`) {
			text = token.String()
		}
	}
	return token.Kind(), at, text, nil
}

func (r *jsonReader) value(depth int) (*Value, error) {
	kind, at, text, err := r.token()
	switch {
	case err != nil:
		return nil, err
	case depth > MaxDepth:
		return nil, TooDeep(at)
	}
	v := &Value{Span: at}
	switch kind {
	case '"':
		v.Kind, v.Text = String, text
	case '0':
		v.Kind, v.Text = Number, text
	case 't', 'f':
		v.Kind, v.Text = Bool, text
	case '[':
		v.Kind = List
		for r.decoder.PeekKind() != ']' {
			item, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			v.Items = append(v.Items, item)
		}
		return v, r.close(v)
	case '{':
		base := len(r.fields)
		for r.decoder.PeekKind() != '}' {
			_, key, name, err := r.token()
			if err != nil {
				return nil, err
			}
			value, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			r.fields = append(r.fields, Field{name, key, value})
		}
		v.Kind, v.Fields = Map, r.keyed(slices.Clone(r.fields[base:]))
		r.fields = r.fields[:base]
		return v, r.close(v)
	}
	return v, nil
}

func (r *jsonReader) close(v *Value) error {
	_, at, _, err := r.token()
	v.Span.End = at.End
	return err
}

func (r *jsonReader) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(strings.TrimRight(r.file.Text, " \t\r\n"))
		return &Error{Span: r.file.Span(end-1, end), Message: "invalid JSON: the file ends before its last bracket or quote is closed"}
	}
	fault, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	at := r.file.Span(int(fault.ByteOffset), int(fault.ByteOffset)+1)
	message := fault.Err.Error()
	switch next := strings.TrimSpace(r.file.Text[at.End:]); {
	case at.Text() == "/":
		message = "comments are not allowed"
	case at.Text() == "," && strings.IndexAny(next, "]}") == 0:
		message = "no comma is allowed after the last item"
	}
	return &Error{Span: at, Message: "invalid JSON: " + message}
}
