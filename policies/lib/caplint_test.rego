package caplint_test

import data.caplint

resource := {"properties": {"a": 1, "b": null}, "unknown": [["b"]]}

test_known if {
	caplint.known(["a"]) with input as resource
	not caplint.known(["b"]) with input as resource
	not caplint.known(["c"]) with input as resource
}

test_unknown if {
	caplint.unknown(["b", "below"]) with input as resource
	not caplint.unknown(["a"]) with input as resource
	not caplint.unknown(["c"]) with input as resource
}

test_field if caplint.field("vmCount") == "{field:vmCount}"
