# Helpers for rules. In the input, a value that is not known until deployment is null.
package caplint

# known is true if the property at a path is set, and its value is known.
known(path) if {
	object.get(input.properties, path, null) != null
	not unknown(path)
}

# unknown is true if the property at a path, or one above it, is decided at deployment.
unknown(path) if {
	some prefix in input.unknown
	array.slice(path, 0, count(prefix)) == prefix
}

# field names a property in a message, as the file in hand spells it.
field(name) := sprintf("{field:%s}", [name])

# under is true if a file matches any of some patterns, as paths in the config do.
under(patterns, file) := caplint.under(patterns, file)
