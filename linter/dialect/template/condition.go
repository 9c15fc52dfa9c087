package template

import (
	"slices"
	"strconv"
	"strings"

	"caplint/linter/document"
	"caplint/linter/source"
)

// Holds decides an operand: a condition's name, or an expression. What no
// parameter value decides is tried both ways.
func (s *Scope) Holds(operand *document.Value) bool {
	name := conditionName(operand)
	if name == nil {
		defer func(was bool) { s.deciding = was }(s.deciding)
		s.deciding = true
		return s.decide(s.Eval(operand), operand)
	}
	if outcome := s.outcomes[name.Text]; outcome != nil {
		return *outcome
	}
	if s.outcomes == nil {
		s.outcomes = map[string]*bool{}
	}
	outcome := new(bool)
	s.outcomes[name.Text] = outcome // which ends a cycle
	if condition, ok := s.conditions[name.Text]; ok {
		*outcome = s.Holds(condition.Value)
	} else {
		*outcome = s.decide(document.NewUnknown("", name.Span), name)
	}
	return *outcome
}

// decide gives an unknown outcome a setting of its own, named for its expression, so that it falls the same way everywhere.
func (s *Scope) decide(outcome, expression *document.Value) bool {
	if !outcome.Is(document.Unknown) {
		return truthy(outcome.Str())
	}
	name := s.Qualify(settingText(longForm(expression)))
	return s.pick([]document.Choice{
		{Value: document.NewBool(true, source.Span{}), When: document.Settings{{Parameter: name, Value: "true", Branch: true}}},
		{Value: document.NewBool(false, source.Span{}), When: document.Settings{{Parameter: name, Value: "false", Branch: true}}},
	}).Text == "true"
}

func longForm(expression *document.Value) *document.Value {
	return expression.Rewrite(func(v *document.Value) *document.Value {
		if c, ok := callIn(v); ok {
			return document.NewMap([]document.Field{{Name: c.name, Value: longForm(c.argument)}}, c.at)
		}
		return nil
	})
}

// forbidden reports whether some settings, whatever the others are, fail an assertion of the template's Rules.
func (t *Template) forbidden(when document.Settings) bool {
	if !slices.ContainsFunc(when, func(setting document.Setting) bool { return setting.Override || setting.Branch }) {
		return false // that the defaults do is reported
	}
	for rule := range t.Root.Get("Rules").Entries() {
		for assertion := range rule.Value.Get("Assertions").Values() {
			s, condition, assert := &Scope{Template: t, When: when}, rule.Value.Get("RuleCondition"), assertion.Get("Assert")
			if assert != nil && (condition == nil || s.Holds(condition)) && !s.Holds(assert) && len(s.When) == len(when) {
				return true
			}
		}
	}
	return false
}

// Known evaluates an expression with every parameter at its value or default, and reports whether that decides it.
func (t *Template) Known(expression *document.Value) (holds, known bool) {
	s := &Scope{Template: t}
	holds = s.Holds(expression)
	return holds, !slices.ContainsFunc(s.When, func(setting document.Setting) bool {
		p := t.parameters[t.unqualify(setting.Parameter)]
		return setting.Branch || p != nil && p.blank
	})
}

// choose is Fn::If.
func choose(s *Scope, c call) *document.Value {
	if len(c.argument.Items) != 3 {
		return document.NewUnknown("", c.at)
	}
	return s.Eval(s.branch(c))
}

// branch returns the expression that a Fn::If takes.
func (s *Scope) branch(c call) *document.Value {
	branch := 2
	if s.Holds(c.argument.Items[0]) {
		branch = 1
	}
	s.trace = strconv.AppendInt(s.trace, int64(branch), 10)
	return c.argument.Part(c.argument.Items[branch])
}

// connective is Fn::And or Fn::Or: it stops at the first operand that has the decisive outcome.
func connective(decisive bool) func(*Scope, call) *document.Value {
	return func(s *Scope, c call) *document.Value {
		for _, operand := range c.argument.Items {
			if s.Holds(operand) == decisive {
				return document.NewBool(decisive, c.at)
			}
		}
		return document.NewBool(!decisive, c.at)
	}
}

func operandOfNot(c call) *document.Value {
	if len(c.argument.Items) == 1 {
		return c.argument.Items[0]
	}
	return c.argument
}

func not(s *Scope, c call) *document.Value { return document.NewBool(!s.Holds(operandOfNot(c)), c.at) }

// Same compares two values as Fn::Equals does, and reports whether it can tell.
func (c *Call) Same(a, b *document.Value) (same, known bool) {
	for _, pair := range [][2]*document.Value{{a, b}, {b, a}} {
		unknown, other := pair[0], pair[1]
		if unknown.FirstUnknown() == nil {
			continue
		}
		// A parameter's "other" value is none of its candidates, and is never null.
		for _, p := range []*parameter{c.template.parameters[c.template.unqualify(unknown.Parameter())], c.template.pseudo[unknown.Parameter()]} {
			if p != nil && p.other != nil && p.other.Leeway == unknown.Leeway && c.deciding {
				return false, other.Absent() || other.Scalar() && slices.ContainsFunc(c.template.literals[c.template.unqualify(p.name)], other.Equal)
			}
		}
		return false, false
	}
	return a.Equal(b), true
}

func (t *Template) unqualify(name string) string { return strings.TrimPrefix(name, t.prefix) }
