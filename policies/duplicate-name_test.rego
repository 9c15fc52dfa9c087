package builtin.duplicate_name_test

import data.builtin.duplicate_name as rule

test_twice if {
	found := rule.deny with input as {"properties": {"Queues": [{"QueueName": "a"}, {"QueueName": "a"}]}}
	{f.message | some f in found} == {"\"a\" is the {field:QueueName} of an earlier item of {field:Queues} too"}
}

test_unknown_names if {
	found := rule.deny with input as {"properties": {"Queues": [{"QueueName": null}, {"QueueName": null}]}}
	count(found) == 0
}
