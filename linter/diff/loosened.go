package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"caplint/linter"
	"caplint/linter/baseline"
	"caplint/linter/config"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/waiver"
	"caplint/linter/words"
)

// comparison collects what one project's terms let through now that they did not before.
type comparison struct {
	before, after side
	old, now      *linter.Terms
	loosened      []string
}

func loosened(before, after side) (all []string) {
	// A project whose config is new or gone is compared with the one whose place it takes.
	nearest := func(s side, folder string) (found *linter.Terms) {
		for _, terms := range s.Projects {
			if own := s.name(terms.Folder); terms.Path != "" && (own == "." || paths.Globs{own}.Match(folder)) &&
				(found == nil || len(terms.Folder) > len(found.Folder)) {
				found = terms
			}
		}
		if found == nil && len(s.Projects) > 0 {
			return s.Projects[0]
		}
		return found
	}
	compare := func(old, now *linter.Terms) {
		if old != nil && now != nil {
			c := comparison{before: before, after: after, old: old, now: now}
			c.all()
			all = append(all, c.loosened...)
		}
	}
	for _, now := range after.Projects {
		compare(nearest(before, after.name(now.Folder)), now)
	}
	for _, old := range before.Projects {
		compare(old, nearest(after, before.name(old.Folder)))
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(line string) bool {
		again := seen[line]
		seen[line] = true
		return again
	})
}

func (c *comparison) add(format string, args ...any) {
	c.loosened = append(c.loosened, fmt.Sprintf(format, args...))
}

func (c *comparison) all() {
	// The quotas of an outer config go on counting a folder that gets its own.
	outer := func(t *linter.Terms) bool { return t != c.now && c.after.name(t.Path) == c.before.name(c.old.Path) }
	if c.old.Path != "" && !slices.ContainsFunc(c.after.Projects, outer) {
		c.quotas()
	}
	c.rules()
	c.limits()
	c.waivers()
	c.baseline()
}

func missing[T comparable](from, in []T) []T {
	return slices.DeleteFunc(slices.Clone(from), func(item T) bool { return slices.Contains(in, item) })
}

// narrower reports whether patterns may match less than they did. None at all match everything.
func narrower(old, now paths.Globs) bool {
	return now != nil && (old == nil || len(missing(old, now)) > 0)
}

func (c *comparison) quotas() {
	for _, old := range c.old.Quotas {
		i := slices.IndexFunc(c.now.Quotas, func(q *config.Quota) bool { return q.Name == old.Name })
		if i < 0 {
			c.add("quota %s (max %s) is removed", old.Name, old.Max)
			continue
		}
		now := c.now.Quotas[i]
		if now.Max > old.Max {
			c.add("quota %s is raised from %s to %s", old.Name, old.Max, now.Max)
		}
		for _, key := range []string{"unit", "per", "cloud", "model", "region"} {
			was, is := old.Written.Get(key), now.Written.Get(key)
			narrowed := is != nil && !is.Equal(was) && is.Text != "project" && (was != nil || is.Text != "gpu")
			if narrowed || key == "unit" && now.Unit != old.Unit {
				c.add("quota %s is now for %s %s", old.Name, key, cmp.Or(is.Str(), string(now.Unit)))
			}
		}
		if narrower(old.Paths, now.Paths) {
			c.add("quota %s now covers only %s", old.Name, words.And(now.Paths))
		}
	}
	if narrower(c.old.Paths, c.now.Paths) {
		c.add("quotas now total only %s", words.And(c.now.Paths))
	}
	for _, pattern := range missing(c.now.Exclude, c.old.Exclude) {
		c.add("%s is now excluded", pattern)
	}
	for _, name := range slices.Sorted(maps.Keys(c.now.InstanceTypes)) {
		for _, cloud := range dialect.Clouds {
			was, is := c.old.InstanceTypes.Lookup(cloud, name), c.now.InstanceTypes[name]
			if was.Unit != "" && !was.Unlisted && (is.Count < was.Count || is.Unit != was.Unit || is.Model.Name != was.Model.Name) {
				c.add("%s now counts as %s, not %s", name, is, was)
			}
		}
	}
}

