package linter_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"caplint/linter"
	"caplint/linter/report"
	"caplint/linter/source"
)

// fuzz starts from the fixtures that have one of some words, and takes each input through every stage and report.
func fuzz(f *testing.F, name string, words ...string) {
	archives, _ := filepath.Glob("../fixtures/*/*.txtar")
	for _, path := range archives {
		archive, _ := txtar.ParseFile(path)
		for _, file := range archive.Files {
			if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(file.Data, []byte(word)) }) &&
				len(file.Data) < 1500 && !bytes.Contains(file.Data, []byte("&a0")) {
				f.Add(file.Data)
			}
		}
	}
	path := filepath.Join(project(f, map[string]string{name: "", ".caplint.yaml": "quotas: [{max: 8}, {max: 4, per: resource, model: H100}]"}), name)
	w := linter.Open(linter.Options{Paths: []string{path}})
	f.Fuzz(func(t *testing.T, input []byte) {
		file, err := source.Decode(path, input)
		if err != nil {
			return
		}
		w.Edit(path, file)
		result, err := w.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range result.Findings {
			if f.Span.File == nil {
				t.Fatalf("%s has no place: %s", f.Rule, f.Message)
			}
		}
		for _, write := range report.Formats {
			write(new(bytes.Buffer), &result.Result, report.Style{})
		}
		report.InventoryFormats["table"](new(bytes.Buffer), &result.Result, report.Style{}, "")
	})
}

func FuzzROS(f *testing.F)            { fuzz(f, "a.yaml", "ALIYUN::", "Workspace") }
func FuzzCloudFormation(f *testing.F) { fuzz(f, "a.yaml", "AWS::") }
func FuzzTerraform(f *testing.F)      { fuzz(f, "main.tf", `resource "`, `module "`) }
func FuzzTerraformJSON(f *testing.F)  { fuzz(f, "main.tf.json", `"resource":`) }
func FuzzPulumi(f *testing.F)         { fuzz(f, "Pulumi.yaml", "gcp:", "aws-native:") }
func FuzzDocuments(f *testing.F) {
	fuzz(f, "a.yaml", "apiVersion", "root_module", "ml.p", "PlacementPolicy", "queues")
}
