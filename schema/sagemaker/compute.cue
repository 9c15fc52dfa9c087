package sagemaker

import (
	"list"
	"strings"
)

types: "sagemaker.Cluster":                 #Cluster
types: "sagemaker.DescribeClusterResponse": #DescribedCluster
types: "sagemaker.TrainingJob":             #TrainingJob
types: "sagemaker.ResourceConfig":          #ResourceConfig

// A HyperPod cluster, as it is created or updated. The service adds fields
// often, so an unlisted one is an error only if it is a near miss.
#Cluster: {
	// A name, or in an update an ARN.
	ClusterName?: string & =~#"^(arn:aws[a-z\-]*:sagemaker:[a-z0-9\-]*:[0-9]{12}:cluster/[a-z0-9]{12}|[a-zA-Z0-9](-*[a-zA-Z0-9]){0,62})$"# @says("up to 63 letters and digits, with hyphens only between them")
	InstanceGroups?: [...#Group] & list.MinItems(1) & list.MaxItems(100) @hardware()
	RestrictedInstanceGroups?: [...#Group & {InstanceType!: _, ...}] & list.MinItems(1) & list.MaxItems(100) @hardware()
	InstanceGroupsToDelete?: [...#Name] & list.MaxItems(100)
	NodeRecovery?:         "Automatic" | "None"
	NodeProvisioningMode?: "Continuous"
	ClusterRole?:          #RoleArn
	Tags?:                 #Tags
	RestrictedInstanceGroupsConfig?: {...}
	VpcConfig?: {...}
	Orchestrator?: {...}
	TieredStorageConfig?: {...}
	AutoScaling?: {Mode?: string, ...}

	// What Terraform's provider adds.
	Id?:             _
	ClusterArn?:     _
	ClusterStatus?:  _
	CreationTime?:   _
	FailureMessage?: _
	...
} @spellchecked()

#Group: {
	InstanceGroupName!: #Name
	ExecutionRole!:     #RoleArn
	InstanceType?:      #ClusterInstanceType
	// Instance types to choose among, in place of InstanceType.
	InstanceRequirements?: {
		InstanceTypes!: [...#ClusterInstanceType] & list.MinItems(1) & list.MaxItems(20) @hardware()
	}
	// The instances in the group.
	InstanceCount!: int & >=0 & <=6758 @hardware()
	// The fewest instances that the group is in service with.
	MinInstanceCount?: int & >=0 & <=6758 @hardware()
	// The training plan that the group draws on.
	TrainingPlanArn?: #PlanArn
	ThreadsPerCore?:  int & >=1 & <=2
	InstanceStorageConfigs?: [...{...}] & list.MaxItems(4)
	OnStartDeepHealthChecks?: [..."InstanceStress" | "InstanceConnectivity" | "MultiNodeTrainingValidation"] & list.MinItems(1) & list.MaxItems(3)
	ImageId?:             string
	ImageReleaseVersion?: string
	CurrentCount?:        _
	CapacityRequirements?: {Spot?: {...}, OnDemand?: {...}}
	LifeCycleConfig?: {...}
	EnvironmentConfig?: {...}
	OverrideVpcConfig?: {...}
	ScheduledUpdateConfig?: {...}
	AutoPatchConfig?: {...}
	KubernetesConfig?: {...}
	SlurmConfig?: {...}
	NetworkInterface?: {...}
	...
} @spellchecked()

#DescribedCluster: {
	InstanceGroups?: [...#DescribedGroup]
	RestrictedInstanceGroups?: [...#DescribedGroup]
	...
}

#DescribedGroup: {
	InstanceType?: string    @hardware()
	TargetCount?:  int & >=0 @hardware()
	CurrentCount?: int & >=0 @hardware()
	...
}

#TrainingJob: {
	TrainingJobName!: #Name
	RoleArn!:         #RoleArn
	OutputDataConfig!: {...}
	ResourceConfig?:            #ResourceConfig @hardware()
	EnableManagedSpotTraining?: bool
	...
}

#ResourceConfig: {
	InstanceType?:             #TrainingInstanceType
	InstanceCount?:            int & >=0 @hardware()
	VolumeSizeInGB?:           int & >=0
	VolumeKmsKeyId?:           string
	KeepAlivePeriodInSeconds?: int & >=0 & <=21600
	// The training plan that the job draws on.
	TrainingPlanArn?: #PlanArn
	// Groups of different types, in place of InstanceType and InstanceCount.
	InstanceGroups?: [...{
		InstanceType!:      #TrainingInstanceType
		InstanceCount!:     int & >=0 @hardware()
		InstanceGroupName!: string
	}] & list.MaxItems(5) @hardware()
	// Instance types to try in order, of which one is used.
	InstancePreferences?: [...{
		InstanceType!:  #TrainingInstanceType
		InstanceCount?: int & >=0 @hardware()
		TrainingPlanArns?: [...#PlanArn]
	}] & list.MinItems(1) & list.MaxItems(5) @hardware()
	InstancePlacementConfig?: {
		EnableMultipleJobs?: bool
		PlacementSpecifications?: [...{InstanceCount!: int & >=0 @hardware(), UltraServerId?: string}] & list.MaxItems(10)
	}
	SelectedInstanceType?:  string
	SelectedInstanceCount?: int
	...
} @spellchecked() @type(sagemaker.ResourceConfig)

#Name:    string & strings.MinRunes(1) & strings.MaxRunes(63) & #Hyphenated
#RoleArn: string & strings.MinRunes(20) & strings.MaxRunes(2048) & =~#"^arn:aws[a-z\-]*:iam::\d{12}:role/?[a-zA-Z_0-9+=,.@\-_/]+$"# @says("an IAM role's ARN")
