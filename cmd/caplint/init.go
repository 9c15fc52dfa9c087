package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"caplint/linter"
	"caplint/linter/config"
	"caplint/linter/paths"
	"caplint/linter/scaffold"
	"caplint/linter/words"
)

func newInit() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a commented " + config.Name + " whose quotas are what the folder takes today",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder := append(args, ".")[0]
			for _, name := range config.Names {
				if err := absent(filepath.Join(folder, name)); err != nil {
					return err
				}
			}
			result, err := checkOnce(cmd.Context(), linter.Open(linter.Options{Paths: []string{folder}, CountOnly: true, NoBaseline: true}))
			if err != nil && !errors.Is(err, linter.ErrNothing) {
				return err
			}
			path := filepath.Join(folder, config.Name)
			if err := save(path, scaffold.Config(result.Inventory)); err != nil {
				return err
			}
			if outer := config.Find(filepath.Dir(paths.Real(folder))); outer != "" {
				mention("This folder was under %s, and is now a project of its own.", shown(outer))
			}
			gpus := result.Inventory[0]
			return say("Wrote %s. Found %s, taking %s.\nNext: caplint check\n", shown(path),
				words.Count(result.Files, "file"), gpus.Unit.Count(gpus.Bounds))
		},
	}
}

func absent(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and is left as it is", path)
	}
	return nil
}
