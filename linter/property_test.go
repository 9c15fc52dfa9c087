package linter_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"caplint/internal/seeded"
	"caplint/linter"
	"caplint/linter/capacity"
	"caplint/linter/finding"
	"caplint/linter/fix"
	"caplint/linter/words"
)

type object = map[string]any

var (
	gpusOf = map[string]int{"ecs.g7.large": 0, "ecs.gn7i-c8g1.2xlarge": 1, "ecs.gn6v-c8g1.8xlarge": 4, "ecs.gn7e-c16g1.32xlarge": 8}
	envs   = []string{"dev", "test", "prod"}
)

// setting is one value for each parameter of a model template.
type setting struct {
	n, m      int
	kind, env string
}

// model is a random template, and plain arithmetic that says what it takes.
type model struct {
	template object
	defaults setting
	all      []setting
	takes    func(setting) int
}

func drawModel(t *rapid.T) model {
	kinds := slices.Sorted(maps.Keys(gpusOf))
	pick := func(from []string) string { return rapid.SampledFrom(from).Draw(t, "choice") }
	small := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	m := model{defaults: setting{small(0, 2), small(1, 2), pick(kinds), pick(envs)}}
	mostN, mostM, tested := small(2, 4), small(2, 3), pick(envs)
	byEnv := map[string]int{"dev": small(0, 5), "test": small(0, 5), "prod": small(0, 5)}
	for n := range mostN + 1 {
		for k := 1; k <= mostM; k++ {
			for _, kind := range kinds {
				for _, env := range envs {
					m.all = append(m.all, setting{n, k, kind, env})
				}
			}
		}
	}
	ref := func(name string) object { return object{"Ref": name} }
	type term struct {
		written any
		value   func(setting) int
	}
	var count func(depth int) term
	count = func(depth int) term {
		switch literal := small(0, 6); small(0, 3+3*min(max(depth, 0), 1)) {
		case 0:
			return term{literal, func(setting) int { return literal }}
		case 1:
			return term{ref("M"), func(s setting) int { return s.m }}
		case 2:
			if depth < 0 { // N × (6 - N) peaks between the ends of N's range, which is all that the search tries
				return count(depth)
			}
			return term{ref("N"), func(s setting) int { return s.n }}
		case 3:
			return term{object{"Fn::FindInMap": []any{"Sizes", ref("Env"), "n"}}, func(s setting) int { return byEnv[s.env] }}
		case 4:
			a, b := count(depth-1), count(depth-1)
			return term{object{"Fn::Add": []any{a.written, b.written}}, func(s setting) int { return a.value(s) + b.value(s) }}
		case 5:
			return term{object{"Fn::Calculate": []any{"6 - {0}", 0, []any{ref("N")}}}, func(s setting) int { return 6 - s.n }}
		}
		a, b := count(depth-1), count(depth-1)
		return term{
			object{"Fn::If": []any{"Is", a.written, b.written}}, func(s setting) int {
				return map[bool]int{true: a.value(s), false: b.value(s)}[s.env == tested]
			},
		}
	}
	resources, parts := object{}, []func(setting) int{}
	for i := range small(1, 3) {
		amount, copies, fixed, condition := count(2), count(-1), pick(append(kinds, "", "")), pick([]string{"", "Is", "IsNot"})
		resource := object{
			"Type": "ALIYUN::ECS::InstanceGroup", "Count": copies.written,
			"Properties": object{"MaxAmount": amount.written, "InstanceType": ref("Kind")},
		}
		if fixed != "" {
			resource["Properties"].(object)["InstanceType"] = fixed
		}
		if condition != "" {
			resource["Condition"] = condition
		}
		resources[fmt.Sprint("R", i)], parts = resource, append(parts, func(s setting) int {
			if condition != "" && s.env == tested != (condition == "Is") {
				return 0
			} else if fixed != "" {
				s.kind = fixed
			}
			return amount.value(s) * copies.value(s) * gpusOf[s.kind]
		})
	}
	m.takes = func(s setting) (total int) {
		for _, part := range parts {
			total += part(s)
		}
		return total
	}
	m.template = object{
		"ROSTemplateFormatVersion": "2015-09-01", "Resources": resources,
		"Mappings": object{
			"Sizes": object{"dev": object{"n": byEnv["dev"]}, "test": object{"n": byEnv["test"]}, "prod": object{"n": byEnv["prod"]}},
		},
		"Conditions": object{"Is": object{"Fn::Equals": []any{ref("Env"), tested}}, "IsNot": object{"Fn::Not": "Is"}},
		"Parameters": object{
			"N":    object{"Type": "Number", "Default": m.defaults.n, "MinValue": 0, "MaxValue": mostN},
			"M":    object{"Type": "Number", "Default": m.defaults.m, "MinValue": 1, "MaxValue": mostM},
			"Kind": object{"Type": "String", "Default": m.defaults.kind, "AllowedValues": kinds},
			"Env":  object{"Type": "String", "Default": m.defaults.env, "AllowedValues": envs},
		},
	}
	return m
}

