# METADATA
# title: Prepay for no longer than is allowed
# description: |
#   No subscription on Alibaba Cloud may be bought for more than `limits.prepaidMonths` in the
#   config. Four weeks count as a month.
# custom:
#   id: longest-prepaid-period
#   severity: error
#   limit: prepaidMonths
package builtin.longest_prepaid_period

deny contains {"message": message, "path": array.concat(path, [period])} if {
	walk(input.properties, [path, map])
	some [charge, period, unit] in [
		["InstanceChargeType", "Period", "PeriodUnit"],
		["instance_charge_type", "period", "period_unit"],
		["instanceChargeType", "period", "periodUnit"],
	]
	regex.match(`(?i)^(pre|subscription)`, map[charge])
	months := to_number(map[period]) * {"week": 0.25, "month": 1, "year": 12}[lower(object.get(map, unit, "Month"))]
	months > data.limits.prepaidMonths
	message := sprintf("it is prepaid for %v months, and the config allows %v", [months, data.limits.prepaidMonths])
}
