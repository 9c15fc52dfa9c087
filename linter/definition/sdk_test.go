package definition

import (
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sagemaker/types"
	"github.com/google/go-cmp/cmp"

	"caplint/linter/document"
	"caplint/linter/words"
)

func values[T interface {
	~string
	Values() []T
}]() []string {
	var zero T
	return words.Each(zero.Values(), func(v T) string { return string(v) })
}

func TestEnumsAreThoseOfTheAWSSDK(t *testing.T) {
	library := NewLibrary(nil, nil)
	for path, want := range map[string][]string{
		"ReservedCapacityOffering InstanceType":          values[types.ReservedCapacityInstanceType](),
		"ReservedCapacityOffering ReservedCapacityType":  values[types.ReservedCapacityType](),
		"ReservedCapacitySummary Status":                 values[types.ReservedCapacityStatus](),
		"TrainingPlanSummary Status":                     values[types.TrainingPlanStatus](),
		"TrainingPlanOffering TargetResources":           values[types.SageMakerResourceName](),
		"Cluster InstanceGroups InstanceType":            values[types.ClusterInstanceType](),
		"Cluster InstanceGroups OnStartDeepHealthChecks": values[types.DeepHealthCheckType](),
		"Cluster NodeRecovery":                           values[types.ClusterNodeRecovery](),
		"Cluster NodeProvisioningMode":                   values[types.ClusterNodeProvisioningMode](),
		"ResourceConfig InstanceType":                    values[types.TrainingInstanceType](),
	} {
		steps := strings.Fields(path)
		shape := library.Shape("sagemaker."+steps[0], "")
		for _, name := range steps[1:] {
			if shape = shape.Field(name).Shape; shape.Each != nil {
				shape = shape.Each
			}
		}
		got := words.Each(shape.Enum(), (*document.Value).Str)
		if diff := cmp.Diff(slices.Compact(slices.Sorted(slices.Values(want))), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s (-SDK +CUE):\n%s", path, diff)
		}
	}
}
