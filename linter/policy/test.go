package policy

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"caplint/linter/finding"
	"caplint/linter/source"
)

// Test runs every rule whose name begins with test_, under the same limits as
// rules run with. It returns how many passed, and a finding for each that did not.
func (e *Engine) Test(ctx context.Context, files []*source.File) (passed int, failed []finding.Finding, err error) {
	p, err := compile(append(slices.Clone(files), library()), true)
	if err != nil {
		return 0, nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(p.compiler.Modules)) {
		for _, test := range p.compiler.Modules[name].Rules {
			if !strings.HasPrefix(test.Head.Ref()[0].String(), "test_") {
				continue
			}
			// The body is run itself, so that two tests of one name must both pass.
			switch outcome, err := p.run(ctx, e.store(), binding(test.Body, ast.BooleanTerm(true)), nil, true, false); {
			case ctx.Err() != nil:
				return 0, nil, ctx.Err()
			case err != nil:
				failed = append(failed, finding.New(Failure, p.span(test.Head.Location), "%s failed: %v", test.Head.Ref(), err))
			case outcome == nil:
				failed = append(failed, finding.New(Failure, p.span(test.Head.Location), "%s failed", test.Head.Ref()))
			default:
				passed++
			}
		}
	}
	return passed, failed, nil
}
