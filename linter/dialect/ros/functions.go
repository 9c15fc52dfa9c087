package ros

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"

	"caplint/linter/dialect/template"
	"caplint/linter/document"
)

const (
	null     = template.Null
	number   = template.Number
	text     = template.String
	list     = template.List
	mapping  = template.Map
	scalar   = template.Scalar
	anything = template.Any
	numeric  = number | text

	// early is the sections that are evaluated before any resource exists.
	early = template.Conditions | template.Count
)

type (
	call  = template.Call
	kinds = []template.Kinds
	value = document.Value
)

// functions are those that ROS has beyond the shared ones.
var functions = map[string]*template.Function{
	"Fn::Replace": {Usage: "[{old: new}, text]", Takes: kinds{mapping, scalar | null}, Compute: replace},
	"Fn::Str":     {Single: true, Takes: kinds{anything}, Monotone: true, Compute: func(c *call) *value { return computed(c, str(c.Args[0])) }},
	"Fn::Indent":  {Usage: "[text, level, width]", Takes: kinds{text, numeric, numeric, anything}, Optional: 2, Compute: indent},
	"Fn::Base64":  {Single: true, Takes: kinds{scalar}, NotIn: early, Compute: func(c *call) *value { return c.Args[0] }},
	"Fn::Base64Encode": {
		Single: true, Takes: kinds{scalar}, Compute: func(c *call) *value {
			return computed(c, base64.StdEncoding.EncodeToString([]byte(c.Args[0].Text)))
		},
	},
	"Fn::Base64Decode": {Single: true, Takes: kinds{text}, Compute: base64Decode},
	"Fn::MatchPattern": {Usage: "[pattern, text]", Takes: kinds{text, scalar}, Compute: matchPattern},

	"Fn::Select": {
		Usage: "[key, list or map, default]", Takes: kinds{scalar, list | mapping | text | null, anything, text},
		Optional: 2, Needs: template.Outline, Indexes: true, Compute: selectFrom,
	},
	"Fn::Contains":     {Usage: "[list, value]", Takes: kinds{list, anything}, Needs: template.Nothing, Compute: contains},
	"Fn::EachMemberIn": {Usage: "[list, list]", Takes: kinds{list, list}, Compute: eachMemberIn},
	"Fn::Any": {
		Single: true, Takes: kinds{list}, Compute: func(c *call) *value {
			return document.NewBool(slices.ContainsFunc(c.Args[0].Items, truthy), c.At)
		},
	},
	"Fn::Length":    {Single: true, Takes: kinds{text | list | mapping | null}, Needs: template.Outline, Compute: length},
	"Fn::Index":     {Usage: "[value, list]", Takes: kinds{anything, list}, Compute: index},
	"Fn::ListMerge": {Usage: "a list of lists", Takes: kinds{list | null}, Variadic: true, Needs: template.Outline, Compute: listMerge},
	"Fn::MergeMap": {
		Usage: "[map, map]", Takes: kinds{mapping | null, mapping | null}, Variadic: true, Needs: template.Outline, Compute: mergeMap,
	},
	"Fn::MergeMapToList": {
		Usage: "a list of maps of lists", Takes: kinds{mapping | null}, Variadic: true, Needs: template.Outline, Compute: mergeMapToList,
	},
	"Fn::SelectMapList":   {Usage: "[key, list of maps]", Takes: kinds{scalar, list}, Needs: template.Outline, Compute: selectMapList},
	"Fn::MemberListToMap": {Usage: "[key field, value field, list]", Takes: kinds{text, text, list}, Compute: memberListToMap},
	"Fn::GetJsonValue":    {Usage: "[key, JSON text or map]", Takes: kinds{scalar, text | mapping}, Needs: template.Outline, Compute: getJSONValue},
	"Fn::Jq":              {Usage: "[First or All, script, value]", Takes: kinds{text, text, anything}, Compute: jq},

	"Fn::Add": {
		Usage: "a list of two or more numbers, lists or maps", Takes: kinds{anything, anything},
		Variadic: true, Needs: template.Outline, Monotone: true, Compute: add,
	},
	"Fn::Min": {
		Usage: "a list of numbers", Takes: kinds{scalar | null}, Optional: 1, Variadic: true, Needs: template.Nothing, Monotone: true, Compute: least,
	},
	"Fn::Max": {
		Usage: "a list of numbers", Takes: kinds{scalar | null}, Optional: 1, Variadic: true, Monotone: true, Compute: extreme(slices.Max[[]float64]),
	},
	"Fn::Avg": {Usage: "[digits, list of numbers]", Takes: kinds{numeric, list}, Monotone: true, Compute: average},
	"Fn::Calculate": {
		Usage: "[expression, digits, list of numbers]", Takes: kinds{numeric, numeric, list}, Optional: 1, Monotone: true, Compute: calculate,
	},
	"Fn::Cidr": {Usage: "[IPv4 block, count, bits]", Takes: kinds{text, numeric, numeric}, Compute: cidr},

	"Fn::FormatTime":         {Single: true, Takes: kinds{text | list}},
	"Fn::GetStackOutput":     {Usage: "[stack, output, region]", Takes: kinds{text, text, text}, Optional: 1, NotIn: early},
	"Fn::MarketplaceImage":   {Single: true, Takes: kinds{text}, NotIn: early},
	"Fn::ResourceFacade":     {Single: true, Takes: kinds{text}, NotIn: early},
	"Fn::TransformNamespace": {Usage: "[Condition or DependsOn, namespace, value]", Takes: kinds{text, text, anything}},
}

