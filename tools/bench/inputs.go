package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const config = `quotas:
  - {name: company, max: 512}
`

// generator writes varied documents, the same ones on every run.
type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(2027, 0))} }

func (g generator) pick(from ...string) string { return from[g.IntN(len(from))] }

func (g generator) ecs() string {
	return g.pick("ecs.gn7e-c16g1.32xlarge", "ecs.gn7i-c8g1.2xlarge", "ecs.gn6v-c8g1.8xlarge")
}

func (g generator) reservation(name string, faulty bool) string {
	return fmt.Sprintf(`  %s:
    Type: ALIYUN::ACS::VirtualCapacityReservation
    Properties:
      PodPostpaidSpec:
        Replicas: {Ref: Nodes}
        CpuCore: %d
        MemGib: %d
        GpuQuantityConfigs:
          GpuModel: %s
          GpuQuantity: %d
          ComputeQos: %s
`, name, 1+g.IntN(64), 8+g.IntN(500), g.pick("L20", "T4", "A10"), 1+g.IntN(8), map[bool]string{false: "default", true: "besteffort"}[faulty])
}

func (g generator) template(resources string) string {
	return fmt.Sprintf("ROSTemplateFormatVersion: '2015-09-01'\nParameters:\n  Nodes:\n    Type: Number\n    Default: %d\n    MinValue: 1\n    MaxValue: 16\nResources:\n%s", 1+g.IntN(8), resources)
}

// document returns the nth document, of six kinds in turn, and its extension.
func (g generator) document(n int, faulty bool) (extension, text string) {
	fault := map[bool]int{true: 1000}[faulty]
	switch n % 6 {
	case 0:
		return "yaml", g.template(g.reservation(fmt.Sprint("Pods", n), faulty))
	case 1:
		return "yaml", g.template(fmt.Sprintf(`  Queue%d:
    Type: ALIYUN::EHPC::Queue
    Properties:
      QueueName: q%[1]d
      MinCount: %d
      MaxCount: {Ref: Nodes}
      ComputeNodes:
        - InstanceType: %s
          SpotStrategy: SpotWithPriceLimit
          SpotPriceLimit: %d.5
          SystemDisk: {Category: cloud_essd, Level: PL1, Size: %d}
`, n, fault, g.ecs(), g.IntN(90), 40+g.IntN(400)))
	case 2:
		return "yaml", g.template(fmt.Sprintf(`  Group%d:
    Type: ALIYUN::ECS::InstanceGroup
    Properties:
      InstanceType: %s
      MaxAmount: {Ref: Nodes}
      ImageId: image-%d
      InstanceName: {"Fn::Sub": "${ALIYUN::StackName}-gpu"}
      InternetMaxBandwidthOut: %d
`, n, g.ecs(), g.IntN(1e6), -fault))
	case 3:
		start, hours := time.Date(2027, 3, 1+g.IntN(300), 11, 30, 0, 0, time.UTC), 24*(1+g.IntN(30))
		return "json", fmt.Sprintf(`{
  "InstanceType": %q,
  "InstanceCount": %d,
  "AvailabilityZone": "us-east-1%s",
  "DurationHours": %d,
  "StartTime": %q,
  "EndTime": %q
}
`, g.pick("ml.p5.48xlarge", "ml.p4d.24xlarge", "ml.p5e.48xlarge"), 1+g.IntN(16)+fault, g.pick("a", "b"), hours, start.Format(time.RFC3339), start.Add(time.Duration(hours)*time.Hour).Format(time.RFC3339))
	case 4:
		return "json", fmt.Sprintf(`{"name": "compact-%d", "region": "us-central1", "groupPlacementPolicy": {"collocation": "COLLOCATED", "vmCount": %d, "maxDistance": %d}}`+"\n", n, 2+g.IntN(20), 1+g.IntN(3)+fault)
	}
	return "yaml", fmt.Sprintf(`ClusterName: cluster-%d
InstanceGroups:
  - InstanceGroupName: workers
    ExecutionRole: arn:aws:iam::111122223333:role/pod-%[1]d
    InstanceType: %s
    InstanceCount: %d
    ThreadsPerCore: %d
`, n, g.pick("ml.p5.48xlarge", "ml.p5.4xlarge"), 1+g.IntN(16), 1+fault)
}

