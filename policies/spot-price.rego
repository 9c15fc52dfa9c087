# METADATA
# title: Pair a spot price limit with SpotWithPriceLimit
# description: |
#   `SpotPriceLimit` acts only under the strategy `SpotWithPriceLimit`, and that strategy needs a
#   limit. With any other strategy the limit is ignored, and nodes cost whatever the market or the
#   list price says. A limit has three decimal places at most. A queue with no strategy of its own
#   takes its cluster's.
# custom:
#   id: spot-price
#   severity: warning
#   types: [ALIYUN::EHPC::Queue, ALIYUN::EHPC::AutoScaleConfig, ALIYUN::EHPC::ClusterV2]
#   keys: [SpotStrategy, SpotPriceLimit]
package builtin.spot_price

# Each map that may set a price, with what it inherits.
bids contains [path, object.union(inherited, map)] if {
	some [path, map, inherited] in levels
	is_object(map)
}

levels contains [[], input.properties, {}]

levels contains [["ComputeNodes", i], node, {}] if some i, node in input.properties.ComputeNodes

levels contains [["Queues", i], queue, spot(input.properties)] if some i, queue in input.properties.Queues

levels contains [["Queues", i, list, j], item, object.union(spot(input.properties), spot(queue))] if {
	some i, queue in input.properties.Queues
	some list in ["InstanceTypes", "ComputeNodes"]
	some j, item in queue[list]
}

spot(map) := object.filter(map, ["SpotStrategy", "SpotPriceLimit"])

own(path, name) := object.get(input.properties, array.concat(path, [name]), null)

# A limit is in use if it, or a level below that inherits it, has the strategy.
used := {array.slice(below, 0, n) |
	some [below, bid] in bids
	some n in numbers.range(0, count(below))
	object.get(bid, "SpotStrategy", "NoSpot") in {"SpotWithPriceLimit", null}
}

deny contains {"message": message, "path": array.concat(path, ["SpotPriceLimit"])} if {
	some [path, bid] in bids
	own(path, "SpotPriceLimit") > 0
	not path in used
	message := sprintf("{field:SpotPriceLimit} is ignored, as {field:SpotStrategy} is %s and not SpotWithPriceLimit", [object.get(bid, "SpotStrategy", "NoSpot")])
}

deny contains {"message": "SpotWithPriceLimit needs a {field:SpotPriceLimit}", "path": array.concat(path, ["SpotStrategy"])} if {
	some [path, _] in bids
	own(path, "SpotStrategy") == "SpotWithPriceLimit"
	not path in limited
}

limited := {array.slice(below, 0, n) |
	some [below, bid] in bids
	some n in numbers.range(0, count(below))
	bid.SpotPriceLimit
}

deny contains {"message": "{field:SpotPriceLimit} takes three decimal places at most", "path": array.concat(path, ["SpotPriceLimit"])} if {
	some [path, _] in bids
	regex.match(`\.\d{3}\d*[1-9]`, sprintf("%v", [own(path, "SpotPriceLimit")]))
}
