package diff

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"caplint/linter/paths"
	"caplint/linter/words"
)

// repository runs git in a folder. Nothing that it runs touches the work tree or the index.
type repository string

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "git", append([]string{"-C", string(r)}, args...)...)
}

func (r repository) ask(ctx context.Context, args ...string) (string, error) {
	out, err := r.command(ctx, args...).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// base returns the commit at which HEAD left a revision, so that what has landed there since is not taken for this change.
func (r repository) base(ctx context.Context, revision string) (commit, note string, err error) {
	shallow, err := r.ask(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", "", err
	}
	commit, err = r.ask(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		fetch := "git fetch --unshallow"
		if branch := strings.TrimPrefix(revision, "origin/"); !strings.ContainsAny(revision, "~^@") {
			fetch = "git fetch --depth=1 origin " + branch
			if strings.Trim(branch, "0123456789abcdef") != "" {
				fetch += ":refs/" + map[bool]string{true: "heads/", false: "remotes/origin/"}[branch == revision] + branch
			}
		}
		if shallow == "true" {
			return "", "", fmt.Errorf("this clone is shallow, and does not have %s. "+
				"Fetch it with `%s`, or give actions/checkout `fetch-depth: 0`", revision, fetch)
		}
		return "", "", fmt.Errorf("git has no revision %s; if it is on a remote, fetch it first", revision)
	}
	if fork, err := r.ask(ctx, "merge-base", commit, "HEAD"); err == nil {
		return fork, "", nil
	}
	// A pull request is checked out as a merge, which names its base even where the clone is cut off.
	if head, _ := r.ask(ctx, "cat-file", "commit", "HEAD"); shallow == "true" && !strings.Contains(head, "\nparent "+commit+"\n") {
		note = "this clone is too shallow to show where HEAD left " + revision +
			", so the two are compared as they stand; `git fetch --unshallow` brings the rest"
	}
	return commit, note, nil
}

// entry is a file or link in a commit.
type entry struct{ mode, object, name string }

// export writes the files of a commit that a check could read into a folder, and returns the submodules that it could not.
func (r repository) export(ctx context.Context, commit, folder string, wanted func(name string) bool) (missing []string, err error) {
	listing, err := r.ask(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err == nil {
		err = os.MkdirAll(filepath.Join(folder, ".git"), 0o700)
	}
	if err != nil {
		return nil, err
	}
	var entries []entry
	for line := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		switch fields := strings.Fields(head); {
		case len(fields) != 3 || !filepath.IsLocal(name):
		case fields[1] == "blob" && (fields[0] == linkMode || wanted(name)):
			entries = append(entries, entry{fields[0], fields[2], name})
		case fields[1] == "commit":
			missing = append(missing, r.exportSubmodule(ctx, fields[2], name, folder, wanted)...)
		}
	}
	return missing, r.write(ctx, entries, folder)
}

// exportSubmodule returns what it could not export. A submodule that is not checked out has no files on either side.
func (r repository) exportSubmodule(ctx context.Context, commit, name, folder string, wanted func(name string) bool) (missing []string) {
	own := filepath.Join(string(r), name)
	if _, err := os.Stat(own); err != nil {
		return []string{name}
	} else if paths.Repository(own) != own {
		return nil
	}
	// No link has been written yet, so the path cannot lead elsewhere.
	missing, err := repository(own).export(ctx, commit, filepath.Join(folder, name), wanted)
	if err != nil {
		return []string{name}
	}
	return words.Each(missing, func(inner string) string { return path.Join(name, inner) })
}

// write reads the blobs themselves: git archive would honour export-ignore, and a checkout would run filters.
func (r repository) write(ctx context.Context, entries []entry, folder string) error {
	var objects bytes.Buffer
	for _, e := range entries {
		objects.WriteString(e.object + "\n")
	}
	root, err := os.OpenRoot(folder) // so that no link or name in the commit can write outside it
	if err != nil {
		return err
	}
	defer root.Close()
	cat := r.command(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	cat.Stdin = &objects
	pipe, err := cat.StdoutPipe()
	if err == nil {
		err = cat.Start()
	}
	if err != nil {
		return err
	}
	blobs, made := bufio.NewReader(pipe), []string{"."}
	for i := 0; err == nil && i < len(entries); i++ {
		var size int
		if _, err = fmt.Fscanln(blobs, &size); err != nil {
			break
		}
		content, e := make([]byte, size+1), entries[i]
		if _, err = io.ReadFull(blobs, content); err == nil && !slices.Contains(made[max(len(made)-8, 0):], path.Dir(e.name)) {
			err, made = root.MkdirAll(path.Dir(e.name), 0o700), append(made, path.Dir(e.name))
		}
		if err == nil && e.mode == linkMode {
			_ = root.Symlink(string(content[:size]), e.name) // Windows may not allow it, and then the work tree has none either
		} else if err == nil {
			err = root.WriteFile(e.name, content[:size], 0o600)
		}
	}
	_ = pipe.Close() // which ends git, if a write has failed
	return errors.Join(err, cat.Wait())
}

const linkMode = "120000"
