# METADATA
# title: Give prepaid nodes a period that their unit allows
# description: |
#   Bought by the week, a node's `Period` is 1 to 4 and its `AutoRenewPeriod` 1 to 3. A prepaid node
#   with no `Period` is a warning.
# custom:
#   id: prepaid-period
#   severity: error
#   types: [ALIYUN::EHPC::Queue]
#   keys: [PeriodUnit, InstanceChargeType]
package builtin.prepaid_period

deny contains {"message": message, "path": ["ComputeNodes", i, name]} if {
	some i, node in input.properties.ComputeNodes
	node.PeriodUnit == "Week"
	some name, most in {"Period": 4, "AutoRenewPeriod": 3}
	node[name] > most
	message := sprintf("{field:%s} must be at most %d when {field:PeriodUnit} is Week, not %v", [name, most, node[name]])
}

warn contains {"message": "a PrePaid node needs a {field:Period}", "path": ["ComputeNodes", i, "InstanceChargeType"]} if {
	some i, node in input.properties.ComputeNodes
	node.InstanceChargeType == "PrePaid"
	not node.Period
}
