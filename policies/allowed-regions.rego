# METADATA
# title: Use only the regions that are allowed
# description: |
#   Every group of machines whose region is known must be in one of `limits.regions` in the config.
#   A zone is in its region. For templates that do not say, set `region` under `parameters`.
# custom:
#   id: allowed-regions
#   severity: error
#   limit: regions
package builtin.allowed_regions

deny contains {"message": sprintf("%s is not an allowed region; the config allows %s", [machine.region, concat(", ", data.limits.regions)]), "at": ["machines", i, "region"]} if {
	some i, machine in input.machines
	is_string(machine.region)
	not machine.region in data.limits.regions
}
