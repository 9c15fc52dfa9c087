package builtin.guaranteed_qos_test

import data.builtin.guaranteed_qos as rule

test_guarded if {
	found := rule.deny with input as {"file": "prod/a.yaml", "properties": {"ComputeQos": "best-effort"}} with data.limits as {"guaranteedPaths": ["prod/**"]}
	{f.message | some f in found} == {"best-effort is not allowed under this path; use default"}
}

test_elsewhere if {
	found := rule.deny with input as {"file": "dev/a.yaml", "properties": {"ComputeQos": "best-effort"}} with data.limits as {"guaranteedPaths": ["prod/**"]}
	count(found) == 0
}
