package finding

import (
	"fmt"
	"slices"
)

// The rules that Go reports. policies/native.yaml describes them; the other rules are Rego.
const (
	Syntax              = "syntax"
	LimitExceeded       = "limit-exceeded"
	DuplicateKey        = "duplicate-key"
	UnknownType         = "unknown-type"
	UnknownProperty     = "unknown-property"
	MissingProperty     = "missing-property"
	InvalidType         = "invalid-type"
	InvalidValue        = "invalid-value"
	UnresolvedReference = "unresolved-reference"
	CircularReference   = "circular-reference"
	InvalidFunction     = "invalid-function"
	FailedAssertion     = "failed-assertion"
	ServiceLimit        = "service-limit"
	UnknownParameter    = "unknown-parameter"
	NotChecked          = "not-checked"
	UnusedQuota         = "unused-quota"
	InvalidWaiver       = "invalid-waiver"
	ExpiredWaiver       = "expired-waiver"
	UnusedWaiver        = "unused-waiver"
)

// Rule is a rule's one description, from which help, SARIF and the rule reference are made.
type Rule struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`     // Markdown
	Severity    Severity `json:"severity"`        // by default
	Types       []string `json:"types,omitempty"` // the resource types it looks at; none means any
}

// Severity says how much a finding matters. A greater one matters more.
type Severity uint8

// The severities.
const (
	Off Severity = iota
	Note
	Warning
	Error
)

var severityNames = []string{"off", "note", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(name []byte) error {
	i := slices.Index(severityNames, string(name))
	if i < 0 {
		return fmt.Errorf("severity must be error, warning, note or off, not %q", name)
	}
	*s = Severity(i)
	return nil
}