func computed(c *call, s string) *value { return c.Text(len(s), func() string { return s }) }

// truthy is Python's idea of truth, as ROS is written in it.
func truthy(v *value) bool {
	n, _ := v.Float()
	return v.Is(document.Bool) && v.Text == "true" || v.Is(document.Number) && n != 0 ||
		v.Is(document.String) && v.Text != "" || len(v.Items)+len(v.Fields) > 0
}

// str writes a value as Python would.
func str(v *value) string {
	if v.Is(document.Bool) {
		return strings.ToUpper(v.Text[:1]) + v.Text[1:]
	} else if v.Scalar() {
		return v.Text
	}
	return encode(v)
}

func replace(c *call) *value {
	if c.Args[1].Absent() {
		return c.Args[1]
	}
	result := c.Args[1]
	for pair := range c.Args[0].Entries() {
		from, with := result.Text, ""
		if !pair.Value.Absent() {
			with = str(pair.Value)
		}
		size := len(from) + strings.Count(from, pair.Name)*len(with)
		if result = c.Text(size, func() string { return strings.ReplaceAll(from, pair.Name, with) }); result.Is(document.Unknown) {
			break
		}
	}
	return result
}

func indent(c *call) *value {
	level, ok := whole(c.Args[1], 0, 20)
	if !ok {
		return c.Fail(c.Args[1], "takes a level from 0 to 20, not %s", c.Args[1].Describe())
	}
	width, ok := whole(c.Arg(2), 0, 4)
	if c.Arg(2) == nil {
		width = 2
	} else if !ok {
		return c.Fail(c.Args[2], "takes a width from 0 to 4, not %s", c.Args[2].Describe())
	}
	margin, from := strings.Repeat(" ", level*width), c.Args[0].Text
	return c.Text(len(from)+(strings.Count(from, "\n")+1)*len(margin), func() string {
		var indented strings.Builder
		for line := range strings.Lines(from) {
			indented.WriteString(margin + line)
		}
		return indented.String()
	})
}

func base64Decode(c *call) *value {
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(c.Args[0].Text), ""))
	if err != nil {
		return c.Fail(c.Args[0], "takes Base64 text, not %s", c.Args[0].Describe())
	}
	return computed(c, string(decoded))
}

func matchPattern(c *call) *value {
	matches, err := template.Matches(c.Args[0].Text, c.Args[1].Text, true)
	if err != nil { // Python may take a pattern that this engine does not
		return c.Unknown()
	}
	return document.NewBool(matches, c.At)
}

func length(c *call) *value {
	v := c.Args[0]
	return document.NewNumber(float64(utf8.RuneCountInString(v.Text)+len(v.Items)+len(v.Fields)), c.At)
}
