package ros

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/gojq"

	"caplint/linter/dialect/template"
	"caplint/linter/document"
	"caplint/linter/finding"
)

// encode writes JSON as Python does: in the order given, with a space after each comma and colon.
func encode(v *value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, encode(item))
	}
	for _, field := range v.Fields {
		parts = append(parts, strconv.Quote(field.Name)+": "+encode(field.Value))
	}
	switch v.Kind {
	case document.List:
		return "[" + strings.Join(parts, ", ") + "]"
	case document.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	}
	scalar, _ := json.Marshal(v.Native()) // native values always marshal
	return string(scalar)
}

// decoded returns a collection that may be given as JSON text, or nil if the text is not JSON.
func decoded(v *value) *value {
	if v.Is(document.String) {
		return template.ParseJSON(v)
	}
	return v
}

// selectFrom is Fn::Select. A miss gives the default, and fails only if there is an error text.
func selectFrom(c *call) *value {
	key, from := c.Args[0], decoded(c.Args[1])
	if from == nil && c.Args[1].Text != "" {
		return c.Fail(c.Args[1], "selects from a list, a map or JSON text, not %s", c.Args[1].Describe())
	}
	if v := from.Get(key.Text); v != nil {
		return v
	}
	if from.Is(document.List) {
		i, err := strconv.Atoi(key.Text)
		if i < 0 {
			i += len(from.Items)
		}
		switch {
		case strings.Contains(key.Text, ":"):
			return slice(c, from)
		case err != nil:
			return c.Fail(key, "selects from a list by a whole number or a slice, not %s", key.Describe())
		case i >= 0 && i < len(from.Items):
			return from.Part(from.Items[i])
		}
	}
	switch {
	case c.Arg(3) != nil:
		return c.Fail(key, "finds no %s: %s", key.Describe(), c.Args[3].Text)
	case c.Arg(2) != nil:
		return c.Args[2]
	case c.Args[1].Absent() || c.Args[1].Via != nil && c.Args[1].Text == "" && len(c.Args[1].Items) == 0:
		return c.Unknown() // an optional parameter, to be filled in
	}
	return document.NewString("", c.At)
}

// slice is Python's start:stop:step.
func slice(c *call, from *value) *value {
	parts, n := append(strings.Split(c.Args[0].Text, ":"), ""), len(from.Items)
	bounds := []int{0, n, 1}
	if strings.HasPrefix(parts[2], "-") {
		bounds[0], bounds[1] = n-1, -1
	}
	lowest, highest := min(bounds[0], bounds[1]), max(bounds[0], bounds[1])
	for i, part := range parts[:3] {
		if part == "" {
			continue
		}
		given, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || len(parts) > 4 || i == 2 && given == 0 {
			return c.Fail(c.Args[0], "takes a slice as start:stop:step, not %s", c.Args[0].Describe())
		}
		if bounds[i] = min(max(given, -n-1), n+1); i < 2 {
			if given < 0 {
				given += n
			}
			bounds[i] = min(max(given, lowest), highest)
		}
	}
	sliced := document.NewList(nil, c.At)
	for i, step := bounds[0], bounds[2]; step > 0 && i < bounds[1] || step < 0 && i > bounds[1]; i += step {
		sliced.Items = append(sliced.Items, from.Part(from.Items[i]))
	}
	return sliced
}

func contains(c *call) *value {
	certain := c.Args[0].Is(document.List)
	for _, item := range c.Args[0].Items {
		same, known := c.Same(item, c.Args[1])
		if certain = certain && known; same {
			return document.NewBool(true, c.At)
		}
	}
	if !certain {
		return c.Unknown()
	}
	return document.NewBool(false, c.At)
}

func eachMemberIn(c *call) *value {
	members := map[string]bool{}
	for _, item := range c.Args[1].Items {
		members[encode(item)] = true
	}
	return document.NewBool(!slices.ContainsFunc(c.Args[0].Items, func(item *value) bool { return !members[encode(item)] }), c.At)
}

func index(c *call) *value {
	if i := slices.IndexFunc(c.Args[1].Items, c.Args[0].Equal); i >= 0 {
		return document.NewNumber(float64(i), c.At)
	}
	return &value{Span: c.At}
}

func listMerge(c *call) *value {
	merged := document.NewList(nil, c.At)
	for _, each := range c.Args {
		for _, item := range each.Elements() {
			merged.Items = append(merged.Items, item)
		}
	}
	return merged
}

func mergeMap(c *call) *value {
	merged := document.NewMap(nil, c.At)
	for _, each := range c.Args {
		merged = merged.Overlaid(each)
	}
	return merged
}

