// Package capacity counts the accelerators that resources take.
//
// Each resource becomes a Holding: a small tree of claims, which add up, stand
// as alternatives or share a cap. Measure totals holdings through a Filter.
package capacity

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Amount is an exact count that may be a fraction. It saturates at Unlimited, so it never overflows into a pass.
type Amount int64

// One is divisible by every share that a GPU is sold in, and by 10,000.
const (
	One       Amount = 5_040_000
	Unlimited Amount = math.MaxInt64
)

// AmountOf converts a number. A negative one is 0.
func AmountOf(n float64) Amount {
	if n >= float64(Unlimited/One) {
		return Unlimited
	}
	whole, part := math.Modf(max(n, 0))
	return Amount(whole)*One + Amount(math.Round(part*float64(One)))
}

// Plus adds.
func (a Amount) Plus(b Amount) Amount {
	if a > Unlimited-b {
		return Unlimited
	}
	return a + b
}

// Minus subtracts a smaller amount. Unlimited stays so.
func (a Amount) Minus(b Amount) Amount {
	if a == Unlimited {
		return a
	}
	return a - b
}

// Times multiplies.
func (a Amount) Times(b Amount) Amount {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if a != 0 && b != 0 && (a == Unlimited || b == Unlimited || high >= uint64(One)/2) {
		return Unlimited
	}
	product, _ := bits.Div64(high, low, uint64(One))
	return Amount(product)
}

// Float returns the nearest float.
func (a Amount) Float() float64 { return float64(a) / float64(One) }

// String writes the amount to four decimal places at most.
func (a Amount) String() string {
	if a == Unlimited {
		return "over a trillion"
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(a.Float(), 'f', 4, 64), "0"), ".")
}

// MarshalJSON writes the amount as a number.
func (a Amount) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, a.Float(), 'f', -1, 64), nil
}

// Bounds is an amount that is known to lie between two others.
type Bounds struct{ Low, High Amount }

// Plus adds.
func (b Bounds) Plus(other Bounds) Bounds {
	return Bounds{b.Low.Plus(other.Low), b.High.Plus(other.High)}
}

// Exact reports whether the amount is known.
func (b Bounds) Exact() bool { return b.Low == b.High }

// String gives "8", "8 to 16", "at least 8" or "unknown".
func (b Bounds) String() string {
	switch {
	case b.Exact():
		return b.Low.String()
	case b.High != Unlimited:
		return b.Low.String() + " to " + b.High.String()
	case b.Low > 0:
		return "at least " + b.Low.String()
	}
	return "unknown"
}
