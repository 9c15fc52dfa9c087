package linter_test

import (
	"fmt"
	"strings"
	"testing"

	"caplint/linter"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// field is what a vendor's page says of one field, as JSON values.
type field struct {
	name      string
	good      string // several are separated by spaces; these include each value on a bound
	wrongType string
	past      string // each value just past a bound, or outside an enum or a pattern
}

func text(name, good string) field { return field{name, `"` + good + `"`, `["x"]`, ""} }
func flag(name string) field       { return field{name, "true false", `"often"`, ""} }

func between(name string, least, most int) field {
	return field{name, fmt.Sprint(least, most), `1.5 "many"`, fmt.Sprint(least-1, most+1)}
}

func atLeast(name string, least int) field {
	return field{name, fmt.Sprint(least), `1.5 "many"`, fmt.Sprint(least - 1)}
}

func enum(name, members string) field {
	return field{name, `"` + strings.ReplaceAll(members, " ", `" "`) + `"`, `{}`, `"Other"`}
}

func items(name, item string, most int) field {
	list := func(n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	return field{name, "[] " + list(most), `"x"`, list(most + 1)}
}

func moment(name string) field {
	return field{
		name, `1737484800 1.7374848005e9 1737484800000 "1737484800" "2025-01-21T11:08:27.704000-08:00" "2025-07-22\u002011:30:00+00:00" "2025-07-22T11:30:00Z"`, "true", `"soon" "01/02/2027"`,
	}
}

func template(resourceType, properties string) string {
	return `{"ROSTemplateFormatVersion": "2015-09-01", "Resources": {"R": {"Type": "ALIYUN::` +
		resourceType + `", "Properties": ` + properties + `}}}`
}

func quoted(prefix string, length int) string {
	return `"` + prefix + strings.Repeat("a", length-len(prefix)) + `"`
}

var (
	spot   = []field{enum("SpotStrategy", "NoSpot SpotWithPriceLimit SpotAsPriceGo"), {"SpotPriceLimit", "0 0.125", `"cheap"`, "-0.001"}}
	levels = "PL0 PL1 PL2 PL3"
	// pages maps a document, in which @ stands for one field, to the fields that may stand there.
	pages = map[string][]field{
		template("ACS::VirtualCapacityReservation", `{@}`): {{"PodPostpaidSpec", "{}", `"x" []`, ""}},
		template("ACS::VirtualCapacityReservation", `{"PodPostpaidSpec": {@}}`): {
			atLeast("CpuCore", 1), atLeast("MemGib", 1), atLeast("Replicas", 1), {"GpuQuantityConfigs", "{}", "8", ""},
		},
		template("ACS::VirtualCapacityReservation", `{"PodPostpaidSpec": {"GpuQuantityConfigs": {@}}}`): {
			text("Arch", "x86"), enum("ComputeQos", "default best-effort"), text("GpuModel", "GU8TF"), atLeast("GpuQuantity", 1),
		},
		template("EHPC::Queue", `{@}`): {
			text("ClusterId", "c"), text("QueueName", "gpu"), atLeast("MinCount", 0), atLeast("MaxCount", 0),
			atLeast("InitialCount", 0), flag("EnableScaleIn"), flag("EnableScaleOut"),
			text("HostnamePrefix", "gpu-"), text("HostnameSuffix", "x"), enum("InterConnect", "vpc eRDMA erdma"),
			items("VSwitchIds", `"v"`, 5), items("ComputeNodes", "{}", 10),
		},
		template("EHPC::Queue", `{"ComputeNodes": [{@}]}`): append([]field{
			flag("AutoRenew"), {"AutoRenewPeriod", "1 2 3 6 12 24 36 48 60", `"x"`, "0 4 61"},
			{"Duration", "0 1", `"x"`, "-1 2"}, flag("EnableHt"), text("ImageId", "i"),
			enum("InstanceChargeType", "PrePaid PostPaid"), text("InstanceType", "ecs.g7.large"),
			{"Period", "1 9 12 24 36 48 60", `"x"`, "0 10 61"}, enum("PeriodUnit", "Week Month"),
			{"SystemDisk", "{}", "40", ""},
		}, spot...),
		template("EHPC::Queue", `{"ComputeNodes": [{"SystemDisk": {@}}]}`): {
			enum("Category", "cloud_efficiency cloud_ssd cloud_essd"), enum("Level", levels), between("Size", 40, 65536),
		},
		template("EHPC::AutoScaleConfig", `{"ClusterId": "c", @}`): append([]field{
			flag("EnableAutoGrow"), flag("EnableAutoShrink"), between("MaxNodesInCluster", 0, 500),
			between("GrowRatio", 1, 100), between("ExtraNodesGrowRatio", 0, 100),
			between("GrowIntervalInMinutes", 2, 10), between("ShrinkIntervalInMinutes", 2, 10),
			between("GrowTimeoutInMinutes", 10, 60), between("ShrinkIdleTimes", 2, 5),
			text("ImageId", "i"), text("ExcludeNodes", "a,b"), items("Queues", "{}", 8),
		}, spot...),
		template("EHPC::AutoScaleConfig", `{"ClusterId": "c", "Queues": [{@}]}`): append([]field{
			items("DataDisks", "{}", 16), flag("EnableAutoGrow"), flag("EnableAutoShrink"),
			text("HostNamePrefix", "a"), text("HostNameSuffix", "b"), text("InstanceType", "ecs.g7.large"),
			items("InstanceTypes", `{"InstanceType":"t","VSwitchId":"v","ZoneId":"z"}`, 500),
			between("MaxNodesInQueue", 0, 500), between("MaxNodesPerCycle", 0, 99),
			between("MinNodesInQueue", 0, 50), between("MinNodesPerCycle", 1, 99), text("QueueImageId", "i"), text("QueueName", "q"),
			enum("SystemDiskCategory", "cloud_efficiency cloud_ssd cloud_essd cloud"),
			enum("SystemDiskLevel", levels), between("SystemDiskSize", 40, 500),
		}, spot...),
		template("EHPC::AutoScaleConfig", `{"ClusterId": "c", "Queues": [{"DataDisks": [{@}]}]}`): {
			between("DataDiskSize", 40, 500), enum("DataDiskCategory", "cloud_efficiency cloud_ssd cloud_essd cloud"),
			enum("DataDiskPerformanceLevel", levels),
			flag("DataDiskEncrypted"), flag("DataDiskDeleteWithInstance"), text("DataDiskKMSKeyId", "k"),
		},
		template("EHPC::AutoScaleConfig",
			`{"ClusterId": "c", "Queues": [{"InstanceTypes": [{"InstanceType": "t", "VSwitchId": "v", "ZoneId": "z", @}]}]}`): append([]field{
			text("InstanceType", "t"), text("VSwitchId", "v"), text("ZoneId", "z"),
		}, spot...),
		`{"InstanceType": "ml.p5.48xlarge", "InstanceCount": 1, @}`: {
			{"InstanceCount", "0 256", `"8" 1.5`, "-1 257"},
			enum("InstanceType", "ml.p4d.24xlarge ml.p5.48xlarge ml.p5e.48xlarge ml.p5en.48xlarge ml.trn1.32xlarge ml.trn2.48xlarge ml.p6-b200.48xlarge ml.p4de.24xlarge ml.p6e-gb200.36xlarge ml.p5.4xlarge ml.p6-b300.48xlarge"),
			{"AvailabilityZone", `"a-1" ` + quoted("us-", 32), "1", `"" "US-east-1a" "us-east-1a!" ` + quoted("us-", 33)},
			between("DurationHours", 0, 87600), between("DurationMinutes", 0, 59),
			enum("ReservedCapacityType", "UltraServer Instance"), atLeast("UltraServerCount", 1),
			{"UltraServerType", `"ml.u-p6e-gb200x72" ` + quoted("ml.", 64), "1", `"" "xml.u" "ml.U" ` + quoted("ml.", 65)},
			moment("StartTime"), moment("EndTime"), moment("ExtensionStartTime"), moment("ExtensionEndTime"),
		},
		`{"groupPlacementPolicy": {@}}`: {
			between("availabilityDomainCount", 1, 8), enum("collocation", "COLLOCATED"), {"gpuTopology", `"1x72"`, "72", `"72" "0x72" "1x72x2"`},
			between("maxDistance", 1, 3), {"tpuTopology", `"2x2" "4x4x8"`, "4", `"4" "2x2x2x2"`}, atLeast("vmCount", 0),
		},
	}
)

// schemaRules returns the rules of what the schema finds in a document.
func schemaRules(t *testing.T, document string) (rules []string) {
	t.Helper()
	options := linter.Options{Stdin: &source.File{Path: source.Stdin, Text: document}}
	if strings.HasPrefix(document, `{"InstanceType"`) {
		options.Kind = "sagemaker.ReservedCapacityOffering"
	}
	result, err := linter.Open(options).Check(t.Context())
	if err != nil || result.Empty() {
		t.Fatalf("%s was not checked: %v", document, err)
	}
	for _, f := range result.Findings {
		if strings.HasPrefix(f.Rule, "invalid-") || strings.HasSuffix(f.Rule, "-property") || f.Rule == finding.Syntax {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func TestEveryFieldOfTheVendorPages(t *testing.T) {
	for document, fields := range pages {
		for _, f := range fields {
			for want, values := range map[string]string{"": f.good, finding.InvalidType: f.wrongType, finding.InvalidValue: f.past} {
				for value := range strings.FieldsSeq(values) {
					filled := strings.Replace(document, "@", `"`+f.name+`": `+value, 1)
					if got := strings.Join(schemaRules(t, filled), " "); got != want {
						t.Errorf("%.300s\ngives %q, want %q", filled, got, want)
					}
				}
			}
		}
	}
}

func TestRequiredFields(t *testing.T) {
	for document, missing := range map[string]int{
		`{"InstanceType": "ml.p5.48xlarge"}`:                                                         1,
		`{"InstanceCount": 1, "ReservedCapacityType": "Instance"}`:                                   1,
		template("EHPC::AutoScaleConfig", `{}`):                                                      1,
		template("EHPC::AutoScaleConfig", `{"ClusterId": "c", "Queues": [{"InstanceTypes": [{}]}]}`): 3,
	} {
		if got, want := strings.Join(schemaRules(t, document), ""), strings.Repeat(finding.MissingProperty, missing); got != want {
			t.Errorf("%s gives %q, want %q", document, got, want)
		}
	}
}
