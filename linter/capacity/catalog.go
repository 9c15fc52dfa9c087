package capacity

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"caplint/linter/definition"
	"caplint/linter/dialect"
)

// Catalog knows the accelerators of instance types: the built-in ones, and these, which the config adds.
type Catalog map[string]Hardware

// Lookup returns the accelerators of an instance type.
func (c Catalog) Lookup(cloud dialect.Cloud, instanceType string) Hardware {
	if added, ok := c[instanceType]; ok {
		return added
	}
	// Google's machine types are often links, which end in the name.
	name := strings.ToLower(strings.TrimSpace(lastSegment(instanceType)))
	if added, ok := c[name]; ok {
		return added
	}
	built := catalogs[cloud]()
	if listed, ok := built.types[name]; ok {
		return listed
	}
	for unit, family := range built.families {
		if family.MatchString(name) {
			return Hardware{Unit: unit, Unlisted: true}
		}
	}
	return Hardware{Unlisted: !built.plain.MatchString(name)}
}

// Names lists a cloud's instance types that have accelerators, sorted.
func Names(cloud dialect.Cloud) []string { return sortedKeys(catalogs[cloud]().types) }

// Models names every model that the catalog knows.
func (c Catalog) Models() []string {
	names := map[string]bool{}
	for _, hardware := range c {
		names[hardware.Model.Name] = true
	}
	for _, load := range catalogs {
		maps.Copy(names, load().models)
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}

// KnowsModel reports whether any instance type has the model. It loads no more catalogs than it must.
func (c Catalog) KnowsModel(model Model) bool {
	for _, hardware := range c {
		if hardware.Model.is(Model{Name: model.Name}) == yes {
			return true
		}
	}
	for _, cloud := range dialect.Clouds {
		for name := range catalogs[cloud]().models {
			if strings.EqualFold(name, model.Name) {
				return true
			}
		}
	}
	return false
}

// modelNamed reads a model as one cloud's documents write it.
func modelNamed(cloud dialect.Cloud, written string) Model {
	model := ParseModel(lastSegment(written))
	if usual, ok := catalogs[cloud]().aliases[model.Name]; ok {
		model.Name = usual
	}
	return model
}

// sells reports whether a cloud has accelerators of a unit. The cloud may be unknown.
func sells(cloud dialect.Cloud, unit Unit) bool {
	return cloud == "" || unit == GPU || catalogs[cloud]().families[unit] != nil
}

type cloudCatalog struct {
	types    map[string]Hardware
	families map[Unit]*regexp.Regexp
	plain    *regexp.Regexp
	aliases  map[string]string
	models   map[string]bool
}

var catalogs = map[dialect.Cloud]func() *cloudCatalog{
	dialect.Alibaba: sync.OnceValue(func() *cloudCatalog { return loadCatalog(dialect.Alibaba) }),
	dialect.AWS:     sync.OnceValue(func() *cloudCatalog { return loadCatalog(dialect.AWS) }),
	dialect.GCP:     sync.OnceValue(func() *cloudCatalog { return loadCatalog(dialect.GCP) }),
}

func loadCatalog(cloud dialect.Cloud) *cloudCatalog {
	data := definition.Data("catalog/" + string(cloud) + ".cue").Get(string(cloud))
	c := &cloudCatalog{
		types: map[string]Hardware{}, families: map[Unit]*regexp.Regexp{}, aliases: map[string]string{}, models: map[string]bool{},
		plain: regexp.MustCompile(data.Get("plain").Str()),
	}
	for _, series := range data.Get("series").Elements() {
		hardware := Hardware{Unit: GPU}
		if unit := series.Get("unit"); unit != nil {
			hardware.Unit = Unit(unit.Text)
		}
		hardware.Model.Name = series.Get("model").Str()
		hardware.Model.Memory = series.Get("memory").Str()
		c.models[hardware.Model.Name] = true
		for size := range series.Get("sizes").Entries() {
			share, isFraction := strings.CutPrefix(size.Value.Text, "1/")
			n, _ := strconv.Atoi(share) // catalog.cue allows nothing else
			if hardware.Count = Amount(n) * One; isFraction {
				hardware.Count = One / Amount(n)
			}
			c.types[series.Get("prefix").Str()+size.Name] = hardware
		}
	}
	for family := range data.Get("families").Entries() {
		c.families[Unit(family.Name)] = regexp.MustCompile(family.Value.Text)
	}
	for alias := range data.Get("aliases").Entries() {
		c.aliases[alias.Name] = alias.Value.Text
	}
	for _, model := range data.Get("models").Elements() {
		c.models[model.Text] = true
	}
	return c
}

func lastSegment(link string) string { return link[strings.LastIndexByte(link, '/')+1:] }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
