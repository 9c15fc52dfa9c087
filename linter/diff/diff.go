// Package diff says how capacity, and the terms that it is held to, have changed since a git revision.
package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"caplint/linter"
	"caplint/linter/capacity"
	"caplint/linter/dialect"
	"caplint/linter/paths"
	"caplint/linter/report"
	"caplint/linter/words"
)

// Diff is what a change takes.
type Diff struct {
	Base      string
	Now       *linter.Result
	Hardware  []Change // by cloud and model, each at its peak
	Resources []Change
	Quotas    []QuotaChange
	Loosened  []string
	Notes     []string
}

// Kind is what a change is of. File and Resource are "" for a total.
type Kind struct {
	File, Resource string
	Cloud          dialect.Cloud
	Unit           capacity.Unit
	Model          string
}

// Change is an amount before and after.
type Change struct {
	Kind
	Before, After capacity.Bounds
}

// QuotaChange is a quota's use now, and before if it was there.
type QuotaChange struct {
	report.Quota
	Before *report.Quota
}

// side is the project at one time, and the folder that its repository is in.
type side struct {
	*linter.Result
	root string
}

// Since compares the work tree with a revision. Only the options' paths and config apply to the revision.
func Since(ctx context.Context, revision string, options linter.Options) (*Diff, error) {
	root := paths.Repository(paths.Real(options.Paths[0]))
	if root == "" {
		return nil, errors.New("diff needs a git repository, and " + options.Paths[0] + " is in none")
	}
	commit, note, err := repository(root).base(ctx, revision)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "caplint-base-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	options.CountOnly = true
	d := &Diff{Base: revision}
	before, after := side{root: paths.Real(scratch)}, side{root: root}
	var group errgroup.Group
	group.Go(func() (err error) {
		after.Result, err = check(ctx, options)
		return err
	})
	group.Go(func() error {
		missing, err := repository(root).exportInputs(ctx, commit, scratch)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", revision, err)
		}
		d.Notes = words.Each(missing, func(name string) string {
			return "submodule " + name + " cannot be read as it was at " + revision + ", so it counts as empty there"
		})
		if before.Result, err = check(ctx, moved(options, root, before.root)); err != nil {
			return fmt.Errorf("cannot count %s: %s", revision, strings.ReplaceAll(err.Error(), before.root+string(filepath.Separator), ""))
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if before.Files+after.Files == 0 {
		return nil, linter.ErrNothing
	}
	if note != "" {
		d.Notes = append(d.Notes, note)
	}
	d.Now = after.Result
	d.compare(before, after)
	return d, nil
}

// check counts the paths that exist. One that does not is new, or has been removed.
func check(ctx context.Context, options linter.Options) (*linter.Result, error) {
	options.Paths = slices.DeleteFunc(slices.Clone(options.Paths), func(path string) bool { _, err := os.Stat(path); return err != nil })
	if len(options.Paths) == 0 {
		return &linter.Result{}, nil
	}
	return linter.Open(options).Check(ctx)
}

// exportInputs writes the files of a commit that a check could read. A config may name a file of any extension.
func (r repository) exportInputs(ctx context.Context, commit, folder string) (missing []string, err error) {
	configs, _ := r.ask(ctx, "grep", "-h", "-e", "", commit, "--", "*.caplint.y*ml") // it fails if there is none
	return r.export(ctx, commit, folder, func(name string) bool {
		return linter.IsCandidate(name) || slices.Contains([]string{".rego", ".cue"}, path.Ext(name)) ||
			path.Base(name) != ".gitignore" && strings.Contains(configs, path.Base(name))
	})
}

// moved returns options for the same paths in a copy of the repository.
func moved(options linter.Options, from, to string) linter.Options {
	move := func(path string) string {
		if path = paths.Real(path); paths.Within(from, path) {
			return filepath.Join(to, paths.Relative(from, path))
		}
		return path
	}
	old := linter.Options{Paths: words.Each(options.Paths, move), CountOnly: true, Kind: options.Kind}
	if options.Config != "" {
		if _, err := os.Stat(move(options.Config)); err == nil {
			old.Config = move(options.Config)
		}
	}
	return old
}

func (d *Diff) compare(before, after side) {
	d.Hardware = changes(before.byHardware(), after.byHardware())
	d.Resources = withoutMoves(changes(before.byResource(), after.byResource()), func(file string) bool { return before.has(file) && after.has(file) })
	for _, q := range after.Quotas {
		change := QuotaChange{Quota: q}
		if i := slices.IndexFunc(before.Quotas, func(old report.Quota) bool {
			return old.Name == q.Name && before.name(old.Config) == after.name(q.Config)
		}); i >= 0 {
			change.Before = &before.Quotas[i]
		}
		if change.Before == nil || change.Before.Bounds != q.Bounds || change.Before.Max != q.Max {
			d.Quotas = append(d.Quotas, change)
		}
	}
	d.Loosened = loosened(before, after)
}

func (s side) name(path string) string { return paths.Relative(s.root, path) }

func (s side) has(name string) bool {
	_, err := os.Lstat(filepath.Join(s.root, name))
	return err == nil
}

func (s side) byHardware() map[Kind]capacity.Bounds {
	amounts := map[Kind]capacity.Bounds{}
	for _, u := range s.Inventory {
		for _, g := range u.GroupBy(func(share capacity.Share) string { return string(share.Cloud) + " " + share.Model.Name }) {
			cloud, model, _ := strings.Cut(g.Key, " ")
			amounts[Kind{Cloud: dialect.Cloud(cloud), Unit: u.Unit, Model: model}] = g.Bounds
		}
	}
	return amounts
}

func (s side) byResource() map[Kind]capacity.Bounds {
	amounts := map[Kind]capacity.Bounds{}
	for _, share := range s.Inventory.Claims() {
		resource, _ := capacity.SplitInstance(share.Name()) // its instances are one row
		kind := Kind{s.name(share.Holding.Site.Path()), resource, share.Cloud, share.Unit, share.Model.Name}
		if share.Holding.Deployment != "" {
			kind.Resource += " with " + share.Holding.Deployment
		}
		amounts[kind] = amounts[kind].Plus(share.Bounds)
	}
	return amounts
}

// changes returns what differs, with the largest growth first.
func changes(before, after map[Kind]capacity.Bounds) (changed []Change) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for kind := range all {
		if before[kind] != after[kind] {
			changed = append(changed, Change{kind, before[kind], after[kind]})
		}
	}
	slices.SortFunc(changed, func(a, b Change) int {
		return cmp.Or(cmp.Compare(b.After.Low-b.Before.Low, a.After.Low-a.Before.Low), cmp.Compare(fmt.Sprint(a.Kind), fmt.Sprint(b.Kind)))
	})
	return changed
}

// withoutMoves drops each resource that has only gone with its file to another name.
func withoutMoves(changed []Change, stays func(file string) bool) []Change {
	anywhere := func(c Change) Change {
		c.File = ""
		return c
	}
	times := map[Change]int{}
	for _, c := range changed {
		if !stays(c.File) {
			times[anywhere(c)]++
		}
	}
	return slices.DeleteFunc(changed, func(c Change) bool {
		return !stays(c.File) && times[anywhere(c)] == times[anywhere(Change{c.Kind, c.After, c.Before})]
	})
}
