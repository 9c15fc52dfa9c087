# METADATA
# title: Keep best-effort pods out of some paths
# description: |
#   Best-effort pods can be preempted, so they are forbidden in files under `limits.guaranteedPaths`
#   in the config.
# custom:
#   id: guaranteed-qos
#   severity: error
#   limit: guaranteedPaths
#   types: [ALIYUN::ACS::VirtualCapacityReservation, ALIYUN::ACS::ApplicationPod]
package builtin.guaranteed_qos

deny contains {"message": "best-effort is not allowed under this path; use default", "path": path} if {
	caplint.under(data.limits.guaranteedPaths, input.file)
	walk(input.properties, [path, "best-effort"])
	path[count(path) - 1] == "ComputeQos"
}
