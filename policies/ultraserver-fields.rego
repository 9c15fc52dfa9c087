# METADATA
# title: Keep UltraServer fields in step with the rest
# description: |
#   `UltraServerType` and `UltraServerCount` belong to capacity of the type `UltraServer`, which is
#   made of `ml.p6e-gb200` instances: 18 to an `ml.u-p6e-gb200x72` and 9 to an `x36`. The instance
#   count includes them all. AWS's model does not state these ties, so they are warnings.
# custom:
#   id: ultraserver-fields
#   severity: warning
#   types:
#     - sagemaker.ReservedCapacityOffering
#     - sagemaker.ReservedCapacitySummary
#     - sagemaker.SearchTrainingPlanOfferingsRequest
#   keys: [ReservedCapacityType, UltraServerType]
package builtin.ultraserver_fields

block := input.properties

fields := [name | some name in ["UltraServerType", "UltraServerCount"]; block[name]]

deny contains {"message": sprintf("%s is set, but ReservedCapacityType is Instance", [name]), "path": [name]} if {
	block.ReservedCapacityType == "Instance"
	some name in fields
}

deny contains {"message": "capacity of the type UltraServer needs UltraServerType and UltraServerCount", "path": ["ReservedCapacityType"]} if {
	block.ReservedCapacityType == "UltraServer"
	count(fields) < 2
}

deny contains {"message": sprintf("%s is not made of %s instances", [block.UltraServerType, block.InstanceType]), "path": ["InstanceType"]} if {
	object.get(block, "ReservedCapacityType", "") != "Instance"
	startswith(block.InstanceType, family) == false
}

deny contains {"message": message, "path": [name]} if {
	object.get(block, "ReservedCapacityType", "") != "Instance"
	each := {"ml.u-p6e-gb200x72": 18, "ml.u-p6e-gb200x36": 9}[block.UltraServerType]
	block.InstanceType == "ml.p6e-gb200.36xlarge"
	some name in ["InstanceCount", "TotalInstanceCount"]
	block[name] != each * block.UltraServerCount
	message := sprintf("%v of %s have %v instances, not %v", [block.UltraServerCount, block.UltraServerType, each * block.UltraServerCount, block[name]])
}

family := sprintf("ml.%s.", [regex.find_all_string_submatch_n(`^ml\.u-(.+)x\d+$`, block.UltraServerType, 1)[0][1]])
