package main

import (
	"errors"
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
			err := lsp.Serve(cmd.Context(), stream, r.Options, version)
			if errors.Is(err, lsp.ErrAbrupt) {
				return errFailed
			}
			return err
		},
	}
	r.declareConfig(cmd)
	r.declarePolicies(cmd)
	cmd.Flags().Bool("stdio", true, "accepted because some editors pass it")
	return cmd
}