// mergeMapToList zips lists into maps. A short list repeats its last item.
func mergeMapToList(c *call) *value {
	var columns []document.Field
	rows := 0
	for _, each := range c.Args {
		for column := range each.Entries() {
			if column.Value.Is(document.Unknown) {
				return c.Unknown()
			} else if !column.Value.Is(document.List) && !column.Value.Absent() {
				return c.Fail(column.Value, "takes maps of lists, not of %s", column.Value.Describe())
			}
			columns, rows = append(columns, column), max(rows, len(column.Value.Items))
		}
	}
	if rows*len(columns) > template.MaxValue {
		return c.Report(finding.New(finding.LimitExceeded, c.At, "%s expands past the limit of %d values", c.Name, template.MaxValue))
	}
	zipped := document.NewList(nil, c.At)
	for i := range rows {
		var row []document.Field
		for _, column := range columns {
			if items := column.Value.Items; len(items) > 0 {
				column.Value = column.Value.Part(items[min(i, len(items)-1)])
				row = append(row, column)
			}
		}
		zipped.Items = append(zipped.Items, document.NewMap(nil, c.At).With(row...))
	}
	return zipped
}

func selectMapList(c *call) *value {
	selected := document.NewList(nil, c.At)
	for _, item := range c.Args[1].Elements() {
		switch v := item.Get(c.Args[0].Text); {
		case item.Is(document.Unknown):
			return c.Unknown()
		case !item.Is(document.Map):
			return c.Fail(item, "takes a list of maps, not of %s", item.Describe())
		case v != nil:
			selected.Items = append(selected.Items, v)
		}
	}
	return selected
}

// memberListToMap reads items such as .member.0.Name=key and .member.0.Value=value.
func memberListToMap(c *call) *value {
	written := map[string]string{}
	var members []string
	for _, item := range c.Args[2].Elements() {
		path, v, ok := strings.Cut(item.Text, "=")
		if !ok {
			return c.Fail(item, "takes items of the form key=value, not %s", item.Describe())
		}
		if member, isKey := strings.CutSuffix(path, "."+c.Args[0].Text); isKey {
			members = append(members, member)
		}
		written[path] = v
	}
	var fields []document.Field
	for _, member := range members {
		if v, ok := written[member+"."+c.Args[1].Text]; ok {
			fields = append(fields, document.Field{Name: written[member+"."+c.Args[0].Text], Key: c.At, Value: document.NewString(v, c.At)})
		}
	}
	return document.NewMap(nil, c.At).With(fields...)
}

func getJSONValue(c *call) *value {
	from := decoded(c.Args[1])
	switch v := from.Get(c.Args[0].Text); {
	case !from.Is(document.Map) && c.Args[1].Text != "":
		return c.Fail(c.Args[1], "takes a map or its JSON text, not %s", c.Args[1].Describe())
	case v == nil:
		return &value{Span: c.At}
	case v.Is(document.Unknown) || v.Absent():
		return v
	case v.Scalar():
		return v.Converted(document.String, v.Text)
	case v.FirstUnknown() != nil:
		return c.Unknown()
	default:
		return computed(c, encode(v))
	}
}

const jqTime = 250 * time.Millisecond

// jq runs a script. One that gojq cannot run may still be one that jq can, so its result is only unknown.
func jq(c *call) *value {
	all := c.Args[0].Text == "All"
	if !all && c.Args[0].Text != "First" {
		return c.Fail(c.Args[0], "takes First or All, not %s", c.Args[0].Describe())
	}
	query, err := gojq.Parse(c.Args[1].Text)
	input := decoded(c.Args[2])
	if err != nil || input == nil {
		return c.Unknown()
	}
	ctx, cancel := context.WithTimeout(context.Background(), jqTime)
	defer cancel()
	results, room := document.NewList(nil, c.At), template.MaxValue
	for outputs := query.RunWithContext(ctx, input.Native()); all || len(results.Items) == 0; {
		output, more := outputs.Next()
		_, failed := output.(error)
		switch {
		case !more && all:
			return results
		case ctx.Err() != nil || !fits(output, &room):
			return c.Report(finding.New(finding.LimitExceeded, c.At,
				"%s runs past the limit of %v, or of %d values", c.Name, jqTime, template.MaxValue))
		case failed:
			return c.Unknown()
		}
		results.Items = append(results.Items, document.FromNative(output, c.At))
	}
	return results.Items[0]
}

// fits counts the values in jq's output against the room that is left. Its parts may be shared, and so far more than they seem.
func fits(output any, room *int) bool {
	switch *room--; output := output.(type) {
	case string:
		*room -= len(output) / 80
	case []any:
		return !slices.ContainsFunc(output, func(item any) bool { return !fits(item, room) })
	case map[string]any:
		for _, field := range output {
			if !fits(field, room) {
				return false
			}
		}
	}
	return *room >= 0
}
