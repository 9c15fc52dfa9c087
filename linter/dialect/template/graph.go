package template

import (
	"slices"
	"strings"

	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
)

// node is an entry of a section.
type node struct{ section, name string }

type edge struct {
	to node
	at source.Span
}

func (v *Verifier) link(to node, at source.Span) {
	v.edges[v.from] = append(v.edges[v.from], edge{to, at})
}

// CheckCycles reports each cycle among the entries that have been verified. It
// returns, for each local, the length of the longest chain of locals that starts at it.
func (t *Template) CheckCycles() (localDepths map[string]int) {
	const open = -1
	depths := make(map[node]int, len(t.verified))
	var path []node
	var visit func(from node)
	visit = func(from node) {
		depths[from], path = open, append(path, from)
		depth := 1
		for _, e := range t.edges[from] {
			switch depths[e.to] {
			case 0:
				visit(e.to)
			case open:
				cycle := words.Each(append(slices.Clone(path[slices.Index(path, e.to):]), e.to), func(n node) string { return n.name })
				t.Report(finding.New(finding.CircularReference, e.at, "%s depends on itself: %s", e.to.name, strings.Join(cycle, " → ")))
			}
			if e.to.section == "Locals" {
				depth = max(depth, depths[e.to]+1)
			}
		}
		depths[from], path = depth, path[:len(path)-1]
	}
	localDepths = map[string]int{}
	for _, start := range t.verified {
		if depths[start] == 0 {
			visit(start)
		}
		if start.section == "Locals" {
			localDepths[start.name] = depths[start]
		}
	}
	return localDepths
}
