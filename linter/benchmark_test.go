package linter_test

import (
	"fmt"
	"strings"
	"testing"
)

// repeat fills a pattern for each number from 1 to n: %[1]d is the number, and %[2]d the one before.
func repeat(n int, pattern string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, pattern+"%[3]s", i, i-1, "")
	}
	return text.String()
}

const (
	head  = "ROSTemplateFormatVersion: '2015-09-01'\n"
	group = "{Type: ALIYUN::ECS::InstanceGroup, Properties: {InstanceType: ecs.gn7i-c8g1.2xlarge, MaxAmount: "
)

func conditions(defaults, condition, resources string) string {
	return head + "Parameters:\n" + repeat(100, "  P%[1]d: {Type: Boolean"+defaults+"}\n") +
		"Conditions:\n  C0: !Equals [1, 1]\n" + repeat(100, "  C%[1]d: "+condition+"\n") + "Resources:\n" + resources
}

// explosive holds inputs whose naive evaluation takes exponential time, with what each must come to.
var explosive = map[string]struct{ file, text, want string }{
	"100 conditions in one resource": {"a.yaml", conditions(", Default: false", "!Equals [!Ref P%[1]d, true]",
		"  R: "+group+"!Add ["+repeat(100, "!If [C%[1]d, 2, 1], ")+"]}}\n"), "gpu 100"},
	"100 undecided conditions": {"a.yaml", conditions("", "!Equals [!Ref P%[1]d, true]",
		repeat(100, "  R%[1]d: "+group+"!If [C%[1]d, 2, 1]}}\n")), "gpu 200"},
	"100 conditions in a chain": {"a.yaml", conditions(", Default: true", "!And [C%[2]d, !Equals [!Ref P%[1]d, true]]",
		repeat(100, "  R%[1]d: "+group+"!If [C%[1]d, 1, 2]}}\n")), "gpu 100"},
	"30 doubling conditions": {"a.yaml", head + "Conditions:\n  C0: !Equals [1, 1]\n" + repeat(30, "  C%[1]d: !And [C%[2]d, C%[2]d]\n") +
		"Resources:\n  R: " + group + "!If [C30, 1, 2]}}\n", "gpu 1"},
	"30 doubling lists": {"a.yaml", head + "Locals:\n  L0: {Value: [x]}\n" + repeat(30, "  L%[1]d: {Value: [!Ref L%[2]d, !Ref L%[2]d]}\n") +
		"Resources:\n  R: " + group + "1, Tags: !Ref L30}}\n", "limit-exceeded"},
	"30 doubling strings": {"a.yaml", head + "Locals:\n  L0: {Value: x}\n" + repeat(30, "  L%[1]d: {Value: !Sub '${L%[2]d}${L%[2]d}'}\n") +
		"Resources:\n  R: " + group + "1, UserData: !Ref L30}}\n", "limit-exceeded"},
	"30 doubling locals in Terraform": {"main.tf", "locals {\n  l0 = [1]\n" + repeat(30, "  l%[1]d = [local.l%[2]d, local.l%[2]d]\n") +
		"}\nresource \"google_compute_instance\" \"vm\" {\n  tags = local.l30\n}\n", "limit-exceeded"},
	"nested loops in Terraform": {"main.tf", "resource \"google_compute_instance\" \"vm\" {\n  count = length(" +
		repeat(4, "[for i%[1]d in range(1000) : ") + "1]]]])\n}\n", "limit-exceeded"},
	"30 doubling variables in Pulumi": {"Pulumi.yaml", "variables:\n  v0: [x]\n" + repeat(30, "  v%[1]d: ['${v%[2]d}', '${v%[2]d}']\n") +
		"resources:\n  r: {type: 'gcp:compute:Instance', properties: {tags: '${v30}'}}\n", "limit-exceeded"},
}

func explosiveProject(tb testing.TB, name string) string {
	return project(tb, map[string]string{explosive[name].file: explosive[name].text, ".caplint.yaml": "quotas: [{max: 150}]"})
}

func TestExplosiveInputs(t *testing.T) {
	for name, c := range explosive {
		result := check(t, explosiveProject(t, name))
		if got := messages(result); !strings.Contains(strings.Join(got, "\n"), c.want) {
			t.Errorf("%s gives %.500q, want %s", name, got, c.want)
		}
	}
}

func BenchmarkExplosiveInputs(b *testing.B) {
	for name := range explosive {
		folder := explosiveProject(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				check(b, folder)
			}
		})
	}
}
