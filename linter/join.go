package linter

import (
	"context"
	"path/filepath"
	"slices"

	"caplint/linter/dialect"
)

// join counts the manifests of a folder as one deployment, where any of them may refer to another.
func (p *project) join(ctx context.Context) error {
	members := map[string][]*unit{}
	linking := map[string]bool{}
	for _, u := range p.order {
		if u.shared != nil {
			folder := filepath.Dir(u.path)
			members[folder] = append(members[folder], u)
			linking[folder] = linking[folder] || slices.ContainsFunc(u.shared, (*dialect.Deployment).Links)
		}
	}
	joined := map[string]*unit{}
	var pending []*unit
	for folder := range members {
		whole := &unit{path: folder}
		for _, u := range members[folder] {
			whole.from = append(whole.from, u.shared...)
			whole.checked, whole.totalled = whole.checked || u.checked, whole.totalled || u.totalled
		}
		if old := p.joined[folder]; !linking[folder] || len(whole.from) == 1 {
			continue
		} else if joined[folder] = old; old == nil || !slices.Equal(old.from, whole.from) {
			joined[folder], pending = whole, append(pending, whole)
		}
	}
	p.joined = nil
	err := inParallel(ctx, pending, func(u *unit) error {
		whole := &dialect.Deployment{}
		for _, d := range u.from {
			whole.Resources = append(whole.Resources, d.Resources...)
			whole.Report(d.Findings...)
		}
		o, err := p.process(ctx, u, whole, given{})
		u.outcomes = []*outcome{o}
		return err
	})
	if err == nil {
		p.joined = joined
	}
	return err
}
