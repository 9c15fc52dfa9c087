// Package lsp is the language server. The files that are open are the ones being checked.
package lsp

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"caplint/linter"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/watch"
)

type server struct {
	protocol.UnimplementedServer
	version string
	client  protocol.Client
	watcher *watch.Watcher
	stale   chan struct{} // holds one signal, so that edits made during a check cost one more
	stop    context.CancelCauseFunc
	warned  bool // of the exit

	mu        sync.Mutex
	workspace *linter.Workspace
	open      map[string]*buffer
	findings  map[string][]finding.Finding // as last published, by path
	dirty     bool
	failure   string // the last one shown
}

// buffer is an open file.
type buffer struct {
	uri     uri.URI
	version int32
	file    *source.File
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// ErrAbrupt means that the client sent exit without shutdown, for which the protocol has exit code 1.
var ErrAbrupt = errors.New("exit came before shutdown")

// Serve answers a client until it exits.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options linter.Options, version string) error {
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	options.Incidental = true
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{
		version: version, client: protocol.ClientDispatcher(conn), watcher: watcher, stale: make(chan struct{}, 1), stop: stop,
		workspace: linter.Open(options), open: map[string]*buffer{},
	}
	// Messages are handled one at a time, as edits must be applied in their order.
	conn.Go(ctx, lenient(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.followDisk(ctx)
	for {
		select {
		case <-s.stale:
			s.mu.Lock()
			s.check(ctx)
			s.mu.Unlock()
		case <-conn.Done():
			return nil
		case <-ctx.Done():
			if errors.Is(context.Cause(ctx), ErrAbrupt) {
				return ErrAbrupt
			}
			return nil
		}
	}
}

// lenient passes over a notification that is unknown or malformed, whose error would end the connection.
func lenient(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		reply, err := handle(ctx, request)
		if !request.IsCall() {
			err = nil
		}
		return reply, err
	}
}

func (s *server) followDisk(ctx context.Context) {
	for {
		changed, err := s.watcher.Next(ctx)
		if err != nil {
			return
		}
		s.update(func() (matters bool) {
			for _, path := range changed {
				matters = s.workspace.Changed(path) || matters
			}
			return matters
		})
	}
}

// update changes the state and, if that matters, has it checked.
func (s *server) update(change func() (matters bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if change() {
		s.dirty = true
		select {
		case s.stale <- struct{}{}:
		default:
		}
	}
}

// check brings the client's diagnostics up to date.
func (s *server) check(ctx context.Context) {
	if !s.dirty {
		return
	}
	s.dirty = false
	result, err := s.workspace.Check(ctx)
	faults, inSettings := errors.AsType[finding.Faults](err)
	found := map[string][]finding.Finding{}
	switch {
	case err == nil:
		faults, s.failure = result.Findings, ""
	case !errors.Is(err, linter.ErrNothing) && err.Error() != s.failure:
		s.failure = err.Error()
		// An error here means only that the client has gone.
		_ = s.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "caplint cannot check: " + s.failure})
	}
	for _, f := range faults {
		if inSettings || s.open[f.Span.Path()] != nil {
			found[f.Span.Path()] = append(found[f.Span.Path()], f)
		}
	}
	shown := slices.Concat(slices.Collect(maps.Keys(s.open)), slices.Collect(maps.Keys(s.findings)), slices.Collect(maps.Keys(found)))
	slices.Sort(shown)
	s.findings = found
	for _, path := range slices.Compact(shown) {
		s.publish(ctx, path)
	}
	_ = s.watcher.Watch(s.workspace.Folders()) // without it, only changes made outside the editor are missed
}

func pathOf(u uri.URI) string { return paths.Real(u.FsPath()) }

func (s *server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "caplint", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:   &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
			HoverProvider:      protocol.Boolean(true),
			CodeActionProvider: protocol.Boolean(true),
			CompletionProvider: &protocol.CompletionOptions{TriggerCharacters: []string{`"`}},
		},
	}, nil
}

func (s *server) Initialized(context.Context, *protocol.InitializedParams) error { return nil }

func (s *server) Shutdown(context.Context) error {
	s.warned = true
	return nil
}

func (s *server) Exit(context.Context) error {
	if !s.warned {
		s.stop(ErrAbrupt)
	}
	s.stop(nil)
	return nil
}

func (s *server) DidOpen(_ context.Context, p *protocol.DidOpenTextDocumentParams) error {
	s.edit(p.TextDocument.URI, p.TextDocument.Version, p.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, p *protocol.DidChangeTextDocumentParams) error {
	for _, change := range p.ContentChanges {
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok {
			s.edit(p.TextDocument.URI, p.TextDocument.Version, whole.Text)
		}
	}
	return nil
}

func (s *server) edit(u uri.URI, version int32, text string) {
	s.update(func() bool {
		path := pathOf(u)
		if !u.IsFile() || !linter.IsCandidate(path) {
			return false
		}
		file, _ := source.Decode(path, []byte(text)) // UTF-8 always decodes
		_, wasOpen := s.open[path]
		s.open[path] = &buffer{u, version, file}
		if s.workspace.Edit(path, file); !wasOpen {
			s.workspace.Target(slices.Sorted(maps.Keys(s.open)))
		}
		return true
	})
}

func (s *server) DidClose(_ context.Context, p *protocol.DidCloseTextDocumentParams) error {
	s.update(func() bool {
		path := pathOf(p.TextDocument.URI)
		delete(s.open, path)
		s.workspace.Edit(path, nil)
		s.workspace.Target(slices.Sorted(maps.Keys(s.open)))
		return true
	})
	return nil
}
