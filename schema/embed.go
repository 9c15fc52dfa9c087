// Package schema embeds the CUE that says what each cloud accepts, which
// accelerators each instance type has, and what a config file may hold.
//
// A file declares resource types under `types`, and refinements for one way of
// writing them under `variants`. Attributes add what CUE has no word for:
//
//	@hardware()     decides how much or which hardware is bought, so it is never fixed for the user
//	@instanceType() an enum that the config's instanceTypes extend
//	@lagging()      rests on a list that may lag the service: a warning at most
//	@spellchecked() an open struct that lists every field known: a near miss is an error, any other key a warning
//	@alias(a, b)    other names that providers give the field
//	@time()         a timestamp, in any form that document.Value.Time reads
//	@quoted()       an integer that some tools write as a string
//	@type(name)     also a resource of that type, for the rules
//	@says("…")      a pattern, in words
package schema

import "embed"

// Files holds the CUE, in a folder for each subject.
//
//go:embed alicloud catalog config gcp ros sagemaker
var Files embed.FS
