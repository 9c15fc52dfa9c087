# METADATA
# title: Reserve for no longer than is allowed
# description: |
#   No reservation, block of a plan, whole offering or search may last more than
#   `limits.reservationDays` in the config.
# custom:
#   id: longest-reservation
#   severity: error
#   limit: reservationDays
package builtin.longest_reservation

deny contains finding(machine.hours, ["machines", i, "hours"]) if {
	some i, machine in input.machines
	machine.hours > data.limits.reservationDays * 24
}

deny contains finding(input.properties.DurationHours, ["properties", "DurationHours"]) if {
	input.type == "sagemaker.TrainingPlanOffering"
	count(input.properties.ReservedCapacityOfferings) > 1
	input.properties.DurationHours > data.limits.reservationDays * 24
}

finding(hours, at) := {
	"message": sprintf("it lasts %v days, and the config allows %v", [round(hours / 2.4) / 10, data.limits.reservationDays]),
	"at": at,
	"amount": hours,
}
