package api

import (
	"regexp"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

var (
	offeringKeys = []string{
		"InstanceType", "InstanceCount", "AvailabilityZone", "DurationHours", "DurationMinutes", "StartTime", "EndTime",
		"ExtensionStartTime", "ExtensionEndTime", "ReservedCapacityType", "UltraServerType", "UltraServerCount",
	}
	// A reserved type, even without its "ml.".
	instanceType = regexp.MustCompile(`(?i)^(ml[.-]|(p|trn)\d)`)
)

func sagemaker(v *document.Value, named bool) dialect.Resource {
	if !capitalised(v) {
		return dialect.Resource{}
	}
	r := dialect.Resource{Properties: v.Without("ResponseMetadata")}
	groups := slices.Concat(slices.Collect(dialect.Near(v, "InstanceGroups").Value.Values()),
		slices.Collect(v.Get("RestrictedInstanceGroups").Values()))
	grouped := slices.ContainsFunc(groups, isGroup)
	config := dialect.Near(v, "ResourceConfig").Value
	shape := ""
	switch {
	case has(v, "TrainingPlanOfferings"):
		shape = "SearchTrainingPlanOfferingsResponse"
	case has(v, "ReservedCapacityOfferings") || has(v, "TrainingPlanOfferingId") && has(v, "TargetResources", "UpfrontFee", "DurationHours"):
		shape = "TrainingPlanOffering"
	case has(v, "ReservedCapacitySummaries") || has(v, "TrainingPlanArn") && has(v, "Status", "TrainingPlanName"):
		shape = "TrainingPlanSummary"
	case has(v, "TrainingPlanOfferingId") || has(v, "TrainingPlanName") && (named || has(v, "SpareInstanceCountPerUltraServer", "Tags")):
		shape = "CreateTrainingPlanRequest"
	case has(v, "ReservedCapacityArn") && has(v, "InstanceType"):
		shape = "ReservedCapacitySummary"
	case config.Is(document.Map) && (has(v, "TrainingJobName") || runsOnML(config) || has(config, "InstanceGroups", "InstancePreferences")):
		shape, r.Partial = "TrainingJob", !has(v, "TrainingJobName")
	case has(v, "TrainingJobName") && has(v, "AlgorithmSpecification", "OutputDataConfig"):
		shape = "TrainingJob"
	case grouped && has(v, "ClusterStatus"):
		shape = "DescribeClusterResponse"
	case (grouped || runsOnML(v)) && has(v, "VolumeSizeInGB", "KeepAlivePeriodInSeconds", "InstancePlacementConfig"), has(v, "InstancePreferences"),
		grouped && !has(v, "ClusterName") && (has(v, "InstanceType", "InstanceCount") || !slices.ContainsFunc(groups, isClusterGroup)):
		shape = "ResourceConfig"
	case grouped, has(v, "ClusterName") && has(v, "InstanceGroups", "InstanceGroupsToDelete") &&
		has(v, "NodeRecovery", "Orchestrator", "InstanceGroupsToDelete"):
		shape = "Cluster"
	case has(v, "StartTimeAfter", "EndTimeBefore", "TargetResources") &&
		has(v, "InstanceType", "UltraServerType", "DurationHours", "TrainingPlanArn"),
		v.Get("UltraServerType") != nil && len(v.Without("UltraServerType", "UltraServerCount", "DurationHours").Fields) == 0:
		shape = "SearchTrainingPlanOfferingsRequest"
	case runsOnML(v) && has(v, "TrainingPlanArn") && !has(v, "InstanceGroupName"):
		shape = "ResourceConfig"
	case isOffering(v, named):
		shape = "ReservedCapacityOffering"
	default:
		return dialect.Resource{}
	}
	r.Type = "sagemaker." + shape
	return r
}

// capitalised reports whether a map has a key in the API's case. Helm values and Terraform's data have the same words in another.
func capitalised(v *document.Value) bool {
	return slices.ContainsFunc(v.Fields, func(f document.Field) bool { return f.Name != "" && 'A' <= f.Name[0] && f.Name[0] <= 'Z' })
}

func runsOnML(v *document.Value) bool {
	return strings.HasPrefix(dialect.Near(v, "InstanceType").Value.Str(), "ml.")
}

func isGroup(v *document.Value) bool {
	return v.Get("InstanceGroupName") != nil || runsOnML(v) && isClusterGroup(v) && capitalised(v)
}

func isClusterGroup(v *document.Value) bool {
	return has(v, "ExecutionRole", "LifeCycleConfig", "ThreadsPerCore")
}

// isOffering must tell an offering from the many other files that have an instance type and a count.
func isOffering(v *document.Value, named bool) bool {
	known, foreign := tally(v, offeringKeys...)
	written := dialect.Near(v, "InstanceType").Value
	switch {
	case runsOnML(v) && has(v, "InstanceCount") && has(v, "DurationHours", "ReservedCapacityType"):
		return true
	case known == 0 || foreign > known:
		return false
	case has(v, "ReservedCapacityType", "UltraServerType", "UltraServerCount", "ExtensionStartTime"), runsOnML(v) && (known > 1 || foreign == 0):
		return true
	case has(v, "DurationHours", "DurationMinutes") && has(v, "InstanceType", "InstanceCount") && known > 2*foreign:
		return true
	}
	counted := !written.Is(document.String) && has(v, "InstanceCount") && (named || known > 1)
	return foreign == 0 && (counted || instanceType.MatchString(written.Str()))
}
