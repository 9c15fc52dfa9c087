package document

import (
	"errors"
	"math"
	"strings"
	"time"
)

// ErrNotTime reports a value that is no timestamp. Its text completes "must be …".
var ErrNotTime = errors.New("a date such as 2027-03-01, a time such as 2027-03-01T09:00:00Z, or seconds since 1970")

// Time reads a timestamp as the clouds' tools write them: ISO 8601, with a T or
// a space and in UTC if it has no offset, or seconds or milliseconds since 1970.
// A form whose day and month could be swapped is refused.
func (v *Value) Time() (time.Time, error) {
	if n, ok := v.Float(); ok {
		const firstMillisecond = 1e11 // as seconds, past the year 5000
		if n < firstMillisecond {
			n *= 1000
		}
		if n < 0 || n >= firstMillisecond*1000 {
			return time.Time{}, ErrNotTime
		}
		return time.UnixMilli(int64(math.Round(n))).UTC(), nil
	}
	text := strings.Replace(strings.ToUpper(strings.TrimSpace(v.Str())), " ", "T", 1)
	text = strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "/", "-")
	for _, clock := range []string{"T15:04:05", "T15:04", ""} {
		for _, zone := range []string{"Z07:00", "", "Z0700", "Z07", "UTC"} {
			if t, err := time.Parse("2006-1-2"+clock+zone, text); err == nil {
				return t.UTC(), nil
			}
		}
	}
	return time.Time{}, ErrNotTime
}
