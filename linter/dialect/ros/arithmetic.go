package ros

import (
	"encoding/binary"
	"math"
	"net/netip"
	"slices"
	"strconv"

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

// least is Fn::Min. Beside a known number, even an unknown one is bounded.
func least(c *call) *value {
	unknown, given := c.Unknown(), len(c.Args)
	c.Args = slices.DeleteFunc(c.Args, func(v *value) bool { return v.Is(document.Unknown) })
	result := extreme(slices.Min[[]float64])(c)
	if len(c.Args) == given {
		return result
	}
	if result.Is(document.Number) {
		ends := []document.Choice{{Value: document.NewNumber(0, c.At)}, {Value: result}}
		unknown.Leeway.Open, unknown.Leeway.Range, unknown.Leeway.Choices = false, true, func() []document.Choice { return ends }
	}
	return unknown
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
