// Plant puts one random fault at a time into real ROS templates, and fails
// unless caplint reports at least 95 in 100 of them on the right line.
//
//	go run ./tools/plant FOLDER
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"caplint/linter"
	"caplint/linter/discover"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

const wanted = 0.95

func main() {
	seed := flag.Uint64("seed", 2027, "the seed")
	each := flag.Int("each", 500, "how many faults of each kind to plant")
	verbose := flag.Bool("v", false, "list the faults that are missed")
	flag.Parse()
	random := rand.New(rand.NewPCG(*seed, 0))
	faults := collect(paths.Real(flag.Arg(0)), random)
	planted, found := 0, 0
	for _, kind := range slices.Sorted(maps.Keys(faults)) {
		hits := 0
		for range *each {
			if f := faults[kind][random.IntN(len(faults[kind]))]; f.isFound() {
				hits++
			} else if *verbose {
				fmt.Printf("missed %s:%d: %s → %s\n", f.at.Path(), f.at.From().Line, f.at.Text(), f.text)
			}
		}
		fmt.Printf("%-18s %d of %d, drawn from %d places\n", kind, hits, *each, len(faults[kind]))
		planted, found = planted+*each, found+hits
	}
	fmt.Printf("found %d of %d on the right line\n", found, planted)
	if planted == 0 || float64(found) < wanted*float64(planted) {
		os.Exit(1)
	}
}

// collect returns every fault that could be planted in the templates of a folder, by kind.
func collect(folder string, random *rand.Rand) map[string][]fault {
	walker := discover.Walker{Wanted: linter.IsCandidate, Excluded: func(string) bool { return false }, Inside: func(string) bool { return false }}
	walker.Walk(folder)
	p := planter{random: random, faults: map[string][]fault{}}
	for _, path := range walker.Files {
		file, err := source.Read(path)
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
		documents, _ := document.Parse(file) // one that does not parse has no places
		for _, d := range documents {
			p.template(d.Root)
		}
	}
	return p.faults
}

// isFound reports whether the fault brings a finding to its line that was not there before. Breaking the syntax does not count.
func (f fault) isFound() bool {
	onLine := func(text string) (messages []string) {
		result, err := linter.Open(linter.Options{Stdin: &source.File{Path: source.Stdin, Text: text}}).Check(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		for _, found := range result.Findings {
			if found.Span.From().Line == f.at.From().Line && found.Severity >= finding.Warning && found.Rule != finding.Syntax {
				messages = append(messages, found.Message)
			}
		}
		return messages
	}
	original := f.at.File.Text
	before := onLine(original)
	return slices.ContainsFunc(onLine(original[:f.at.Start]+f.text+original[f.at.End:]),
		func(message string) bool { return !slices.Contains(before, message) })
}
