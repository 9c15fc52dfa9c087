package ros

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	errInexact = errors.New("inexact") // Alibaba's own sources disagree on what 5/2 is
	tokenForm  = regexp.MustCompile(`\{\d+\}|\d*\.?\d+\.?(?:[eE][-+]?\d+)?|//|\S`)
)

func calculate(c *call) *value {
	slots, instead := numbers(c, slices.Collect(c.Arg(2).Values()))
	if instead != nil {
		return instead
	}
	const longest = 1000
	e := calculator{tokens: tokenForm.FindAllString(c.Args[0].Text, longest+1), slots: slots}
	if len(e.tokens) > longest {
		return c.Unknown()
	}
	// A remainder, or a number that is used twice, may peak between the ends of a range.
	c.Erratic = slices.Contains(e.tokens, "%") || strings.Count(c.Args[0].Text, "{") > len(slots)
	c.Falls = strings.ContainsAny(c.Args[0].Text, "-/")
	result := e.sum()
	if len(e.tokens) > 0 {
		e.fail("has an unexpected " + strconv.Quote(e.tokens[0]))
	}
	switch {
	case errors.Is(e.err, errInexact):
		return c.Unknown()
	case e.err != nil:
		return c.Fail(c.Args[0], "%v in %s", e.err, c.Args[0].Describe())
	}
	return rounded(c, result.n, c.Args[1])
}

// calculator evaluates + - * / // % and brackets, by recursive descent.
type calculator struct {
	tokens []string
	slots  []float64
	err    error
}

type operand struct {
	n     float64
	float bool // as opposed to Python's int
}

func (e *calculator) fail(why string) {
	if e.err == nil {
		e.err = errors.New(why)
	}
}

func (e *calculator) take(wanted ...string) string {
	if len(e.tokens) == 0 || len(wanted) > 0 && !slices.Contains(wanted, e.tokens[0]) {
		return ""
	}
	token := e.tokens[0]
	e.tokens = e.tokens[1:]
	return token
}

func (e *calculator) sum() operand {
	a := e.product()
	for op := e.take("+", "-"); op != ""; op = e.take("+", "-") {
		b := e.product()
		if op == "-" {
			b.n = -b.n
		}
		a = operand{a.n + b.n, a.float || b.float}
	}
	return a
}

func (e *calculator) product() operand {
	a := e.unary()
	for op := e.take("*", "/", "//", "%"); op != ""; op = e.take("*", "/", "//", "%") {
		b := e.unary()
		switch a.float = a.float || b.float; {
		case op == "*":
			a.n *= b.n
		case b.n == 0:
			e.fail("divides by zero")
		case op == "//":
			a.n = math.Floor(a.n / b.n)
		case op == "%":
			a.n -= b.n * math.Floor(a.n/b.n)
		case !a.float && math.Mod(a.n, b.n) != 0 && e.err == nil:
			e.err = errInexact
		default:
			a.n /= b.n
		}
	}
	return a
}

func (e *calculator) unary() operand {
	token := e.take()
	n, notNumber := strconv.ParseFloat(token, 64)
	slot, notSlot := strconv.Atoi(strings.Trim(token, "{}"))
	switch {
	case token == "+":
		return e.unary()
	case token == "-":
		a := e.unary()
		return operand{-a.n, a.float}
	case token == "(":
		a := e.sum()
		if e.take(")") == "" {
			e.fail("lacks a closing bracket")
		}
		return a
	case notNumber == nil:
		return operand{n, strings.ContainsAny(token, ".eE")}
	case notSlot == nil && slot < len(e.slots):
		return operand{e.slots[slot], e.slots[slot] != math.Trunc(e.slots[slot])}
	case notSlot == nil:
		e.fail("has no number for " + token)
	case token == "":
		e.fail("ends too soon")
	default:
		e.fail("has an unexpected " + strconv.Quote(token))
	}
	return operand{n: 1}
}
