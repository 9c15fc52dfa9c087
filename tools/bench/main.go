// Bench times caplint as whole processes, beside conftest where that can do the same work.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"caplint/linter/watch"
)

//go:embed quota.rego
var quotaPolicy string

func check(err error) {
	if err != nil {
		log.Panic(err) // which lets the scratch folder be removed
	}
}

type bench struct{ caplint, scratch string }

// timing is the median of some runs, and the most memory that any took.
type timing struct {
	time.Duration
	megabytes int64
}

func (t timing) String() string { return fmt.Sprintf("%.1f ms, %d MB", t.Seconds()*1000, t.megabytes) }

// race runs commands in turn, so many times each, so that they meet the same conditions.
func race(runs int, folder string, commands ...[]string) []timing {
	times, timings := make([][]time.Duration, len(commands)), make([]timing, len(commands))
	for range runs {
		for i, command := range commands {
			cmd := exec.Command(command[0], command[1:]...)
			var complaint strings.Builder
			cmd.Dir, cmd.Stderr = folder, &complaint
			start := time.Now()
			err := cmd.Run()
			// Both programs exit with 1 for findings. conftest does for its own failures too, but then it complains.
			if code := cmd.ProcessState.ExitCode(); code != 0 && (code != 1 || strings.Contains(complaint.String(), "Error")) {
				check(fmt.Errorf("%v: %w\n%s", command, err, &complaint))
			}
			times[i], timings[i].megabytes = append(times[i], time.Since(start)), max(timings[i].megabytes, peakMegabytes(cmd.ProcessState))
		}
	}
	for i := range timings {
		slices.Sort(times[i])
		timings[i].Duration = times[i][runs/2]
	}
	return timings
}

func (b bench) folder(name string) string { return filepath.Join(b.scratch, name) }

func (b bench) command(args string) []string {
	return append([]string{b.caplint}, strings.Fields(args)...)
}

func (b bench) beside(work string, runs int, folder, format string, paths ...string) {
	conftest := []string{"conftest", "test", "--combine", "--policy", b.folder("policy"), "--output", strings.Replace(format, "text", "stdout", 1)}
	t := race(runs, folder, append(b.command("check --format "+format), paths...), append(conftest, paths...))
	fmt.Printf("| %s | %v | %v | %.1fx |\n", work, t[0], t[1], t[1].Seconds()/t[0].Seconds())
}

func (b bench) growth(work, small, large string) {
	command := b.command("check --format sarif")
	before, after := race(5, small, command)[0], race(3, large, command)[0]
	fmt.Printf("| %s | %v | %v | %.1fx |\n", work, before, after, after.Seconds()/before.Seconds())
}

func (b bench) alone(work, folder, args string) {
	fmt.Printf("| %s | %v |\n", work, race(3, folder, b.command(args))[0])
}

func main() {
	var b bench
	flag.StringVar(&b.caplint, "caplint", "bin/caplint", "the binary to time")
	corpus := flag.String("corpus", "", "a folder of real ROS templates")
	keep := flag.String("keep", "", "write the inputs to this folder and leave them, for profiling")
	flag.Parse()
	var err error
	b.caplint, err = filepath.Abs(b.caplint)
	check(err)
	if b.scratch = *keep; b.scratch == "" {
		b.scratch, err = os.MkdirTemp("", "caplint-bench")
		check(err)
		defer os.RemoveAll(b.scratch)
	}
	write(b.folder("policy/quota.rego"), quotaPolicy)
	many := project(b.folder("many"), 10_000, 50)

	fmt.Println("| Work | caplint | conftest | Ratio |\n| --- | --- | --- | --- |")
	b.beside("One template", 101, single(b.folder("one"), 1), "text", "t/one.yaml")
	b.beside("One E-HPC template, with five rules to compile", 101, queue(b.folder("queue")), "text", "t/one.yaml")
	if *corpus != "" {
		check(os.CopyFS(b.folder("real/t"), os.DirFS(*corpus)))
		write(b.folder("real/.caplint.yaml"), config)
		b.beside("Real ROS templates", 7, b.folder("real"), "text", "t")
	}
	b.beside("10,000 documents, to SARIF", 5, many, "sarif", "t")

	fmt.Println("\n| Ten times the | Before | After | Ratio |\n| --- | --- | --- | --- |")
	b.growth("documents, to 100,000", many, project(b.folder("more"), 100_000, 50))
	b.growth("findings, to 10,000", project(b.folder("faulty"), 10_000, 10), project(b.folder("faultier"), 10_000, 1))
	b.growth("resources in one file, to 50,000", single(b.folder("long"), 5000), single(b.folder("longer"), 50_000))

	fmt.Println("\n| Work | caplint |\n| --- | --- |")
	for _, format := range []string{"text", "json", "github", "markdown", "gitlab"} {
		b.alone("10,000 findings as "+format, b.folder("faultier"), "check --format "+format)
	}
	fmt.Printf("| `--fix` on the same | %v |\n", race(1, b.folder("faultier"), b.command("check --fix"))[0])
	b.alone("`inventory` of 10,000 documents", many, "inventory")
	b.alone("One file among 10,000, with the project's total", many, "check t/team0/d0.yaml")
	race(1, many, strings.Fields("git init -q"), strings.Fields("git add ."),
		strings.Fields("git -c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm base"))
	b.alone("`diff` of 10,000 documents", many, "diff --base HEAD")
	b.alone("500 Terraform root modules, 4,300 resources", modules(b.folder("modules"), 500), "check")
	b.alone("20 documents among 40,000 other files", unrelated(b.folder("unrelated"), 40_000), "check")
	fmt.Printf("| An edit in the language server, 95th percentile | %.1f ms |\n", b.editing(many).Seconds()*1000)
	fmt.Printf("| An edit under `--watch`, 95th percentile, less its %v pause | %.1f ms |\n", watch.Quiet, b.watching(many).Seconds()*1000)
	// This comes last, as a child's peak memory is never less than what its parent has had.
	b.alone("A 50 MB plan", plan(b.folder("plan"), 50<<20), "check")
}
