package main

import (
	"bytes"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"caplint/linter"
	"caplint/linter/fix"
	"caplint/linter/paths"
	"caplint/linter/report"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

var workingFolder = sync.OnceValue(func() string { return paths.Real(".") })

func isTerminal(f *os.File) bool {
	return f != nil && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// styleFor returns the style of a stream, or with nil of a file.
func styleFor(f *os.File) report.Style {
	colour := os.Getenv("NO_COLOR") == "" && (isTerminal(f) || f != nil && os.Getenv("CLICOLOR_FORCE") == "1")
	return report.Style{Folder: workingFolder(), Colour: colour, Version: version}
}

// deliver writes a whole report to a file or, if none is named, to standard output.
func deliver(path string, write func(*bytes.Buffer, report.Style)) error {
	var out bytes.Buffer
	stream := streamAt(path)
	if write(&out, styleFor(stream)); stream == nil {
		return save(path, out.Bytes())
	}
	if _, err := stream.Write(out.Bytes()); err != nil {
		return fmt.Errorf("cannot write the report: %w", source.Cause(err))
	}
	return nil
}

// streamAt returns the standard stream that a path stands for, or nil. To replace what /dev/stdout leads to would lose a log.
func streamAt(path string) *os.File {
	if path == "" || path == "-" {
		return os.Stdout
	}
	named, _ := os.Stat(path) // one that does not exist is the same as none
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(named, open) {
			return stream
		}
	}
	return nil
}

// deliverSparing is deliver, except that it will not replace a file that a result was made from.
func deliverSparing(inputs *linter.Result, path string, write func(*bytes.Buffer, report.Style)) error {
	if path != "" && path != "-" && inputs.MadeFrom(paths.Real(path)) {
		return fmt.Errorf("a report to %s would overwrite a file that this check reads", path)
	}
	return deliver(path, write)
}

func save(path string, content []byte) error {
	if err := fix.Write(path, content); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// say prints a line or two on standard output.
func say(format string, args ...any) error {
	return deliver("", func(out *bytes.Buffer, _ report.Style) { fmt.Fprintf(out, format, args...) })
}

// mention prints a line on standard error, so that it never mixes with a report.
func mention(format string, args ...any) {
	fmt.Fprintln(os.Stderr, report.Leading(fmt.Sprintf(format, args...)))
}

func shown(path string) string { return report.Leading(report.Name(workingFolder(), paths.Real(path))) }

// choose returns the option of a name, or an error that lists the options.
func choose[T any](flag, name string, options map[string]T) (T, error) {
	option, ok := options[name]
	if !ok {
		names := report.Names(options)
		return option, fmt.Errorf("--%s must be %s, not %q%s", flag, words.Or(names), name, suggest.Among(name, names...).Question())
	}
	return option, nil
}

// choiceFlag declares a flag that takes one of some options, and completes it.
func choiceFlag[T any](cmd *cobra.Command, into *string, name, short, value, usage string, options map[string]T) {
	cmd.Flags().StringVarP(into, name, short, value, usage+": "+words.Or(report.Names(options)))
	// This cannot fail, as the flag has just been declared.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(report.Names(options), cobra.ShellCompDirectiveNoFileComp))
}

// progress returns what shows how far a long run has come on a terminal, and what clears that again.
func progress() (tell func(done, all int), erase func()) {
	if !isTerminal(os.Stderr) {
		return nil, func() {}
	}
	const patience, refresh = 500 * time.Millisecond, 100 * time.Millisecond
	var mu sync.Mutex
	next, showing := time.Now().Add(patience), false
	return func(done, all int) {
			mu.Lock()
			defer mu.Unlock()
			if now := time.Now(); now.After(next) {
				next, showing = now.Add(refresh), true
				fmt.Fprintf(os.Stderr, "\r\x1b[KReading %d of %d files", done, all)
			}
		}, func() {
			if showing {
				fmt.Fprint(os.Stderr, "\r\x1b[K")
			}
		}
}
