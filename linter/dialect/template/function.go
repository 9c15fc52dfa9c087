package template

import (
	"fmt"
	"strings"
	"sync"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
)

// Function is an intrinsic function.
type Function struct {
	Usage string // its argument, in words: "[separator, list]"
	// Takes gives the kinds of each argument. With Single, there is one and it is not in a list.
	Takes    []Kinds
	Optional int // how many of the last may be left out
	Single   bool
	Variadic bool // the last may be repeated
	// Compute gets arguments of the right kinds. If it is nil, the result is not known offline.
	Compute func(c *Call) *document.Value
	Needs   Need
	// Monotone says that the ends of a range of arguments give the ends of its results.
	Monotone bool
	// Indexes says that it picks from its second argument, which may be the instances of a resource.
	Indexes bool
	NotIn   Section

	special func(s *Scope, c call) *document.Value // evaluates its own argument
}

// Need is how much of its arguments a function must know.
type Need uint8

// What a function needs.
const (
	Everything Need = iota
	Outline         // each argument, but not what is inside it
	Nothing         // it deals with unknown arguments itself
)

// Kinds is a set of kinds of value.
type Kinds uint8

// The kinds that arguments may have.
const (
	Null   Kinds = 1 << document.Null
	Bool   Kinds = 1 << document.Bool
	Number Kinds = 1 << document.Number
	String Kinds = 1 << document.String
	List   Kinds = 1 << document.List
	Map    Kinds = 1 << document.Map
	Scalar       = Bool | Number | String
	Any          = Null | Scalar | List | Map
)

func (k Kinds) String() string {
	var names []string
	for _, kind := range []document.Kind{document.String, document.Number, document.List, document.Map} {
		if k&(1<<kind) != 0 {
			names = append(names, kind.String())
		}
	}
	return words.Or(names)
}

// Call is one use of a function.
type Call struct {
	Name string
	Args []*document.Value
	At   source.Span
	// Erratic says that this call of a monotone function is not, and Falls that its result may fall as an argument rises.
	Erratic, Falls bool

	template *Template
	deciding bool
	quiet    bool // it is tried with values that the defaults do not give
	failed   bool
}

// Arg returns an argument, or nil if it was left out.
func (c *Call) Arg(i int) *document.Value {
	if i >= len(c.Args) {
		return nil
	}
	return c.Args[i]
}

// Fail reports a wrong argument, and returns the unknown value that results.
func (c *Call) Fail(v *document.Value, format string, args ...any) *document.Value {
	return c.Report(finding.About(finding.InvalidFunction, v, "%s %s", c.Name, fmt.Sprintf(format, args...)))
}

// Report is Fail with a finding of any kind.
func (c *Call) Report(f finding.Finding) *document.Value {
	if c.failed = true; !c.quiet {
		f.Span = f.Span.Or(c.At.FirstLine())
		c.template.Report(f)
	}
	return document.NewUnknown("", f.Span.Or(c.At))
}

// Unknown returns an unknown result, which the arguments' first unknown parameter would help to settle.
func (c *Call) Unknown() *document.Value {
	first := document.NewList(c.Args, c.At).FirstUnknown()
	if first.Parameter() == "" {
		return document.NewUnknown("", c.At)
	}
	unknown := document.NewUnknown(first.Parameter(), first.Span)
	unknown.Via = first.Via
	return unknown
}

// Text returns a computed string, unless its size, known before it is made, is past the limit.
func (c *Call) Text(size int, build func() string) *document.Value {
	if size > MaxText {
		return c.Report(finding.New(finding.LimitExceeded, c.At, "%s makes a string longer than the limit of %d bytes", c.Name, MaxText))
	}
	return document.NewString(build(), c.At)
}

