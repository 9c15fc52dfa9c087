package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"caplint": main}) }

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "REPOSITORY="+repository, "NVIM_PROGRAM="+os.Getenv("NVIM_PROGRAM"), "HOME="+env.WorkDir,
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			return nil
		},
		Condition: func(name string) (bool, error) { return os.Getenv(strings.TrimPrefix(name, "env:")) != "", nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "save-as": saveAs, "await": await, "valid-sarif": validSARIF, "documented": documented,
		},
	})
}

// exits CODE ARG... runs caplint, and expects an exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failed, ok := errors.AsType[interface {
		error
		ExitCode() int
	}](ts.Exec("caplint", args[1:]...)); ok {
		code = failed.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file, as a person would.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)), 0o644))
}

// save-as ENCODING FROM TO writes a file as Windows does, with CRLF.
func saveAs(ts *testscript.TestScript, _ bool, args []string) {
	encoder := map[string]encoding.Encoding{
		"utf8": unicode.UTF8, "bom": unicode.UTF8BOM, "utf16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"utf16be": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[args[0]].NewEncoder()
	text, err := encoder.String(strings.ReplaceAll(ts.ReadFile(args[1]), "\n", "\r\n"))
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[2]), []byte(text), 0o644)))
}

// await TEXT FILE waits until a file holds some text.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if text, _ := os.ReadFile(ts.MkAbs(args[1])); bytes.Contains(text, []byte(args[0])) {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("%s never came to hold %q:\n%s", args[1], args[0], text)
		}
	}
}

// valid-sarif FILE validates a report against the OASIS schema at $SARIF_SCHEMA, whose terms keep it out of this repository.
func validSARIF(ts *testscript.TestScript, _ bool, args []string) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(os.Getenv("SARIF_SCHEMA"))
	ts.Check(err)
	report, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(errors.Join(err, schema.Validate(report)))
}

// documented PAGE TEXT... expects each text, or with stdout the last output, to be on a page of the docs.
func documented(ts *testscript.TestScript, _ bool, args []string) {
	page := ts.ReadFile(filepath.Join(ts.Getenv("REPOSITORY"), args[0]))
	for _, text := range args[1:] {
		if text == "stdout" {
			text = ts.ReadFile("stdout")
		}
		if !strings.Contains(page, text) {
			ts.Fatalf("%s does not have:\n%s", args[0], text)
		}
	}
}
