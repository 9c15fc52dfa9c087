// Package action_test runs the steps of action.yml as a runner would. Other
// people's actions are stood in for: the cache by a folder, the upload by a note of its inputs.
package action_test

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

type definition struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct {
		Steps []struct {
			ID, If, Uses, Run, Shell string
			Env, With                map[string]string
		}
	}
}

// job is one run of the action.
type job struct {
	t        *testing.T
	context  map[string]string // what expressions read, by dotted name
	code     int
	log      string
	summary  string
	outputs  map[string]string
	uploaded string
	built    bool
}

var expression = regexp.MustCompile(`\$\{\{(.*?)\}\}`)

// evaluate knows as much of GitHub's expressions as action.yml uses.
func (j *job) evaluate(text string) string {
	if left, right, ok := strings.Cut(text, "||"); ok {
		return cmp.Or(j.evaluate(left), j.evaluate(right))
	}
	truth := map[bool]string{true: "true"}
	if left, right, ok := strings.Cut(text, "&&"); ok {
		return truth[j.evaluate(left) != "" && j.evaluate(right) != ""]
	}
	for operator, equal := range map[string]bool{"==": true, "!=": false} {
		if left, right, ok := strings.Cut(text, operator); ok {
			return truth[j.evaluate(left) == j.evaluate(right) == equal]
		}
	}
	if literal, ok := strings.CutPrefix(strings.TrimSpace(text), "'"); ok {
		return strings.TrimSuffix(literal, "'")
	}
	return j.context[strings.TrimSpace(text)]
}

func (j *job) fill(text string) string {
	return expression.ReplaceAllStringFunc(text, func(e string) string { return j.evaluate(e[3 : len(e)-2]) })
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// runner holds what lasts from job to job.
type runner struct {
	action definition
	cache  string
}

func (r runner) run(t *testing.T, workspace, base string, inputs map[string]string) *job {
	j, temp := &job{t: t, context: map[string]string{"github.event.pull_request.base.sha": base}, outputs: map[string]string{}}, t.TempDir()
	for name, input := range r.action.Inputs {
		j.context["inputs."+name] = cmp.Or(inputs[name], input.Default)
	}
	for _, step := range r.action.Runs.Steps {
		cached, folder := filepath.Join(r.cache, j.fill(step.With["key"])), j.fill(step.With["path"])
		switch action, _, _ := strings.Cut(step.Uses, "@"); {
		case j.code != 0 || step.If != "" && j.evaluate(step.If) == "":
		case action == "actions/cache/restore":
			if _, err := os.Stat(cached); err == nil && os.CopyFS(folder, os.DirFS(cached)) == nil {
				j.context["steps."+step.ID+".outputs.cache-hit"] = "true"
			}
		case action == "actions/cache/save":
			j.built = os.CopyFS(cached, os.DirFS(folder)) == nil
		case action == "actions/setup-go":
			if version := j.fill(step.With["go-version"]); !regexp.MustCompile(`^1\.\d+\.x$`).MatchString(version) {
				t.Errorf("go-version is %q", version)
			}
		case action == "github/codeql-action/upload-sarif":
			j.uploaded = string(must(os.ReadFile(j.fill(step.With["sarif_file"]))))
		case step.Shell != "bash" || expression.MatchString(step.Run):
			t.Fatalf("a step must be bash, with no expression in it: %+v", step)
		default:
			output, summary := must(os.CreateTemp(temp, "output")).Name(), must(os.CreateTemp(temp, "summary")).Name()
			cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
			cmd.Dir = workspace
			cmd.Env = append(os.Environ(), "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH="+must(filepath.Abs("..")), "GITHUB_WORKSPACE="+workspace,
				"GITHUB_OUTPUT="+output, "GITHUB_STEP_SUMMARY="+summary, "RUNNER_TEMP="+temp, "RUNNER_OS=Linux", "RUNNER_ARCH=X64")
			for name, value := range step.Env {
				cmd.Env = append(cmd.Env, name+"="+j.fill(value))
			}
			log, err := cmd.CombinedOutput()
			if failed, ok := errors.AsType[*exec.ExitError](err); ok {
				j.code = failed.ExitCode()
			}
			j.log, j.summary = j.log+string(log), j.summary+string(must(os.ReadFile(summary)))
			for line := range strings.Lines(string(must(os.ReadFile(output)))) {
				name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
				j.context["steps."+step.ID+".outputs."+name] = value
			}
		}
	}
	for name, output := range r.action.Outputs {
		j.outputs[name] = j.fill(output.Value)
	}
	return j
}

// expect checks the exit code, and that each of some texts is in the one before it.
func (j *job) expect(code int, pairs ...string) {
	j.t.Helper()
	if j.code != code {
		j.t.Errorf("exit code %d, want %d:\n%s", j.code, code, j.log)
	}
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(pairs[i], pairs[i+1]) {
			j.t.Errorf("%q is not in:\n%s", pairs[i+1], pairs[i])
		}
	}
}

