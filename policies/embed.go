// Package policies embeds the built-in rules: one to a Rego file that is named
// for its id, and in native.yaml the descriptions of those that Go reports.
package policies

import "embed"

// Files holds the rules, their tests and the helper library.
//
//go:embed *.rego native.yaml lib
var Files embed.FS
