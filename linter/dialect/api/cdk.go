package api

import (
	"slices"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

// The keys that tell E-HPC's nodes and queues from those of a message broker or another scheduler.
var (
	nodeKeys = []string{
		"instanceType", "imageId", "enableHt", "instanceChargeType", "period", "periodUnit", "autoRenew", "autoRenewPeriod",
		"spotStrategy", "spotPriceLimit", "duration", "systemDisk",
	}
	queueKeys = []string{
		"minNodesInQueue", "maxNodesInQueue", "minNodesPerCycle", "maxNodesPerCycle",
		"enableAutoGrow", "enableAutoShrink", "instanceType", "instanceTypes",
		"hostNamePrefix", "hostNameSuffix", "queueImageId", "spotStrategy", "spotPriceLimit",
		"systemDiskCategory", "systemDiskLevel", "systemDiskSize", "dataDisks",
	}
)

// cdkProps recognises the props of the ROS CDK's E-HPC constructs. The program that loads them may add others, such as the cluster's id.
func cdkProps(v *document.Value, named bool) dialect.Resource {
	r := dialect.Resource{Properties: v, Partial: true, Surface: dialect.Surface{Spelling: dialect.Camel}}
	holds := func(list document.Field, keys ...string) bool {
		if list.Value == nil || list.Name[0] < 'a' && !slices.Contains([]string{"ComputeNodes", "Queues"}, list.Name) {
			return false
		}
		return has(v, "clusterId") || slices.ContainsFunc(append(slices.Collect(list.Value.Values()), list.Value), func(item *document.Value) bool {
			known, foreign := tally(item.Without("queueName"), keys...)
			return known > 0 && known >= foreign || named && foreign == 0 && item.Get("queueName") != nil
		})
	}
	nodes, queues := dialect.Near(v, "computeNodes"), dialect.Near(v, "queues")
	switch {
	case holds(nodes, nodeKeys...) || named && nodes.Name == "computeNodes":
		r.Type = "ALIYUN::EHPC::Queue"
	case slices.ContainsFunc(slices.Collect(queues.Value.Values()), func(q *document.Value) bool { return q.Get("computeNodes") != nil }):
		r.Type = "ALIYUN::EHPC::ClusterV2"
	case holds(queues, queueKeys...):
		r.Type = "ALIYUN::EHPC::AutoScaleConfig"
	}
	if nodes.Name == "ComputeNodes" || queues.Name == "Queues" { // as a template's Properties has them
		r.Surface = dialect.Surface{ParsesText: true, PrintsScalars: true}
	}
	return r
}
