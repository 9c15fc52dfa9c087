package dialect

import (
	"maps"

	"caplint/linter/suggest"
)

// The resource types that several dialects yield. ROS types keep their own names.
const (
	ResourcePolicy           = "gcp.ResourcePolicy"
	ResourcePolicyAttachment = "gcp.ResourcePolicyAttachment"
	Reservation              = "gcp.Reservation"
	FutureReservation        = "gcp.FutureReservation"
	Instance                 = "gcp.Instance"
	InstanceTemplate         = "gcp.InstanceTemplate"
	InstanceGroupManager     = "gcp.InstanceGroupManager"
	Autoscaler               = "gcp.Autoscaler"
	ResizeRequest            = "gcp.ResizeRequest"
	PerInstanceConfig        = "gcp.PerInstanceConfig"
	TPU                      = "gcp.TPU"
	QueuedTPU                = "gcp.QueuedTPU"
	NodePool                 = "gcp.NodePool"
	GKECluster               = "gcp.Cluster"

	HyperPodCluster = "sagemaker.Cluster"
)

// providerTypes maps the resources of Terraform's providers to types. Pulumi
// and Crossplane are generated from those providers, so their names follow.
var providerTypes = map[string]string{
	"google_compute_resource_policy":               ResourcePolicy,
	"google_compute_resource_policy_attachment":    ResourcePolicyAttachment,
	"google_compute_reservation":                   Reservation,
	"google_compute_future_reservation":            FutureReservation,
	"google_compute_instance":                      Instance,
	"google_compute_instance_from_template":        Instance,
	"google_compute_instance_template":             InstanceTemplate,
	"google_compute_region_instance_template":      InstanceTemplate,
	"google_compute_instance_group_manager":        InstanceGroupManager,
	"google_compute_region_instance_group_manager": InstanceGroupManager,
	"google_compute_autoscaler":                    Autoscaler,
	"google_compute_region_autoscaler":             Autoscaler,
	"google_compute_resize_request":                ResizeRequest,
	"google_compute_region_resize_request":         ResizeRequest,
	"google_compute_per_instance_config":           PerInstanceConfig,
	"google_compute_region_per_instance_config":    PerInstanceConfig,
	"google_tpu_v2_vm":                             TPU,
	"google_tpu_v2_queued_resource":                QueuedTPU,
	"google_container_node_pool":                   NodePool,
	"google_container_cluster":                     GKECluster,
	"awscc_sagemaker_cluster":                      HyperPodCluster,
	"alicloud_instance":                            "alicloud.Instance",
	"alicloud_ecs_instance_set":                    "alicloud.InstanceSet",
	"alicloud_ecs_capacity_reservation":            "alicloud.CapacityReservation",
	"alicloud_ecs_elasticity_assurance":            "alicloud.ElasticityAssurance",
	"alicloud_ecs_launch_template":                 "alicloud.LaunchTemplate",
	"alicloud_ess_scaling_group":                   "alicloud.ScalingGroup",
	"alicloud_ess_scaling_configuration":           "alicloud.ScalingConfiguration",
	"alicloud_cs_kubernetes_node_pool":             "alicloud.NodePool",
	"alicloud_eci_container_group":                 "alicloud.ContainerGroup",
}

// ProviderType returns the type of a Terraform resource, or "" if it has nothing to do with capacity.
func ProviderType(name string) string { return providerTypes[name] }

// NearProviderType returns the Terraform resource that an unknown name is one slip from, or "".
func NearProviderType(name string) string {
	if match := suggest.Nearest(name, maps.Keys(providerTypes)); match.Distance <= 1 && match.Name != name {
		return match.Name
	}
	return ""
}

// ProviderSpelling returns how a tool that writes camelCase spells a type's properties.
func ProviderSpelling(resourceType string) Spelling {
	if resourceType == HyperPodCluster {
		return Camel
	}
	return Exact
}
