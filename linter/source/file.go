// Package source holds the text of a file and the places in it.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 128 << 20

// Stdin is the path of the file that stands for standard input.
const Stdin = "<stdin>"

// ErrTooLarge reports a file of more than MaxSize bytes.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxSize>>20)

// File is a file's text as UTF-8, without a byte-order mark.
type File struct {
	Path string // absolute, or Stdin
	Text string

	indexed sync.Once
	index   []checkpoint

	mu      sync.Mutex
	secrets []Span
	sorted  bool
}

// Read reads a regular file. Anything else is refused, as a pipe may never end.
func Read(path string) (*File, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or opening a pipe would wait for its writer
	if err != nil {
		return nil, Cause(err)
	}
	defer f.Close()
	switch info, err := f.Stat(); {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file; to check a stream, pipe it to `caplint check -`")
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	default:
		return read(path, f, int(info.Size()))
	}
}

// ReadStream reads a file from a stream, such as standard input.
func ReadStream(path string, r io.Reader) (*File, error) { return read(path, r, 0) }

func read(path string, r io.Reader, expected int) (*File, error) {
	raw := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	switch size, err := raw.ReadFrom(io.LimitReader(r, MaxSize+1)); {
	case err != nil:
		return nil, Cause(err)
	case size > MaxSize:
		return nil, ErrTooLarge
	}
	return Decode(path, raw.Bytes())
}

// Decode makes a file from bytes in UTF-8, or in UTF-16 with a byte-order mark.
func Decode(path string, raw []byte) (*File, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	return &File{Path: path, Text: string(text)}, err
}

// Span returns the span between two byte offsets, kept within the text.
func (f *File) Span(start, end int) Span {
	start = min(max(start, 0), len(f.Text))
	return Span{File: f, Start: int32(start), End: int32(min(max(end, start), len(f.Text)))}
}

// Cause drops the path from an error, since the caller names the file.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
