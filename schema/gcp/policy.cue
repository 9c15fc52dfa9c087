package gcp

import "strings"

types: "gcp.ResourcePolicy": #ResourcePolicy

// Terraform's provider, and what is generated from it, is stricter than the API.
variants: provider: "gcp.ResourcePolicy": {
	groupPlacementPolicy?: collocation?: "COLLOCATED"
	workloadPolicy?: type!:              string
}

#ResourcePolicy: {
	name?:        #Name
	description?: string
	project?:     string
	region?:      string

	// Places VMs close together (compact) or apart (spread).
	groupPlacementPolicy?: #GroupPlacementPolicy
	// Places the VMs of a managed instance group.
	workloadPolicy?: #WorkloadPolicy

	// Policies of these kinds take no capacity.
	snapshotSchedulePolicy?: {...}
	instanceSchedulePolicy?: {...}
	diskConsistencyGroupPolicy?: {...}
	vmMaintenancePolicy?: {...}

	// What the API and the provider add.
	kind?:              string
	id?:                _
	selfLink?:          string
	selfLinkWithId?:    string
	creationTimestamp?: _
	status?:            string
	deletionPolicy?:    string
	resourceStatus?: {...}
	timeouts?: {...}
}

#GroupPlacementPolicy: {
	// The exact number of VMs that the policy is for.
	vmCount?: int & >=0 @hardware()
	// The number of availability domains to spread VMs across.
	availabilityDomainCount?: int & >=1 & <=8
	// COLLOCATED puts the VMs on one low-latency network.
	collocation?: "COLLOCATED" | "UNSPECIFIED_COLLOCATION"
	// How far apart VMs may be: 1 a sub-block, 2 a block, 3 adjacent blocks.
	maxDistance?: int & >=1 & <=3
	// The shape of the GPU slice, such as 1x72.
	gpuTopology?: string & =~"^[1-9][0-9]*x[1-9][0-9]*$" @hardware() @says("two numbers joined by x, such as 1x72")
	// The shape of the TPU slice, such as 4x4.
	tpuTopology?:             #Topology
	acceleratorTopologyMode?: #TopologyMode
	sliceCount?:              int & >=1 @hardware()
	scope?:                   string
}

#WorkloadPolicy: {
	// What the placement is for.
	type?: "HIGH_AVAILABILITY" | "HIGH_THROUGHPUT"
	// How far apart VMs may be.
	maxTopologyDistance?: "SUBBLOCK" | "BLOCK" | "CLUSTER"
	// The shape of the accelerator slice, such as 1x72.
	acceleratorTopology?:     #Topology
	acceleratorTopologyMode?: #TopologyMode
}

#Name:         string & strings.MaxRunes(63) & =~"^[a-z]([-a-z0-9]*[a-z0-9])?$" @says("lower-case letters, digits and hyphens, from a letter to a letter or digit")
#Topology:     string & =~"^[1-9][0-9]*(x[1-9][0-9]*){1,2}$"                    @hardware() @says("two or three numbers joined by x, such as 4x4")
#TopologyMode: "AUTO_CONNECT" | "PROVISION_ONLY"