func (s *Scope) call(c call) *document.Value {
	f := s.Functions[c.name]
	switch {
	case c.name == "Condition":
		return document.NewBool(s.Holds(c.argument), c.at)
	case f == nil: // Verify reports it
		return document.NewUnknown("", c.at)
	case f.special != nil:
		return f.special(s, c)
	}
	argument := s.evalArguments(c.argument)
	return s.apply(f, c.name, argument, c.at)
}

// evalArguments is Eval, except that NoValue keeps its place in a list of arguments, as null.
func (s *Scope) evalArguments(argument *document.Value) *document.Value {
	orNull := func(expression *document.Value) *document.Value {
		if v := s.Eval(expression); v != nil {
			return v
		}
		return &document.Value{Span: expression.Span}
	}
	if argument.Kind != document.List {
		return orNull(argument)
	}
	arguments := document.NewList(make([]*document.Value, len(argument.Items)), argument.Span)
	for i, item := range argument.Elements() {
		arguments.Items[i] = orNull(item)
	}
	return arguments
}

// apply computes a function. If its arguments have leeway, so has its result.
func (s *Scope) apply(f *Function, name string, argument *document.Value, at source.Span) *document.Value {
	attempt := Call{Name: name, At: at, template: s.Template, deciding: s.deciding}
	result := f.compute(new(attempt), argument)
	if result == nil || f.Compute == nil || !s.spend(1+len(result.Text)/80+len(result.Items), at) {
		return result
	}
	depth := -1
	if f.Needs == Outline {
		depth = 1
	}
	var loose []*document.Value
	if !collectLoose(argument, depth, &loose) || len(loose) == 0 {
		return result
	}
	leeway := &document.Leeway{Parameter: result.Parameter(), Resource: result.Refers()}
	for _, v := range loose {
		undecided := v.Kind == document.Unknown
		leeway.Range = leeway.Range || v.Leeway.Range
		leeway.Open = leeway.Open || undecided && (v.Leeway.Open || v.Leeway.Range && !f.Monotone)
	}
	if leeway.Open && result.Kind == document.Unknown && !result.Leeway.Open { // the function has bounded it
		return result
	}
	leeway.Range = leeway.Range && f.Monotone && !leeway.Open
	attempt.quiet = true
	leeway.Choices = sync.OnceValue(func() []document.Choice { return f.outcomes(attempt, argument, loose) })
	varied := *result
	varied.Leeway = leeway
	return &varied
}

func (f *Function) compute(c *Call, argument *document.Value) *document.Value {
	switch c.Args = []*document.Value{argument}; {
	case f.Single:
	case argument.Kind == document.Unknown || argument.Kind == document.Null && argument.Via != nil:
		return c.Unknown()
	case argument.Kind != document.List || len(argument.Items) < len(f.Takes)-f.Optional || len(argument.Items) > len(f.Takes) && !f.Variadic:
		return c.Fail(&document.Value{Span: c.At}, "takes %s", f.Usage)
	default:
		c.Args = c.Args[:0]
		for _, item := range argument.Elements() {
			c.Args = append(c.Args, item)
		}
	}
	known := f.Compute != nil
	for i, v := range c.Args {
		switch takes := f.Takes[min(i, len(f.Takes)-1)]; {
		case v.Kind == document.Unknown:
			known = known && f.Needs == Nothing
		case takes&(1<<v.Kind) != 0:
			known = known && (f.Needs != Everything || v.FirstUnknown() == nil)
		case v.Kind == document.Null: // an optional parameter, left out
			known = false
		case f.Single:
			return c.Fail(v, "takes %s, not %s", takes, v.Describe())
		default:
			return c.Fail(v, "takes %s, so argument %d must be %s, not %s", f.Usage, i+1, takes, v.Describe())
		}
	}
	if !known && f.Indexes && c.Args[1].Refers() != "" {
		return document.NewReference(strings.TrimSuffix(c.Args[1].Refers()+"["+c.Args[0].Text+"]", "[]"), c.At)
	} else if !known {
		return c.Unknown()
	}
	return f.Compute(c)
}
