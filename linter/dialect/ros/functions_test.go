package ros

import (
	"strings"
	"testing"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
	"caplint/linter/words"
)

const preamble = `ROSTemplateFormatVersion: "2015-09-01"
Parameters:
  Name: {Type: String, Default: gpu}
  Sizes: {Type: CommaDelimitedList, Default: "1, 2"}
  Spec: {Type: Json, Default: '{"a": [1, 2]}'}
  Later: {Type: String}
Mappings:
  Sizes: {prod: {n: 16}}
Conditions:
  Always: !Equals [1, 1]
Resources:
  Other: {Type: Custom::Thing}
  R: {Type: Custom::Thing, Properties: {V: !Ref It}}
Locals:
  It:
    Value: `

// evaluate returns an expression's value as JSON, "?" if it is unknown, or its findings.
func evaluate(t *testing.T, expression string) string {
	t.Helper()
	documents, err := document.Parse(&source.File{Text: preamble + expression})
	if err != nil {
		t.Fatal(err)
	}
	d := read(documents[0].Root, dialect.Inputs{Region: "cn-beijing"})[0]
	switch v := d.Resources[1].Properties.Get("V"); {
	case d.Findings != nil:
		return d.Findings[0].Message
	case v == nil:
		return "absent"
	case v.FirstUnknown() != nil:
		return "?"
	default:
		return encode(v)
	}
}