func encoded(v any, marshal func(any) ([]byte, error)) string {
	text, err := marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}

var witness = regexp.MustCompile(`(\w+)=([\w.-]+)`)

func TestTotalsAndWorstCasesAgreeWithBruteForce(outer *testing.T) {
	reachable := 0
	seeded.Check(outer, 300, func(t *rapid.T) {
		files, models := map[string]string{}, map[string]model{}
		total, worst := 0, 0
		for i := range rapid.IntRange(1, 2).Draw(t, "templates") {
			m, name := drawModel(t), fmt.Sprint(i, ".json")
			files[name], models[name] = encoded(m.template, json.Marshal), m
			total += m.takes(m.defaults)
			worst += m.takes(slices.MaxFunc(m.all, func(a, b setting) int { return m.takes(a) - m.takes(b) }))
		}
		files[".caplint.yaml"] = fmt.Sprintf("quotas: [{max: %d}]", total)
		result := check(outer, project(outer, files))
		if got := totals(result); got != fmt.Sprint("gpu ", total) {
			t.Fatalf("%v takes %s, want %d", files, got, total)
		}
		if worst == total != (len(result.Findings) == 0) || worst > total && result.Findings[0].Amount != float64(worst) {
			t.Fatalf("%v can reach %d from %d, and gives %v", files, worst, total, words.Each(result.Findings, describe))
		}
		// The values that the finding names must really take that much.
		for _, f := range result.Findings {
			reachable++
			reached := total
			for _, named := range append(f.Related, finding.Location{Span: f.Span, Message: f.Message}) {
				m := models[filepath.Base(named.Span.Path())]
				s := m.defaults
				for _, match := range witness.FindAllStringSubmatch(named.Message, -1) {
					n, _ := strconv.Atoi(match[2])
					map[string]func(){
						"N": func() { s.n = n }, "M": func() { s.m = n }, "Kind": func() { s.kind = match[2] }, "Env": func() { s.env = match[2] },
					}[match[1]]()
				}
				reached += m.takes(s) - m.takes(m.defaults)
			}
			if reached != worst {
				t.Fatalf("%v: %s, but those values take %d", files, describe(f), reached)
			}
		}
	})
	if reachable < 100 {
		outer.Errorf("only %d projects had a worst case", reachable)
	}
}

func TestPeaksAgreeWithBruteForce(outer *testing.T) {
	seeded.Check(outer, 150, func(t *rapid.T) {
		const days = 8
		files, peak := map[string]string{}, 0
		var daily [days]int
		for i := range rapid.IntRange(1, 3).Draw(t, "searches") {
			var offerings []object
			var largest [days]int
			for range rapid.IntRange(1, 3).Draw(t, "offerings") {
				var blocks []object
				var own [days]int
				for range rapid.IntRange(1, 3).Draw(t, "blocks") {
					start, n := rapid.IntRange(0, days-2).Draw(t, "start"), rapid.IntRange(0, 9).Draw(t, "instances")
					end := rapid.IntRange(start+1, days-1).Draw(t, "end")
					blocks = append(blocks, object{
						"InstanceType": "ml.p5.48xlarge", "InstanceCount": n, "StartTime": 86400 * (20000 + start), "EndTime": 86400 * (20000 + end),
					})
					for day := start; day < end; day++ {
						own[day] += 8 * n
						largest[day] = max(largest[day], own[day])
					}
				}
				offerings = append(offerings, object{
					"TrainingPlanOfferingId": "o", "TargetResources": []string{"training-job"}, "ReservedCapacityOfferings": blocks,
				})
			}
			files[fmt.Sprint(i, ".json")] = encoded(object{"TrainingPlanOfferings": offerings}, json.Marshal)
			for day := range daily {
				daily[day] += largest[day]
				peak = max(peak, daily[day])
			}
		}
		result, counted := check(outer, project(outer, files)), capacity.Amount(0)
		for _, claim := range result.Inventory.Claims() {
			counted += claim.Taken
		}
		if got := totals(result); got != fmt.Sprint("gpu ", peak) || counted != capacity.Amount(peak)*capacity.One {
			t.Fatalf("%v takes %s, of which its claims make up %s; want %d", files, got, counted, peak)
		}
	})
}

