package dialect

import (
	"strings"
	"unicode"

	"caplint/linter/document"
	"caplint/linter/source"
)

// Resource is one resource, with its conditions fallen one way.
type Resource struct {
	Type     string      // one name however it is written: "gcp.ResourcePolicy", "ALIYUN::EHPC::Queue"
	Name     string      // unique in its deployment, and shared by its variants
	Span     source.Span // where it is named
	TypeSpan source.Span // where its type is written, if it is
	// Properties are evaluated, but still in the file's own spelling. They may be nil or unknown.
	Properties *document.Value
	// Key is where a missing property is marked, if not at Span.
	Key     source.Span
	Surface Surface
	// Partial says that its top-level properties may be supplied elsewhere, so none is missed.
	Partial bool

	// Count is how many of it there are. Nil is one, and one that is switched off has 0.
	Count *document.Value
	// Region is its region or zone, where the properties do not say.
	Region *document.Value
	// When holds the settings that give this variant. The defaults give one with no override.
	When document.Settings
	// CheckOnly says that it is not counted: it is a branch that the given parameters do not take.
	CheckOnly bool
	// Unexplored says that its undecided conditions can fall in more ways than it has variants.
	Unexplored bool
	// Labels are a manifest's, which others may select it by.
	Labels *document.Value
	// Call is the root module's call that brought it in. It counts toward that file.
	Call source.Span
}

// Deployed reports whether the variant is one that the given parameters deploy.
func (r *Resource) Deployed() bool {
	return !r.CheckOnly && !r.When.Overrides() && r.Count.Str() != "0"
}

// Surface is the way a dialect writes properties.
type Surface struct {
	Spelling Spelling
	// ParsesText says that "8" passes for 8, and "true" for true.
	ParsesText bool
	// PrintsScalars says that 8 passes for "8".
	PrintsScalars bool
	// Blocks says that a map may be written as a list of one, as Terraform's blocks are.
	Blocks bool
	// ZeroIsUnset says that a 0 which the definition refuses stands for no value, as in Terraform's state.
	ZeroIsUnset bool
	// Variant names the refinement of a definition that applies, if the type has one: "provider".
	Variant string
}

// Spelling is the way a dialect writes the names in a definition.
type Spelling uint8

// The spellings of "DataDiskKMSKeyId".
const (
	Exact Spelling = iota // DataDiskKMSKeyId
	Camel                 // dataDiskKmsKeyId
	Snake                 // data_disk_kms_key_id
)

// Of spells a definition's name.
func (s Spelling) Of(name string) string {
	if s == Exact {
		return name
	}
	var spelt strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]))
		switch {
		case startsWord && s == Camel:
			spelt.WriteRune(r)
		case startsWord:
			spelt.WriteString("_" + string(unicode.ToLower(r)))
		default:
			spelt.WriteRune(unicode.ToLower(r))
		}
	}
	return spelt.String()
}

// Writes reports whether a key is the spelling of a definition's name.
func (s Spelling) Writes(name, key string) bool {
	// The first letter and the length rule out most names without spelling them.
	return name != "" && len(key) >= len(name) && key[0]|0x20 == name[0]|0x20 && s.Of(name) == key
}