// pullRequest returns a shallow checkout of a change to one file, as actions/checkout makes it, and its base.
func pullRequest(t *testing.T, file, text string) (workspace, base string) {
	cmd := exec.Command("bash", "-euc", `
		git init -q origin && cd origin && git config user.name test && git config user.email test@example.com
		mkdir -p "gpu plans" && echo 'quotas: [{name: prod-h100, max: 128, model: H100}]' > .caplint.yaml
		echo '{InstanceType: ml.p5.48xlarge, InstanceCount: 12}' > "gpu plans/a b.yaml"
		git add . && git commit -qm base && git rev-parse HEAD
		printf '%s\n' "$2" > "$1" && git add . && git commit -qm change
		git clone -q --depth=1 "file://$PWD" ../workspace`, "bash", file, text)
	cmd.Dir = t.TempDir()
	return filepath.Join(cmd.Dir, "workspace"), strings.TrimSpace(string(must(cmd.Output())))
}

func TestAction(t *testing.T) {
	r := runner{cache: t.TempDir()}
	if err := yaml.Unmarshal(must(os.ReadFile("../action.yml")), &r.action); err != nil {
		t.Fatal(err)
	}
	const plan = "gpu plans/a b.yaml"

	t.Run("a clean change with no inputs", func(t *testing.T) {
		workspace, base := pullRequest(t, plan, "{InstanceType: ml.p5.48xlarge, InstanceCount: 14}")
		j := r.run(t, workspace, base, nil)
		j.expect(0, j.summary, "### Capacity change\n\n**+16 H100 on aws; prod-h100 96 → 112 of 128**", j.summary, "no findings")
		if !j.built || j.uploaded != "" || j.outputs["gpus"] != "112" || j.outputs["errors"] != "0" || strings.Contains(j.summary, "shallow") {
			t.Errorf("%+v", j)
		}
	})
	t.Run("an overrun is uploaded, and then fails", func(t *testing.T) {
		workspace, base := pullRequest(t, plan, "{InstanceType: ml.p5.48xlarge, InstanceCount: 20}")
		j := r.run(t, workspace, base, map[string]string{"upload-sarif": "true"})
		j.expect(1, j.summary, "+64 H100 on aws; prod-h100 96 → 160 of 128", j.log,
			"\n::stop-commands::", j.uploaded, `"uri": "gpu%20plans/a%20b.yaml"`,
			j.log, "::error file=gpu plans/a b.yaml,line=1,endLine=1,col=47,endColumn=49,title=gpu-quota::")
		if j.built || j.outputs["errors"] != "1" || j.outputs["gpus"] != "160" {
			t.Errorf("%+v", j)
		}
		r.run(t, workspace, base, map[string]string{"fail-on": "never"}).expect(0)
	})
	t.Run("paths with spaces, from another folder", func(t *testing.T) {
		workspace, base := pullRequest(t, "gpu plans/c d.yaml", "{InstanceType: ml.p5.48xlarge, InstanceCount: -1}")
		j := r.run(t, workspace, base, map[string]string{
			"working-directory": "gpu plans", "paths": "a b.yaml\nc d.yaml\n", "config": "../.caplint.yaml",
		})
		j.expect(1, j.log, "::error file=gpu plans/c d.yaml,", j.summary, "in 2 files")
	})
	t.Run("shell syntax stays text", func(t *testing.T) {
		workspace, base := pullRequest(t, plan, `{InstanceType: "ml.\n::warning::x ##[error]y <b>", InstanceCount: 1}`)
		const syntax = "$(touch ran) `touch ran` \"; touch ran; ' *\n::warning::x"
		for _, input := range []string{"paths", "config", "fail-on", "working-directory", "base"} {
			j := r.run(t, workspace, base, map[string]string{input: syntax})
			j.expect(map[bool]int{true: 1, false: 2}[input == "base"])
			if _, err := os.Stat(filepath.Join(workspace, "ran")); err == nil ||
				regexp.MustCompile(`(?m)^\s*::warning::|##\[`).MatchString(j.log) || strings.Contains(j.summary, "<b>") {
				t.Errorf("%s was not kept as text:\n%s\n%s", input, j.log, j.summary)
			}
		}
	})
}
