package main

import (
	"context"
	"errors"
	"slices"

	"caplint/linter"
	"caplint/linter/fix"
	"caplint/linter/source"
	"caplint/linter/words"
)

var errGrows = errors.New("it would then take more accelerators; make the change yourself")

// applyFixes fixes and checks again until nothing is left to fix, since one fix can uncover the next.
// Each round is tried in memory first, as a condition elsewhere may read the value that is fixed.
func applyFixes(ctx context.Context, w *linter.Workspace, result *linter.Result) (*linter.Result, error) {
	const mostRounds = 8
	fixes, fixed, refused := 0, map[string]bool{}, map[string]bool{}
	refuse := func(path string, why error) {
		refused[path] = true
		if w.Edit(path, nil); ctx.Err() == nil {
			mention("caplint: cannot fix %s: %v", shown(path), why)
		}
	}
	for range mostRounds {
		files := slices.DeleteFunc(fix.Plan(result.Findings), func(edits fix.Edits) bool { return refused[edits.Path()] })
		if len(files) == 0 {
			break
		}
		for _, edits := range files {
			w.Edit(edits.Path(), &source.File{Text: edits.Text()})
		}
		trial, err := checkOnce(ctx, w)
		if err != nil {
			return nil, err
		}
		grown, refusals := trial.Grown(result), len(refused)
		files = slices.DeleteFunc(files, func(edits fix.Edits) bool {
			if grown(edits.Path()) {
				refuse(edits.Path(), errGrows)
			}
			return refused[edits.Path()]
		})
		for i, err := range fix.ApplyAll(ctx, files) {
			if path := files[i].Path(); err != nil {
				refuse(path, err)
			} else {
				fixes, fixed[path] = fixes+len(files[i]), true
			}
		}
		if result = trial; len(refused) > refusals {
			if result, err = checkOnce(ctx, w); err != nil {
				return nil, err
			}
		}
	}
	mention("Fixed %s in %s.", words.Count(fixes, "finding"), words.Count(len(fixed), "file"))
	return result, ctx.Err()
}
