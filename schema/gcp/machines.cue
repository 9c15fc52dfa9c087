package gcp

// Only the fields that bear on capacity, under the REST API's names.

#Count: int & >=0 @hardware() @quoted()

// The machine type, such as a3-highgpu-8g.
#MachineType: string @hardware()

// A link to another resource, or in a manifest a map that names it.
#Link: _

// GPUs attached to a machine type that has none built in.
#Accelerators: [...{
	acceleratorType?:  string @hardware() @alias(type)
	acceleratorCount?: #Count @alias(count)
	...
}] @hardware() @alias(guestAccelerator, accelerators)

// Which reservations the machines may draw on.
#Affinity: {
	consumeReservationType?: string @alias(type)
	values?:                 _
	specificReservation?: {values?: _, ...}
	...
}

#Machine: {
	machineType?:       #MachineType
	guestAccelerators?: #Accelerators
	...
}

#PlacedMachine: {
	#Machine
	resourcePolicies?:    #Link @alias(resourcePoliciesRefs)
	reservationAffinity?: #Affinity
	scheduling?: {onHostMaintenance?: string, provisioningModel?: string, nodeAffinities?: _, ...}
	...
}

#Located: {
	name?:     string
	zone?:     string
	region?:   string
	location?: string
	...
}

types: "gcp.Instance": {
	#Located
	#PlacedMachine
	sourceInstanceTemplate?: #Link @alias(instanceTemplateRef)
	...
}

types: "gcp.InstanceTemplate": {
	#Located
	#PlacedMachine
	...
}

types: "gcp.InstanceGroupManager": {
	#Located
	targetSize?:       #Count
	instanceTemplate?: #Link @alias(instanceTemplateRef)
	versions?: [...{
		instanceTemplate?: #Link @alias(instanceTemplateRef, instanceTemplateSelector)
		targetSize?: {fixed?: #Count, percent?: #Count, ...}
		...
	}] @alias(version)
	resourcePolicies?: {workloadPolicy?: #Link, ...}
	instanceFlexibilityPolicy?: {instanceSelections?: _, ...}
	...
}

types: "gcp.Autoscaler": {
	#Located
	target?: #Link @alias(targetRef, targetSelector)
	autoscalingPolicy?: {
		minNumReplicas?: #Count @alias(minReplicas)
		maxNumReplicas?: #Count @alias(maxReplicas)
		...
	}
	...
}

types: "gcp.ResizeRequest": {
	#Located
	instanceGroupManager?: #Link @alias(instanceGroupManagerRef)
	resizeBy?:             #Count
	state?:                string
	...
}

types: "gcp.PerInstanceConfig": {
	#Located
	instanceGroupManager?: #Link @alias(instanceGroupManagerRef, regionInstanceGroupManager)
	...
}

types: "gcp.TPU": {
	#Located
	#TPU
	...
}

types: "gcp.QueuedTPU": {
	#Located
	tpu?: {nodeSpec?: [...{nodeId?: string, node?: #TPU, ...}] @alias(nodeSpecs), ...}
	...
}

#TPU: {
	// The slice, such as v5litepod-16.
	acceleratorType?: string @hardware()
	acceleratorConfig?: {type?: string @hardware(), topology?: string @hardware(), ...}
	...
}

types: "gcp.ResourcePolicyAttachment": {name?: #Link, instance?: #Link}

types: "gcp.Reservation": {
	#Located
	specificReservationRequired?: bool
	resourcePolicies?:            #Link
	shareSettings?: {shareType?: string, ...}
	commitment?: string
	specificReservation?: {
		count?:                  #Count & >=1
		instanceProperties?:     #Machine
		sourceInstanceTemplate?: #Link @alias(sourceInstanceTemplateRef)
		...
	}
	aggregateReservation?: #Aggregate
	...
}

types: "gcp.FutureReservation": {
	#Located
	specificReservationRequired?: bool
	timeWindow?: {
		startTime?: _ @time()
		endTime?:   _ @time()
		duration?: {seconds?: #Count, ...}
		...
	}
	specificSkuProperties?: {
		totalCount?:             #Count
		instanceProperties?:     #Machine
		sourceInstanceTemplate?: #Link @alias(sourceInstanceTemplateRef)
		...
	}
	aggregateReservation?: #Aggregate
	...
}

// TPUs, reserved by the chip.
#Aggregate: {
	vmFamily?: string @hardware()
	reservedResources?: [...{accelerator?: {acceleratorCount?: #Count, acceleratorType?: string, ...}, ...}]
	...
}

types: "gcp.NodePool": {
	#Located
	#NodePool
	cluster?: #Link @alias(clusterRef, clusterSelector)
	...
}

types: "gcp.Cluster": {
	#Located
	#NodePool
	removeDefaultNodePool?: bool
	nodePools?: [...#NodePool] @alias(nodePool)
	// Node auto-provisioning.
	clusterAutoscaling?: {
		resourceLimits?: [...{resourceType?: string @hardware(), maximum?: #Count, ...}]
		...
	}
	...
}

#NodePool: {
	name?: string
	// Nodes in each zone.
	nodeCount?: #Count
	// Nodes in each zone, at first.
	initialNodeCount?: #Count
	nodeLocations?: [...string] @alias(locations)
	autoscaling?: {
		minNodeCount?: #Count
		// The most nodes in each zone.
		maxNodeCount?:      #Count
		totalMinNodeCount?: #Count
		// The most nodes in all zones together.
		totalMaxNodeCount?: #Count
		...
	}
	nodeConfig?: {
		#Machine
		reservationAffinity?: #Affinity
		flexStart?:           bool
		...
	} @alias(config)
	placementPolicy?: {type?: string, policyName?: #Link @alias(policyNameRef), tpuTopology?: string, ...}
	...
}
