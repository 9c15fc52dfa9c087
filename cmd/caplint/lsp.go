package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"caplint/linter/lsp"
)

func newLSP() *cobra.Command {
	var r reading
	cmd := &cobra.Command{
		Use: "lsp", Short: "Serve an editor over standard input and output", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stream := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			return lsp.Serve(cmd.Context(), stream, r.Options, version)
		},
	}
	r.declareConfig(cmd)
	r.declarePolicies(cmd)
	cmd.Flags().Bool("stdio", true, "accepted because some editors pass it")
	return cmd
}
