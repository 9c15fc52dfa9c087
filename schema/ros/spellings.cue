package ros

// Types that differ from a listed one only in letter case, which a file's name cannot.
types: "ALIYUN::BastionHost::Instance": {...}
types: "ALIYUN::MEMCACHE::Instance": {...}

// Older names that the list has dropped, and that Alibaba's own templates still use.
types: "ALIYUN::ECS::Instance":      #SystemDisk
types: "ALIYUN::ECS::InstanceGroup": #SystemDisk
types: "ALIYUN::RDS::DBInstance": {
	VpcId?: _ @alias(VPCId)
}
types: "ALIYUN::SLB::AccessControl": {
	AclEntries?: [...{Entry?: _ @alias(entry)}] @alias(AclEntrys) @lagging()
}

types: "ALIYUN::CDN::DomainConfig": {
	FunctionList?: [...{
		FunctionName?: _ @alias(functionName)
		FunctionArgs?: [...{ArgName?: _ @alias(argName), ArgValue?: _ @alias(argValue)}] @alias(functionArgs)
	}] @lagging()
}

types: "ALIYUN::ApiGateway::Api": {
	ServiceConfig?: {
		FunctionComputeConfig?: {
			FcRegionId?:   _ @alias(fcRegionId)
			FunctionName?: _ @alias(functionName)
			RoleArn?:      _ @alias(roleArn)
			ServiceName?:  _ @alias(serviceName)
		}
	} @lagging()
}

#SystemDisk: {
	SystemDiskCategory?: _ @alias(SystemDisk_Category)
	SystemDiskSize?:     _ @alias(SystemDisk_Size)
	...
}
