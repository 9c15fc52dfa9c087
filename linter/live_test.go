package linter_test

import (
	"path/filepath"
	"testing"

	"caplint/linter"
	"caplint/linter/source"
)

func TestTerraformIsCheckedBeforeItIsSaved(t *testing.T) {
	path := filepath.Join(project(t, nil), "main.tf")
	w := linter.Open(linter.Options{Paths: []string{path}, Incidental: true})
	w.Edit(path, &source.File{Text: `resource "google_compute_instance" "a" { machine_type = "a3-highgpu-8g" }`})
	result, err := w.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got := totals(result); got != "gpu 8" {
		t.Errorf("totals are %q, want 8 GPUs", got)
	}
}