// drawFaulty makes a template whose keys and values are right, misspelt or plain wrong.
func drawFaulty(t *rapid.T) object {
	pick := func(from ...any) any { return rapid.SampledFrom(from).Draw(t, "choice") }
	node := object{}
	for range rapid.IntRange(1, 6).Draw(t, "fields") {
		key := pick("SpotStrategy", "spotStrategy", "SpotStratgy", "PeriodUnit", "periodunit",
			"Period", "EnableHt", "EnableHT", "InstanceType", "instanceType", "InstanceTyp", "名字😀")
		node[key.(string)] = pick("NoSpot", "nospot", "SpotAsPriceG", "Week", "week",
			"ecs.gn7i-c8g1.2xlarge", 5, 0.5, true, nil, []any{1}, object{"Ref": "Nothing"})
	}
	properties := object{
		pick("MaxCount", "maxCount", "MaxCont").(string): pick(2, "3", -1), pick("ComputeNodes", "computeNodes").(string): []any{node},
	}
	return object{"ROSTemplateFormatVersion": "2015-09-01", "Resources": object{"R": object{"Type": "ALIYUN::EHPC::Queue", "Properties": properties}}}
}

func messages(result *linter.Result) []string {
	return slices.Sorted(slices.Values(append(words.Each(result.Findings, func(f finding.Finding) string { return f.Rule + f.Sentence() }),
		totals(result))))
}

func TestJSONAndYAMLAgree(outer *testing.T) {
	seeded.Check(outer, 150, func(t *rapid.T) {
		template := drawFaulty(t)
		asJSON := encoded(template, json.Marshal)
		var sorted yaml.Node // so that both have their keys in one order
		if err := yaml.Unmarshal([]byte(asJSON), &sorted); err != nil {
			t.Fatal(err)
		}
		var block func(*yaml.Node)
		block = func(n *yaml.Node) {
			n.Style &^= yaml.FlowStyle
			for _, child := range n.Content {
				block(child)
			}
		}
		block(&sorted)
		folder := project(outer, map[string]string{"a.json": asJSON, "a.yaml": encoded(&sorted, yaml.Marshal)})
		if diff := cmp.Diff(messages(check(outer, filepath.Join(folder, "a.json"))),
			messages(check(outer, filepath.Join(folder, "a.yaml")))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestFixingTwiceIsFixingOnceAndBuysTheSame(outer *testing.T) {
	fixes := 0
	seeded.Check(outer, 150, func(t *rapid.T) {
		folder := project(outer, map[string]string{"a.yaml": encoded(drawFaulty(t), yaml.Marshal)})
		before := check(outer, folder)
		for _, edits := range fix.Plan(before.Findings) {
			if fixes += len(edits); edits.Apply() != nil {
				t.Fatal("cannot fix")
			}
		}
		after := check(outer, folder)
		if left := fix.Plan(after.Findings); left != nil || totals(after) != totals(before) || len(after.Findings) > len(before.Findings)+2 {
			t.Fatalf("before: %s\nafter: %s", strings.Join(messages(before), "\n"), strings.Join(messages(after), "\n"))
		}
	})
	if fixes < 100 {
		outer.Errorf("only %d fixes were tried", fixes)
	}
}

func TestOrderAndCoresChangeNothing(outer *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	seeded.Check(outer, 25, func(t *rapid.T) {
		files := map[string]string{".caplint.yaml": "quotas: [{max: 10}, {max: 4, per: file}]"}
		for i := range 6 {
			files[fmt.Sprint(i, ".json")] = encoded([]object{drawFaulty(t), drawModel(t).template}[i%2], json.Marshal)
		}
		folder := project(outer, files)
		paths, _ := filepath.Glob(filepath.Join(folder, "*.json"))
		runtime.GOMAXPROCS(1)
		want := words.Each(check(outer, folder).Findings, describe)
		runtime.GOMAXPROCS(8)
		if diff := cmp.Diff(want, words.Each(check(outer, rapid.Permutation(paths).Draw(t, "order")...).Findings, describe)); diff != "" {
			t.Fatal(diff)
		}
	})
}
