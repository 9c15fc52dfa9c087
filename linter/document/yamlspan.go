package document

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"caplint/linter/source"
)

// The YAML parser gives only a node's first line and column. This file finds its bytes.

// cursor turns lines and columns into offsets. Nodes come in order, so it crosses the text once.
type cursor struct {
	file                 *source.File
	line, column, offset int
}

func (c *cursor) seek(line, column int) int {
	if c.line == 0 || line < c.line {
		c.line, c.column, c.offset = 1, 1, 0
	}
	text := c.file.Text
	for line == c.line && column < c.column && c.column > 1 {
		_, size := utf8.DecodeLastRuneInString(text[:c.offset])
		c.column, c.offset = c.column-1, c.offset-size
	}
	for c.offset < len(text) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRuneInString(text[c.offset:])
		c.column, c.offset = c.column+1, c.offset+size
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(text[c.offset:], "\n") {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}

func blank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func lineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// skipProperties moves past a node's anchor and tag to its content.
func skipProperties(text string, i int, node *yaml.Node) int {
	if node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0 {
		return i
	}
	for i < len(text) {
		switch {
		case text[i] == '&' || text[i] == '!':
			for i < len(text) && !blank(text[i]) {
				i++
			}
		case text[i] == '#':
			i = lineEnd(text, i)
		case blank(text[i]):
			i++
		default:
			return i
		}
	}
	return i
}

func scalarEnd(text string, i int, node *yaml.Node) int {
	switch {
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return quoteEnd(text, i)
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		i = lineEnd(text, i)
	case strings.HasPrefix(text[i:], node.Value):
		return i + len(node.Value)
	}
	// Indentation and folding change only white space, so the rest can be counted off.
	for _, c := range []byte(node.Value) {
		if !blank(c) {
			for i < len(text) && blank(text[i]) {
				i++
			}
			i++
		}
	}
	return i
}

func quoteEnd(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch quote := text[start]; {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return len(text)
}
