// Caplint checks GPU capacity documents: will the cloud accept them, do they
// follow the organisation's rules, and how many GPUs do they take?
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"caplint/linter/finding"
	"caplint/linter/report"
)

// version is set by make. Other builds have the one that the go command stamps.
var version string

func init() {
	if version != "" {
		return
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
}

// The exit codes.
const (
	passed      = 0
	failed      = 1
	notDone     = 2
	interrupted = 130
)

// errFailed ends a command that has done its work and has already said what is wrong.
var errFailed = errors.New("failed")

func main() { os.Exit(run()) }

func run() int {
	// Untouched, this takes no memory; but the collector counts it, and so leaves a small run alone.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)

	// The first Ctrl-C lets a file that is being written be finished. A second ends the program at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	switch err := newRoot().ExecuteContext(ctx); {
	case err == nil:
		return passed
	case errors.Is(err, errFailed):
		return failed
	case ctx.Err() != nil:
		return interrupted
	default:
		complain(err)
		return notDone
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "caplint",
		Short: "Check GPU capacity documents against the clouds' schemas and your own rules",
		Long: `caplint checks GPU capacity documents, offline: will the cloud accept them, do they follow
your rules, and how many GPUs do they take?

It reads Alibaba ROS templates, SageMaker plans, clusters and jobs, and Google Cloud placement
policies and machines, written as API documents, CloudFormation, Terraform, Pulumi or manifests.`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("caplint {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newCheck(), newInventory(), newDiff(), newInit(), newRules(), newExplain(), newPolicy(), newLSP(), &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return say("caplint %s\n", version) },
	})
	return root
}

// complain says why a command could not be done. A fault in a config or a policy is shown as any finding is.
func complain(err error) {
	var out bytes.Buffer
	if faults, ok := errors.AsType[finding.Faults](err); ok {
		report.Findings(&out, faults, styleFor(os.Stderr))
		err = errors.New("nothing was checked, because of the above")
	}
	message := strings.ReplaceAll(strings.TrimSpace(err.Error()), workingFolder()+string(os.PathSeparator), "")
	out.WriteString("caplint: ")
	for line := range strings.SplitSeq(message, "\n") {
		out.WriteString(report.Leading(line) + "\n")
	}
	_, _ = os.Stderr.Write(out.Bytes()) // there is nowhere left to complain to
}
