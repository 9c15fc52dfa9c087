package terraform

import (
	"errors"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"caplint/linter/document"
	"caplint/linter/source"
)

const unknownFunction = "unknown"

// functions holds what go-cty has of Terraform's functions, and the few others
// that counts are made with. Any other, such as templatefile or sensitive, gives an unknown value.
var functions = sync.OnceValue(func() map[string]function.Function {
	all := map[string]function.Function{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc,

		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc, "max": stdlib.MaxFunc,
		"min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc,

		"chomp": stdlib.ChompFunc, "format": bounded(stdlib.FormatFunc),
		"formatlist": bounded(stdlib.FormatListFunc), "join": bounded(stdlib.JoinFunc),
		"lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc,
		"split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
		"substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc,
		"trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc,
		"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		"formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc,

		"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc,
		"contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc,
		"keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc, "range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc,
		"setintersection": stdlib.SetIntersectionFunc, "setproduct": bounded(stdlib.SetProductFunc), "setsubtract": stdlib.SetSubtractFunc,
		"setunion": stdlib.SetUnionFunc, "slice": stdlib.SliceFunc, "sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,

		"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
		"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),

		"length": define(1, length), "lookup": define(2, lookup), "coalesce": define(1, coalesce), "one": define(1, one), "sum": define(1, sum),
		"index": define(2, index), "replace": bounded(define(3, replace)), "alltrue": quantifier(false), "anytrue": quantifier(true),
		"startswith": predicate(strings.HasPrefix), "endswith": predicate(strings.HasSuffix), "strcontains": predicate(strings.Contains),
		"basename":   define(1, func(args []cty.Value) (cty.Value, error) { return cty.StringVal(path.Base(args[0].AsString())), nil }),
		"yamldecode": define(1, yamlDecode),

		unknownFunction: define(0, func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil }),
	}
	const onText = "chomp lower regex regexall replace split strrev substr title trim trimprefix trimsuffix upper startswith endswith strcontains"
	for name := range strings.FieldsSeq(onText) {
		all[name] = onKnownText(all[name])
	}
	return all
})

// onKnownText guards a function that looks inside strings. A reference stands for text that is not known.
func onKnownText(f function.Function) function.Function {
	return define(0, func(args []cty.Value) (cty.Value, error) {
		for _, arg := range args {
			if arg.IsKnown() && !arg.IsNull() && arg.Type() == cty.String && strings.Contains(arg.AsString(), referenceMark) {
				return cty.DynamicVal, nil
			}
		}
		return f.Call(args)
	})
}

var errArgument = errors.New("wrong argument")

// define makes a function whose first so many arguments must be known. go-cty turns a panic over a wrong type into an error.
func define(known int, compute func(args []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			for _, arg := range args[:known] {
				if !arg.IsKnown() {
					return cty.DynamicVal, nil
				}
			}
			return compute(args)
		},
	})
}

var wideField = regexp.MustCompile(`%[-+# 0.]*\d{6}`)

// bounded guards a function whose result may be as large as the product of its arguments. Past the limit it is unknown.
func bounded(f function.Function) function.Function {
	return define(0, func(args []cty.Value) (cty.Value, error) {
		size, longest := 1.0, [2]float64{1, 1}
		for _, arg := range args {
			n := 1.0
			switch {
			case !arg.IsKnown() || arg.IsNull():
			case arg.Type() == cty.String && wideField.MatchString(arg.AsString()):
				return cty.DynamicVal, nil
			case arg.Type() == cty.String:
				n = float64(len(arg.AsString()))
			case arg.CanIterateElements():
				n = float64(arg.LengthInt())
				size *= n
			}
			longest = [2]float64{max(longest[0], n), max(longest[1], min(longest[0], n))}
		}
		if size > MaxValue || longest[0]*longest[1] > 100*MaxValue {
			return cty.DynamicVal, nil
		}
		return f.Call(args)
	})
}

func length(args []cty.Value) (cty.Value, error) {
	if args[0].Type() == cty.String {
		return stdlib.Strlen(args[0])
	}
	return args[0].Length(), nil
}

func lookup(args []cty.Value) (cty.Value, error) {
	if v, ok := args[0].AsValueMap()[fromCty(args[1], source.Span{}).Text]; ok {
		return v, nil
	} else if len(args) > 2 {
		return args[2], nil
	}
	return cty.NilVal, errArgument
}

func coalesce(args []cty.Value) (cty.Value, error) {
	for _, arg := range args {
		if !arg.IsKnown() || !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
			return arg, nil
		}
	}
	return cty.NilVal, errArgument
}

func one(args []cty.Value) (cty.Value, error) {
	switch items := args[0].AsValueSlice(); len(items) {
	case 0:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case 1:
		return items[0], nil
	}
	return cty.NilVal, errArgument
}

func sum(args []cty.Value) (cty.Value, error) {
	total := cty.Zero
	for _, item := range args[0].AsValueSlice() {
		total = total.Add(item)
	}
	return total, nil
}

func index(args []cty.Value) (cty.Value, error) {
	for i, item := range args[0].AsValueSlice() {
		if same := item.Equals(args[1]); !same.IsKnown() {
			return cty.DynamicVal, nil
		} else if same.True() {
			return cty.NumberIntVal(int64(i)), nil
		}
	}
	return cty.NilVal, errArgument
}

// replace takes a pattern if it is between slashes.
func replace(args []cty.Value) (cty.Value, error) {
	if old := args[1].AsString(); len(old) > 1 && old[0] == '/' && old[len(old)-1] == '/' {
		return stdlib.RegexReplace(args[0], cty.StringVal(old[1:len(old)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func quantifier(decisive bool) function.Function {
	return define(1, func(args []cty.Value) (cty.Value, error) {
		result := cty.BoolVal(!decisive)
		for _, item := range args[0].AsValueSlice() {
			if v := fromCty(item, source.Span{}); v.Is(document.Unknown) {
				result = cty.UnknownVal(cty.Bool)
			} else if v.Text == "true" == decisive {
				return cty.BoolVal(decisive), nil
			}
		}
		return result, nil
	})
}

func predicate(test func(a, b string) bool) function.Function {
	return define(2, func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	})
}

func yamlDecode(args []cty.Value) (cty.Value, error) {
	documents, err := document.Parse(&source.File{Text: args[0].AsString()})
	if err != nil || len(documents) != 1 {
		return cty.NilVal, errArgument
	}
	return toCty(documents[0].Root.Rewrite(func(v *document.Value) *document.Value {
		if truth, ok := yamlBooleans[v.Text]; ok && v.Plain {
			return document.NewBool(truth, v.Span)
		}
		return nil
	})), nil
}

// yamlBooleans are the words of YAML 1.1 that Terraform still reads as true and false.
var yamlBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}
