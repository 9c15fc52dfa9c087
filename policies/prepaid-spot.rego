# METADATA
# title: Do not ask for prepaid spot nodes
# description: |
#   A spot strategy acts only on `PostPaid` nodes. A `PrePaid` node is bought at the subscription
#   price, for the whole period, whatever its strategy says.
# custom:
#   id: prepaid-spot
#   severity: warning
#   types: [ALIYUN::EHPC::Queue]
#   keys: [SpotStrategy]
package builtin.prepaid_spot

deny contains {"message": message, "path": ["ComputeNodes", i, "SpotStrategy"]} if {
	some i, node in input.properties.ComputeNodes
	node.InstanceChargeType == "PrePaid"
	node.SpotStrategy != "NoSpot"
	message := sprintf("%v has no effect on a PrePaid node", [node.SpotStrategy])
}
