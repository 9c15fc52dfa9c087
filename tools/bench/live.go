package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/uri"

	"caplint/linter/watch"
)

// session starts caplint, and returns its input, what waits for a word in its output, and what ends it.
func (b bench) session(folder, args string) (in io.Writer, await func(word string), end func()) {
	command := b.command(args)
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = folder
	in, err := cmd.StdinPipe()
	check(err)
	out, err := cmd.StdoutPipe()
	check(err)
	cmd.Stderr = cmd.Stdout
	check(cmd.Start())
	reader := bufio.NewReader(out)
	return in, func(word string) {
			for text := ""; !strings.HasSuffix(text, word); {
				more, err := reader.ReadString(word[len(word)-1])
				check(err)
				text = text[max(0, len(text)-len(word)):] + more
			}
		}, func() {
			check(cmd.Process.Kill())
			_ = cmd.Wait() // it has been killed
		}
}

// percentile times a hundred edits of a template, and returns the 95th.
func percentile(edit func(version int, text string)) time.Duration {
	var times []time.Duration
	g := newGenerator()
	for version := range 100 {
		_, text := g.document(0, version%2 == 0)
		start := time.Now()
		edit(version+1, text)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return times[94]
}

func (b bench) editing(folder string) time.Duration {
	type object = map[string]any
	in, await, end := b.session(folder, "lsp")
	defer end()
	notify := func(method string, params object) {
		message, err := json.Marshal(object{"jsonrpc": "2.0", "method": method, "params": params})
		check(err)
		_, err = fmt.Fprintf(in, "Content-Length: %d\r\n\r\n%s", len(message), message)
		check(err)
		await("publishDiagnostics")
	}
	file := uri.File(filepath.Join(folder, "t/team0/d0.yaml"))
	notify("textDocument/didOpen", object{"textDocument": object{"uri": file, "languageId": "yaml", "version": 0, "text": ""}})
	return percentile(func(version int, text string) {
		notify("textDocument/didChange", object{"textDocument": object{"uri": file, "version": version}, "contentChanges": []object{{"text": text}}})
	})
}

func (b bench) watching(folder string) time.Duration {
	_, await, end := b.session(folder, "check --watch --report sarif=.sarif/caplint.sarif")
	defer end()
	await("Ctrl-C")
	return percentile(func(_ int, text string) {
		write(filepath.Join(folder, "t/team0/d0.yaml"), text)
		await("Ctrl-C")
	}) - watch.Quiet
}