var examples = map[string]string{
	`!Ref Name`:            `"gpu"`,
	`{Ref: Sizes}`:         `["1", " 2"]`,
	`!Ref Spec`:            `{"a": [1, 2]}`,
	`!Ref Later`:           `?`,
	`!Ref ALIYUN::Region`:  `"cn-beijing"`,
	`!Ref ALIYUN::NoValue`: `absent`,
	`[yes, "yes", off]`:    `[true, "yes", false]`,
	`!GetAtt Other.Id`:     `?`,

	`!Sub "${Name}-${!Name}"`:                      `"gpu-${Name}"`,
	`{"Fn::Sub": ["${a}.${Name}", {a: 1}]}`:        `"1.gpu"`,
	`!Sub "${Other.Id}/x"`:                         `?`,
	`!Join ["-", [a, 1, true, null]]`:              `"a-1-true-"`,
	`!Join ["-", [[a]]]`:                           `Fn::Join joins strings, not a list`,
	`!Join [a]`:                                    `Fn::Join takes [separator, list]`,
	`!Split [",", "a,b"]`:                          `["a", "b"]`,
	`!Split [",", null]`:                           `[]`,
	`!Replace [{a: b}, banana]`:                    `"bbnbnb"`,
	`!Str [1, {a: true}]`:                          `"[1, {\"a\": true}]"`,
	`{"Fn::Str": true}`:                            `"True"`,
	`!Indent ["a\nb", 2, 1]`:                       `"  a\n  b"`,
	`!Base64 gpu`:                                  `"gpu"`,
	`!Base64Encode gpu`:                            `"Z3B1"`,
	`!Base64Decode Z3B1`:                           `"gpu"`,
	`!MatchPattern ["(?!x)[a-z]+", gpu]`:           `true`,
	`!MatchPattern ["[a-z]+", gpu1]`:               `false`,
	`!FindInMap [Sizes, prod, n]`:                  `16`,
	`!FindInMap [Sizes, prd, n]`:                   `mapping Sizes has no key "prd"`,
	`!If [Always, a, b]`:                           `"a"`,
	`!If [{Condition: Always}, a, b]`:              `"a"`,
	`!Equals [1, "1"]`:                             `false`,
	`!And [Always, !Not Always]`:                   `false`,
	`!Or [!Equals [1, 2], {Condition: Always}]`:    `true`,
	`!Select [-1, [a, b]]`:                         `"b"`,
	`!Select ["0", [a, !Ref Later]]`:               `"a"`,
	`!Select ["1:", [a, b, c]]`:                    `["b", "c"]`,
	`!Select ["::-2", [a, b, c]]`:                  `["c", "a"]`,
	`!Select [k, '{"k": 1}']`:                      `1`,
	`!Select [5, [a]]`:                             `""`,
	`!Select [5, [a], z]`:                          `"z"`,
	`!Select [5, [a], z, too few]`:                 `Fn::Select finds no 5: too few`,
	`!Contains [[a, b], b]`:                        `true`,
	`!EachMemberIn [[a, c], [a, b]]`:               `false`,
	`!Any [0, "", x]`:                              `true`,
	`!Length 名字`:                                   `2`,
	`!Index [b, [a, b]]`:                           `1`,
	`!ListMerge [[a], null, [b]]`:                  `["a", "b"]`,
	`!MergeMap [{a: {x: 1, y: 1}}, {a: {y: 2}}]`:   `{"a": {"x": 1, "y": 2}}`,
	`!MergeMapToList [{a: [1, 2]}, {b: [3]}]`:      `[{"a": 1, "b": 3}, {"a": 2, "b": 3}]`,
	`!SelectMapList [k, [{k: 1}, {j: 2}, {k: 3}]]`: `[1, 3]`,
	`!GetJsonValue [a, !Ref Spec]`:                 `"[1, 2]"`,
	`!Jq [First, ".a | add", !Ref Spec]`:           `3`,
	`!Jq [All, ".a[]", !Ref Spec]`:                 `[1, 2]`,
	`!Jq [All, "env | length", 1]`:                 `[0]`,
	`!Jq [All, "repeat(1)", 1]`:                    `Fn::Jq runs past the limit of 250ms, or of 100000 values`,

	`!MemberListToMap [Name, Value, [".member.0.Name=k", ".member.0.Value=v"]]`: `{"k": "v"}`,

	`!Add [1, 2.5]`:                           `3.5`,
	`!Add [[a], [b]]`:                         `["a", "b"]`,
	`!Add [{a: 1}, {a: 2, b: 3}]`:             `{"a": 2, "b": 3}`,
	`!Add [1, null]`:                          `null`,
	`!Min [3, 1]`:                             `1`,
	`!Max []`:                                 `null`,
	`!Avg [1, [1, "2", 2]]`:                   `1.7`,
	`!Calculate ["({0} + 1) * -2", 0, [3]]`:   `-8`,
	`!Calculate ["7 // 2 + 7 % 4", 0]`:        `6`,
	`!Calculate ["5.0 / 2", 1]`:               `2.5`,
	`!Calculate ["5 / 2", 1]`:                 `?`,
	`!Calculate ["2 ** 2", 0]`:                `Fn::Calculate has an unexpected "*" in "2 ** 2"`,
	`!Cidr ["10.0.0.0/24", 2, 7]`:             `["10.0.0.0/25", "10.0.0.128/25"]`,
	`!Cidr ["10.0.0.0/24", 3, 7]`:             `Fn::Cidr cannot fit 3 blocks of 7 bits in 10.0.0.0/24`,
	`!FormatTime "%Y"`:                        `?`,
	`!GetAZs cn-beijing`:                      `?`,
	`!GetStackOutput [stack, out]`:            `?`,
	`!MarketplaceImage code`:                  `?`,
	`!ResourceFacade Metadata`:                `?`,
	`!TransformNamespace [Condition, ns, it]`: `?`,
}

func TestFunctions(t *testing.T) {
	var written []string
	for expression, want := range examples {
		if written = append(written, expression); evaluate(t, expression) != want {
			t.Errorf("%s is %s, want %s", expression, evaluate(t, expression), want)
		}
	}
	all := words.And(written)
	for name := range language.Functions {
		if !strings.Contains(all, "!"+strings.TrimPrefix(name, "Fn::")+" ") {
			t.Errorf("%s has no example", name)
		}
	}
	if len(language.Functions) != 43 {
		t.Errorf("ROS has 43 functions, and %d are defined", len(language.Functions))
	}
}
