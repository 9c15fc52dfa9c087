package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"caplint/linter/finding"
	"caplint/linter/source"
)

var severities = map[finding.Severity]protocol.DiagnosticSeverity{
	finding.Error: protocol.DiagnosticSeverityError, finding.Warning: protocol.DiagnosticSeverityWarning,
	finding.Note: protocol.DiagnosticSeverityInformation,
}

// uriOf names a file as the client does, which may be through a link.
func (s *server) uriOf(path string) uri.URI {
	if b := s.open[path]; b != nil {
		return b.uri
	}
	return uri.File(path)
}

func rangeOf(at source.Span) protocol.Range {
	position := func(p source.Position) protocol.Position {
		return protocol.Position{Line: uint32(p.Line - 1), Character: uint32(p.UTF16 - 1)}
	}
	return protocol.Range{Start: position(at.From()), End: position(at.To())}
}

func (s *server) diagnostic(f finding.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: rangeOf(f.Span), Severity: severities[f.Severity], Code: protocol.String(f.Rule),
		Source: protocol.NewOptional("caplint"), Message: protocol.String(f.Sentence()),
	}
	for _, other := range f.Others() {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(other.Span.Path()), Range: rangeOf(other.Span)}, Message: other.Message,
		})
	}
	return d
}

func (s *server) publish(ctx context.Context, path string) {
	p := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	if b := s.open[path]; b != nil {
		p.Version = protocol.NewOptional(b.version)
	}
	for _, f := range s.findings[path] {
		p.Diagnostics = append(p.Diagnostics, s.diagnostic(f))
	}
	_ = s.client.PublishDiagnostics(ctx, p) // the client may have gone
}

// CodeAction offers the fix of each finding on the lines that are asked about.
func (s *server) CodeAction(ctx context.Context, p *protocol.CodeActionParams) (actions []protocol.CommandOrCodeAction, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.check(ctx) // a fix for older text would land in the wrong place
	for _, f := range s.findings[pathOf(p.TextDocument.URI)] {
		if line := rangeOf(f.Span).Start.Line; f.Fix != nil && p.Range.Start.Line <= line && line <= p.Range.End.Line {
			edit := map[uri.URI][]protocol.TextEdit{p.TextDocument.URI: {{Range: rangeOf(f.Fix.Span), NewText: f.Fix.Text}}}
			actions = append(actions, &protocol.CodeAction{
				Title: f.Fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(true),
				Diagnostics: []protocol.Diagnostic{s.diagnostic(f)}, Edit: &protocol.WorkspaceEdit{Changes: edit},
			})
		}
	}
	return actions, nil
}
