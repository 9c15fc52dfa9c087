package ros

import "list"

types: "ALIYUN::EHPC::Queue":           #Queue
types: "ALIYUN::EHPC::AutoScaleConfig": #AutoScaleConfig

#Queue: {
	// The cluster that the queue belongs to.
	ClusterId?: string
	QueueName?: string & #QueueName
	// The fewest nodes that the queue keeps.
	MinCount?: int & >=0 @hardware()
	// The most nodes that the queue may grow to.
	MaxCount?: int & >=0 @hardware()
	// The nodes that the queue starts with.
	InitialCount?:   int & >=0 @hardware()
	EnableScaleIn?:  bool
	EnableScaleOut?: bool
	HostnamePrefix?: string & #HostnamePrefix
	HostnameSuffix?: string
	// The network between nodes.
	InterConnect?: string & #InterConnect
	VSwitchIds?: [...string] & list.MaxItems(5)
	// The kinds of node that the queue may create.
	ComputeNodes?: [...#ComputeNode] & list.MaxItems(10)
}

#ComputeNode: {
	// The ECS instance type.
	InstanceType?: string @hardware()
	ImageId?:      string
	// Whether hyper-threading is on.
	EnableHt?: bool
	// Subscription (PrePaid) or pay-as-you-go (PostPaid, the default).
	InstanceChargeType?: "PrePaid" | "PostPaid" @hardware()
	// The unit of Period and AutoRenewPeriod. Month if absent.
	PeriodUnit?: "Week" | "Month" @hardware()
	// How long a prepaid node is bought for.
	Period?:          1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 12 | 24 | 36 | 48 | 60 @hardware()
	AutoRenew?:       bool
	AutoRenewPeriod?: 1 | 2 | 3 | 6 | 12 | 24 | 36 | 48 | 60 @hardware()
	// Hours for which a spot node is safe from release.
	Duration?: 0 | 1
	#Spot
	SystemDisk?: {
		Category?: #DiskCategory & #NodeDisks
		Level?:    #DiskLevel
		// In GiB.
		Size?: int & >=40 & <=65536
	}
}

#AutoScaleConfig: {
	// The cluster to scale.
	ClusterId!:        string
	EnableAutoGrow?:   bool
	EnableAutoShrink?: bool
	// The most nodes in all queues together. 100 if absent.
	MaxNodesInCluster?:       int & >=0 & <=500 @hardware()
	GrowRatio?:               int & >=1 & <=100
	ExtraNodesGrowRatio?:     int & >=0 & <=100
	GrowIntervalInMinutes?:   int & >=2 & <=10
	ShrinkIntervalInMinutes?: int & >=2 & <=10
	GrowTimeoutInMinutes?:    int & >=10 & <=60
	ShrinkIdleTimes?:         int & >=2 & <=5
	ImageId?:                 string
	// Nodes that never scale, separated by commas.
	ExcludeNodes?: string
	#Spot
	Queues?: [...#ScalingQueue] & list.MaxItems(8)
}

#ScalingQueue: {
	QueueName?:        string
	HostNamePrefix?:   string
	HostNameSuffix?:   string
	QueueImageId?:     string
	EnableAutoGrow?:   bool
	EnableAutoShrink?: bool
	// The ECS instance type.
	InstanceType?: string @hardware()
	// Instance types to choose among.
	InstanceTypes?: [...#ScalingInstanceType] & list.MaxItems(500) @hardware()
	// The fewest nodes that the queue keeps.
	MinNodesInQueue?: int & >=0 & <=50 @hardware()
	// The most nodes that the queue may grow to. 100 if absent.
	MaxNodesInQueue?:  int & >=0 & <=500 @hardware()
	MinNodesPerCycle?: int & >=1 & <=99
	MaxNodesPerCycle?: int & >=0 & <=99
	#Spot
	SystemDiskCategory?: #DiskCategory & #QueueDisks
	SystemDiskLevel?:    #DiskLevel
	// In GiB.
	SystemDiskSize?: int & >=40 & <=500
	DataDisks?: [...#DataDisk] & list.MaxItems(16)
}

#ScalingInstanceType: {
	// The ECS instance type.
	InstanceType!: string @hardware()
	VSwitchId!:    string
	ZoneId!:       string
	#Spot
}

#DataDisk: {
	// In GiB.
	DataDiskSize?:               int & >=40 & <=500
	DataDiskCategory?:           #DiskCategory & #QueueDisks
	DataDiskPerformanceLevel?:   #DiskLevel
	DataDiskEncrypted?:          bool
	DataDiskDeleteWithInstance?: bool
	DataDiskKMSKeyId?:           string
}

#Spot: {
	// Whether nodes are spot instances, and how they are bid for. NoSpot if absent.
	SpotStrategy?: "NoSpot" | "SpotWithPriceLimit" | "SpotAsPriceGo"
	// The highest price for an hour, under SpotWithPriceLimit.
	SpotPriceLimit?: number & >=0
}

// An ESSD's performance level.
#DiskLevel: "PL0" | "PL1" | "PL2" | "PL3"

// ECS adds categories faster than the E-HPC pages list them, so only the form of the name is certain.
#DiskCategory: string & =~"^cloud(_[a-z0-9]+)*$"
#NodeDisks:    "cloud_efficiency" | "cloud_ssd" | "cloud_essd" @lagging()
#QueueDisks:   #NodeDisks | "cloud"                            @lagging()

// These three are stated for the E-HPC API behind the type, not by ROS itself.
#QueueName:      =~"^[A-Za-z0-9.]{1,15}$"  @lagging() @says("1 to 15 letters, digits and dots")
#HostnamePrefix: =~"^[a-z0-9-]{0,32}$"     @lagging() @says("up to 32 lower-case letters, digits and hyphens")
#InterConnect:   "vpc" | "eRDMA" | "erdma" @lagging()
