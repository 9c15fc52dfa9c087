package capacity

import (
	"math"
	"time"
)

// moment is milliseconds since 1970.
type moment int64

const (
	always  moment = math.MinInt64
	forever moment = math.MaxInt64
)

// Window is when a claim holds, its end excluded. A zero time leaves that side open.
type Window struct{ Start, End time.Time }

// load is an amount over time.
type load struct {
	first Amount // until the first step
	steps []step
}

type step struct {
	at    moment
	level Amount
}

func (w Window) load(amount Amount) load {
	var l load
	if w.Start.IsZero() {
		l.first = amount
	} else if amount > 0 {
		l.steps = append(l.steps, step{moment(w.Start.UnixMilli()), amount})
	}
	if !w.End.IsZero() && amount > 0 {
		l.steps = append(l.steps, step{moment(w.End.UnixMilli()), 0})
	}
	return l
}

func (l load) at(when moment) Amount {
	level := l.first
	for _, s := range l.steps {
		if s.at > when {
			break
		}
		level = s.level
	}
	return level
}

// peak returns the highest level, and when it is first reached.
func (l load) peak() (Amount, moment) {
	top := step{always, l.first}
	for _, s := range l.steps {
		if s.level > top.level {
			top = s
		}
	}
	return top.level, top.at
}

func larger(a, b Amount) Amount { return max(a, b) }

// combine joins loads moment by moment. Halving keeps many windows at n log n.
func combine(loads []load, join func(a, b Amount) Amount) load {
	switch len(loads) {
	case 0:
		return load{}
	case 1:
		return loads[0]
	}
	a, b := combine(loads[:len(loads)/2], join), combine(loads[len(loads)/2:], join)
	joined := load{first: join(a.first, b.first)}
	if len(a.steps)+len(b.steps) > 0 {
		joined.steps = make([]step, 0, len(a.steps)+len(b.steps))
	}
	for len(a.steps)+len(b.steps) > 0 {
		next := min(a.next(), b.next())
		a.advance(next)
		b.advance(next)
		joined.steps = append(joined.steps, step{next, join(a.first, b.first)})
	}
	return joined
}

func (l *load) next() moment {
	if len(l.steps) == 0 {
		return forever
	}
	return l.steps[0].at
}

func (l *load) advance(to moment) {
	if l.next() == to {
		l.first, l.steps = l.steps[0].level, l.steps[1:]
	}
}
