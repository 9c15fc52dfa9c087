package ros

import (
	"encoding/binary"
	"errors"
	"math"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"caplint/linter/document"
)

// whole returns a whole number within a range.
func whole(v *value, least, most int) (int, bool) {
	n, ok := v.Float()
	return int(n), ok && n == math.Trunc(n) && n >= float64(least) && n <= float64(most)
}

// numbers reads values as numbers. If one is not, it returns the function's result instead.
func numbers(c *call, values []*value) (ns []float64, instead *value) {
	for _, v := range values {
		n, ok := v.Float()
		if v.Absent() {
			return nil, v
		} else if !ok {
			return nil, c.Fail(v, "takes numbers, not %s", v.Describe())
		}
		ns = append(ns, n)
	}
	return ns, nil
}

func total(ns []float64) (sum float64) {
	for _, n := range ns {
		sum += n
	}
	return sum
}

// finite returns a computed number. Infinity less infinity is none.
func finite(c *call, n float64) *value {
	if math.IsNaN(n) {
		return c.Unknown()
	}
	return document.NewNumber(n, c.At)
}

func add(c *call) *value {
	kind := c.Args[0].Kind
	if i := slices.IndexFunc(c.Args, (*value).Absent); i >= 0 {
		return c.Args[i]
	}
	if kind != document.List && kind != document.Map {
		ns, instead := numbers(c, c.Args)
		if instead != nil {
			return instead
		}
		return finite(c, total(ns))
	}
	merged := document.NewMap(nil, c.At)
	for _, v := range c.Args {
		if v.Kind != kind {
			return c.Fail(v, "adds values of one kind, not %s to %s", v.Describe(), kind)
		}
		merged = merged.With(slices.Collect(v.Entries())...)
	}
	if kind == document.List {
		return listMerge(c)
	}
	return merged
}

func extreme(pick func([]float64) float64) func(*call) *value {
	return func(c *call) *value {
		ns, instead := numbers(c, c.Args)
		switch {
		case instead != nil:
			return instead
		case len(ns) == 0:
			return &value{Span: c.At}
		}
		return document.NewNumber(pick(ns), c.At)
	}
}

func rounded(c *call, n float64, digits *value) *value {
	places, ok := whole(digits, 0, 100)
	if !ok {
		return c.Fail(digits, "takes a whole number of digits, not %s", digits.Describe())
	}
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'f', places, 64), 64)
	return finite(c, n)
}

func average(c *call) *value {
	ns, instead := numbers(c, slices.Collect(c.Args[1].Values()))
	if instead != nil {
		return instead
	}
	return rounded(c, total(ns)/float64(len(ns)), c.Args[0])
}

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

// cidr cuts a block into a number of smaller ones, each with so many host bits.
func cidr(c *call) *value {
	block, err := netip.ParsePrefix(c.Args[0].Text)
	count, countOK := whole(c.Args[1], 1, 256)
	bits, bitsOK := whole(c.Args[2], 1, 32)
	switch {
	case err != nil || !block.Addr().Is4():
		return c.Fail(c.Args[0], "takes an IPv4 block, not %s", c.Args[0].Describe())
	case !countOK:
		return c.Fail(c.Args[1], "takes a count from 1 to 256, not %s", c.Args[1].Describe())
	case !bitsOK:
		return c.Fail(c.Args[2], "takes from 1 to 32 bits, not %s", c.Args[2].Describe())
	case uint64(count)<<bits > 1<<(32-block.Bits()):
		return c.Fail(c.Args[1], "cannot fit %d blocks of %d bits in %s", count, bits, block)
	}
	first := binary.BigEndian.Uint32(block.Masked().Addr().AsSlice())
	blocks := document.NewList(nil, c.At)
	for i := range uint32(count) {
		address := netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, first+i<<bits)))
		blocks.Items = append(blocks.Items, document.NewString(netip.PrefixFrom(address, 32-bits).String(), c.At))
	}
	return blocks
}