func write(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(text), 0o644))
}

// project writes so many documents under a quota, with a fault in every so many.
func project(folder string, documents, every int) string {
	g := newGenerator()
	for n := range documents {
		extension, text := g.document(n, g.IntN(every) == 0)
		write(filepath.Join(folder, "t", fmt.Sprint("team", n/100), fmt.Sprint("d", n, ".", extension)), text)
	}
	write(filepath.Join(folder, ".caplint.yaml"), config)
	return folder
}

// single writes one template with so many resources.
func single(folder string, resources int) string {
	g := newGenerator()
	var body strings.Builder
	for n := range resources {
		body.WriteString(g.reservation(fmt.Sprint("Pods", n), false))
	}
	write(filepath.Join(folder, "t", "one.yaml"), g.template(body.String()))
	write(filepath.Join(folder, ".caplint.yaml"), config)
	return folder
}

// modules writes root modules that each call one local module a few times.
func modules(folder string, roots int) string {
	write(filepath.Join(folder, "modules/pool/main.tf"), `variable "nodes" {}
resource "google_compute_resource_policy" "compact" {
  group_placement_policy {
    collocation = "COLLOCATED"
    vm_count    = var.nodes
  }
}
resource "google_compute_instance" "vm" {
  count             = var.nodes
  name              = "vm-${count.index}"
  machine_type      = "a3-highgpu-8g"
  resource_policies = [google_compute_resource_policy.compact.id]
}
`)
	for n := range roots {
		write(filepath.Join(folder, fmt.Sprint("env", n), "main.tf"),
			fmt.Sprintf("module \"pool\" {\n  source   = \"../modules/pool\"\n  for_each = { a = 2, b = %d }\n  nodes    = each.value\n}\n", 1+n%8))
	}
	return folder
}

// plan writes a one-line plan of about a size, in which one resource in ten is a GPU machine.
func plan(folder string, size int) string {
	var planned, changes []string
	for n := 0; 1150*n < size; n++ {
		kind := map[bool]string{true: "google_compute_instance", false: "google_storage_bucket"}[n%10 == 0]
		values := fmt.Sprintf(`{"name":"n%d","machine_type":"a3-highgpu-8g","zone":"us-central1-a","labels":{%s"z":"z"}}`, n, labels(21))
		planned = append(planned,
			fmt.Sprintf(`{"address":"%s.r%d","mode":"managed","type":%[1]q,"values":%[3]s,"sensitive_values":{}}`, kind, n, values))
		changes = append(changes,
			fmt.Sprintf(`{"address":"%s.r%d","change":{"actions":["create"],"after":%s,"after_unknown":{"id":true}}}`, kind, n, values))
	}
	write(filepath.Join(folder, "plan.json"),
		`{"planned_values":{"root_module":{"resources":[`+strings.Join(planned, ",")+`]}},"resource_changes":[`+strings.Join(changes, ",")+`]}`)
	return folder
}

func labels(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(`"label%d":"value%[1]d",`, i)
	}
	return text
}

// unrelated writes a repository of manifests, packages and source, with a few capacity documents.
func unrelated(folder string, files int) string {
	for n := range files {
		name := filepath.Join(folder, fmt.Sprint("service", n/50), fmt.Sprint("f", n))
		write(name+[]string{".yaml", ".json", ".go", ".md"}[n%4], []string{
			strings.Repeat("---\napiVersion: apps/v1\nkind: Deployment\nspec:\n  replicas: 2\n", 30),
			`{"dependencies":{` + labels(100) + `"z":"1"}}`, "package x\n", "# x\n",
		}[n%4])
	}
	return project(folder, 20, 1000)
}

// queue writes one template of the type that has the most rules.
func queue(folder string) string {
	_, text := newGenerator().document(1, false)
	write(filepath.Join(single(folder, 1), "t", "one.yaml"), text)
	return folder
}
