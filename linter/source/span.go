package source

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Span is a range of bytes in a file, its end excluded. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// Position is a place as editors count it, from 1.
type Position struct {
	Line   int
	Column int // in characters
	UTF16  int // the column in UTF-16 code units, for SARIF and the language server
}

// Text returns what the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Path returns the path of the span's file.
func (s Span) Path() string {
	if s.File == nil {
		return ""
	}
	return s.File.Path
}

// From returns the position of the span's first character.
func (s Span) From() Position { return s.File.Position(int(s.Start)) }

// To returns the position after the span's last character.
func (s Span) To() Position { return s.File.Position(int(s.End)) }

// Or returns the span, or the other one if this is nowhere.
func (s Span) Or(other Span) Span { return cmp.Or(s, other) }

// Contains reports whether the other span starts within this one.
func (s Span) Contains(other Span) bool {
	return s.Path() == other.Path() && s.Start <= other.Start && other.Start < s.End
}

// FirstLine cuts the span at its first line break.
func (s Span) FirstLine() Span {
	if i := strings.IndexAny(s.Text(), "\r\n"); i >= 0 {
		s.End = s.Start + int32(i)
	}
	return s
}

// Compare orders spans by file, then by place.
func (s Span) Compare(other Span) int {
	return cmp.Or(cmp.Compare(s.Path(), other.Path()), cmp.Compare(s.Start, other.Start), cmp.Compare(s.End, other.End))
}

// A checkpoint every few hundred bytes keeps a lookup quick, even in a file that is one long line.
const checkpointGap = 256

type checkpoint struct {
	offset int
	Position
}

// Position returns the position of a byte offset.
func (f *File) Position(offset int) Position {
	index := f.checkpoints()
	at := index[sort.Search(len(index), func(i int) bool { return index[i].offset > offset })-1]
	return f.advance(at, offset).Position
}

// Offset returns the byte offset of a line and a UTF-16 column, or of the line's end if it is shorter.
func (f *File) Offset(line, column int) int {
	past := func(at checkpoint) bool { return at.Line > line || at.Line == line && at.UTF16 >= column }
	index := f.checkpoints()
	at := index[max(sort.Search(len(index), func(i int) bool { return past(index[i]) })-1, 0)]
	for at.offset < len(f.Text) && !past(at) {
		if c := f.Text[at.offset]; at.Line == line && (c == '\n' || c == '\r') {
			break
		}
		at = f.advance(at, at.offset+1)
	}
	return at.offset
}

func (f *File) checkpoints() []checkpoint {
	f.indexed.Do(func() {
		at := checkpoint{Position: Position{1, 1, 1}}
		f.index = append(make([]checkpoint, 0, len(f.Text)/checkpointGap+2), at)
		for at.offset < len(f.Text) {
			at = f.advance(at, at.offset+checkpointGap)
			f.index = append(f.index, at)
		}
	})
	return f.index
}

func (f *File) advance(at checkpoint, offset int) checkpoint {
	for at.offset < min(offset, len(f.Text)) {
		r, size := utf8.DecodeRuneInString(f.Text[at.offset:])
		at.offset += size
		if r == '\n' || r == '\r' && !strings.HasPrefix(f.Text[at.offset:], "\n") {
			at.Position = Position{at.Line + 1, 1, 1}
		} else {
			at.Column++
			at.UTF16 += utf16.RuneLen(r)
		}
	}
	return at
}