func (c *comparison) rules() {
	for _, id := range slices.Sorted(maps.Keys(c.now.Rules)) {
		rule, builtIn := c.old.Engine().Rule(id)
		was, set := c.old.Rules[id]
		if !set {
			was = rule.Severity
		}
		if is := c.now.Rules[id]; is < was {
			c.add("rule %s is lowered from %s to %s", id, was, is)
		} else if !builtIn && !set && is.String() != "error" {
			c.add("rule %s is set to %s", id, is)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(c.old.Rules)) {
		if _, set := c.now.Rules[id]; !set {
			if rule, builtIn := c.now.Engine().Rule(id); builtIn && rule.Severity < c.old.Rules[id] {
				c.add("rule %s is lowered from %s to %s", id, c.old.Rules[id], rule.Severity)
			}
		}
	}
	for _, id := range missing(c.old.Locked, c.now.Locked) {
		c.add("rule %s is no longer locked", id)
	}
	// Whether code has become stricter cannot be told, so any change to it is pointed out.
	for _, old := range c.old.Own {
		name := c.before.name(old.Path)
		switch i := slices.IndexFunc(c.now.Own, func(f *source.File) bool { return c.after.name(f.Path) == name }); {
		case strings.HasSuffix(name, "_test.rego"):
		case i < 0:
			c.add("%s no longer applies", name)
		case !slices.Equal(strings.Fields(c.now.Own[i].Text), strings.Fields(old.Text)):
			c.add("%s has changed, and may allow more", name)
		}
	}
	if c.old.Data != nil && !c.old.Data.Equal(c.now.Data) {
		c.add("the data for your rules has changed, and may allow more")
	}
}

func (c *comparison) limits() {
	for old := range c.old.Limits.Entries() {
		now := c.now.Limits.Get(old.Name)
		if now == nil {
			c.add("limits.%s is removed", old.Name)
			continue
		}
		was, _ := old.Value.Float()
		if is, _ := now.Float(); is > was {
			c.add("limits.%s is raised from %s to %s", old.Name, old.Value.Text, now.Text)
		}
		before, after := words.Each(old.Value.Items, (*document.Value).Str), words.Each(now.Items, (*document.Value).Str)
		if gone := missing(before, after); old.Name == "guaranteedPaths" && len(gone) > 0 {
			c.add("limits.%s no longer has %s", old.Name, words.And(gone))
		} else if added := missing(after, before); old.Name != "guaranteedPaths" && len(added) > 0 {
			c.add("limits.%s now allows %s", old.Name, words.And(added))
		}
	}
}

func (c *comparison) waivers() {
	where := func(s side, w waiver.Waiver) string {
		if w.Inline() {
			return s.name(w.Span.Path())
		}
		return cmp.Or(words.And(w.Paths), "every file")
	}
	old := slices.Concat(c.old.Waivers, c.old.Comments)
	for _, w := range slices.Concat(c.now.Waivers, c.now.Comments) {
		until := "with no end"
		if !w.Expires.IsZero() {
			until = "until " + w.Expires.Format(time.DateOnly)
		}
		i := slices.IndexFunc(old, func(o waiver.Waiver) bool {
			return o.Rule == w.Rule && where(c.before, o) == where(c.after, w) && o.Node() == w.Node()
		})
		if i < 0 {
			c.add("%s is now waived in %s, %s: %s", w.Rule, where(c.after, w), until, w.Reason)
			continue
		}
		if was := old[i].Expires; !was.IsZero() && (w.Expires.IsZero() || w.Expires.After(was)) {
			c.add("the waiver of %s in %s is extended, %s", w.Rule, where(c.after, w), until)
		}
		old = slices.Delete(old, i, i+1)
	}
}

func (c *comparison) baseline() {
	if c.now.Baseline == nil {
		return
	}
	old := map[baseline.Identity]baseline.Entry{}
	for i := 0; c.old.Baseline != nil && i < len(c.old.Baseline.Entries); i++ {
		old[c.old.Baseline.Entries[i].Identity] = c.old.Baseline.Entries[i]
	}
	more := 0
	for _, e := range c.now.Baseline.Entries {
		if more += max(e.Count-old[e.Identity].Count, 0); e.Amount > old[e.Identity].Amount {
			c.add("the baseline now accepts %v for %s of %s", e.Amount, e.Rule, e.Subject)
		}
	}
	if more > 0 {
		c.add("the baseline accepts %s", words.Count(more, "more finding"))
	}
}
