// The fields that bear on capacity in Terraform's alicloud provider.
package alicloud

#Type: string @hardware()
#Types: [...string] @hardware()
#Count: int & >=0 @hardware() @quoted()

types: "alicloud.Instance": {instanceType?: #Type, availabilityZone?: string, zoneId?: string, launchTemplateId?: string, privatePoolOptionsId?: string}
types: "alicloud.InstanceSet": {instanceType?: #Type, amount?: #Count, zoneId?: string, launchTemplateId?: string}
types: "alicloud.LaunchTemplate": instanceType?: #Type
types: "alicloud.ContainerGroup": {instanceType?: #Type, zoneId?: string, containers?: [...{gpu?: #Count}]}
types: "alicloud.CapacityReservation": {instanceType?: #Type, instanceAmount?: #Count, zoneIds?: [...string]}
types: "alicloud.ElasticityAssurance": {instanceType?: #Types, instanceAmount?: #Count, period?: int, periodUnit?: string, zoneIds?: [...string]}

types: "alicloud.ScalingGroup": {
	minSize?:          #Count
	maxSize?:          #Count
	launchTemplateId?: string
	launchTemplateOverride?: [...{instanceType?: #Type}]
}

types: "alicloud.ScalingConfiguration": {
	scalingGroupId?: string
	instanceType?:   #Type
	instanceTypes?:  #Types
	instanceTypeOverride?: [...{instanceType?: #Type}]
}

types: "alicloud.NodePool": {
	instanceTypes?: #Types
	desiredSize?:   #Count
	nodeCount?:     #Count
	scalingConfig?: {enable?: bool, minSize?: #Count, maxSize?: #Count}
}
