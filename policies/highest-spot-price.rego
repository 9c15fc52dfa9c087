# METADATA
# title: Bid no more than is allowed
# description: |
#   No spot price limit on Alibaba Cloud may be above `limits.spotPrice` in the config.
#   `SpotAsPriceGo` bids whatever the market asks, so it breaks the rule too.
# custom:
#   id: highest-spot-price
#   severity: error
#   limit: spotPrice
package builtin.highest_spot_price

deny contains {"message": sprintf("the bid is %v, and the config allows %v", [value, data.limits.spotPrice]), "path": path} if {
	walk(input.properties, [path, value])
	is_bid(path)
	to_number(value) > data.limits.spotPrice
}

deny contains {"message": sprintf("SpotAsPriceGo has no limit, and the config allows %v", [data.limits.spotPrice]), "path": path} if {
	walk(input.properties, [path, "SpotAsPriceGo"])
}

is_bid(path) if path[count(path) - 1] in {
	"SpotPriceLimit", "PriceLimit", "MaxSpotPrice", "MaxPrice",
	"spot_price_limit", "price_limit", "spotPriceLimit", "priceLimit",
}

is_bid(path) if path[count(path) - 2] == "SpotPriceLimitForInstanceType"
