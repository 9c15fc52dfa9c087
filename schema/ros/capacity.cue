package ros

import "list"

// What is certain about the counts and instance types of the other capacity
// types. A fault here is an error; their other properties are in listed/.

#Type: string @hardware()
#Types: [...string] @hardware()
#Count:  int & >=0          @hardware()
#Amount: int & >=0 & <=1000 @hardware()

types: "ALIYUN::ACS::ApplicationPod": {GpuCoreNumber?: number & >=0 @hardware(), GpuModelSeries?: #Type, Replicas?: #Count}

types: "ALIYUN::EHPC::Cluster": {
	EcsOrderComputeInstanceType?: #Type
	EcsOrderComputeCount?:        #Count & <=99
	EcsOrderLoginInstanceType?:   #Type
	EcsOrderLoginCount?:          #Count & >=1 & <=1
	EcsOrderManagerInstanceType?: #Type
	EcsOrderManagerCount?:        #Count & >=1 & <=2
}

types: "ALIYUN::EHPC::ClusterV2": {
	MaxCount?: #Count & <=5000
	Manager?: ManagerNode?: InstanceType?: #Type
	Queues?: [...{
		MinCount?:     #Count & <=5000
		MaxCount?:     #Count & <=5000
		InitialCount?: #Count & <=5000
		ComputeNodes?: [...{InstanceType?: #Type}]
	}]
}

types: "ALIYUN::ECS::Instance": InstanceType?:       #Type
types: "ALIYUN::ECS::LaunchTemplate": InstanceType?: #Type
types: "ALIYUN::ECS::InstanceGroup": {InstanceType?: #Type, MinAmount?: #Amount, MaxAmount?: #Amount}
types: "ALIYUN::ECS::PrepayInstance": {InstanceType?: #Type, MaxAmount?: #Count}
types: "ALIYUN::ECS::InstanceGroupClone": {MinAmount?: #Amount, MaxAmount?: #Amount}
types: "ALIYUN::ECS::CapacityReservation": {InstanceType?: #Type, InstanceAmount?: #Amount & >=1}
types: "ALIYUN::ECS::ElasticityAssurance": {InstanceTypes?: #Types & list.MaxItems(1), InstanceAmount?: #Amount & >=1}

types: "ALIYUN::ECS::AutoProvisioningGroup": {
	TotalTargetCapacity?: string & =~"^[0-9]+$" @hardware() @says("a whole number")
	LaunchTemplateConfig?: [...{InstanceType?: #Type, WeightedCapacity?: number & >0 @hardware()}]
}

types: "ALIYUN::ESS::ScalingGroup": {
	MinSize?:         #Count & <=2000
	MaxSize?:         #Count & <=2000
	DesiredCapacity?: #Count
	LaunchTemplateOverrides?: [...{InstanceType?: #Type}]
}

types: "ALIYUN::ESS::ScalingConfiguration": {
	InstanceType?:  #Type
	InstanceTypes?: #Types & list.MaxItems(10)
	InstanceTypeOverrides?: [...{InstanceType?: #Type}]
}

types: "ALIYUN::ESS::EciScalingConfiguration": {
	InstanceTypes?: #Types & list.MaxItems(5)
	Containers?: [...{Gpu?: number & >=0 @hardware()}]
}

types: "ALIYUN::CS::ClusterNodePool":              #NodePool
types: "ALIYUN::CS::KubernetesCluster":            #Cluster
types: "ALIYUN::CS::ManagedKubernetesCluster":     #Cluster
types: "ALIYUN::CS::ManagedEdgeKubernetesCluster": #Cluster

#NodePool: {
	Count?: #Count
	ScalingGroup?: {InstanceTypes?: #Types, DesiredSize?: #Count, ...}
	AutoScaling?: {MinInstances?: #Count, MaxInstances?: #Count, ...}
	...
}

#Cluster: {
	NumOfNodes?:          #Count & <=300
	WorkerInstanceTypes?: #Types
	NodePools?: [...#NodePool]
	...
}

types: "ALIYUN::ECI::ContainerGroup": {InstanceType?: #Type, Container?: [...{Gpu?: number & >=0 @hardware()}]}
types: "ALIYUN::PaiDswApi::Instance": EcsSpec?: #Type
types: "ALIYUN::EAIS::Instance": InstanceType?: #Type
types: "ALIYUN::PAIDLC::Job": JobSpecs?: [...{EcsSpec?: #Type, PodCount?: #Count}]
types: "ALIYUN::PAI::Quota": Min?: NodeSpecs?: [...{Type?: #Type, Count?: #Count}]
types: "ALIYUN::PAI::Service": ServiceConfig?: metadata?: {instance?: #Count, gpu?: #Count}
