package source

import (
	"slices"
	"sort"
)

// Conceal marks the span as a secret, which Shown then hides.
func (s Span) Conceal() {
	if s.File == nil {
		return
	}
	s.File.mu.Lock()
	defer s.File.mu.Unlock()
	s.File.secrets, s.File.sorted = append(s.File.secrets, s), false
}

// Shown returns the span's text with an asterisk for each byte of a secret, so
// that offsets into it still hold. Reports quote a file through Shown alone.
func (s Span) Shown() string {
	if s.File == nil {
		return ""
	}
	s.File.mu.Lock()
	defer s.File.mu.Unlock()
	secrets := s.File.disjointSecrets()
	text := []byte(s.Text())
	for _, secret := range secrets[sort.Search(len(secrets), func(i int) bool { return secrets[i].End > s.Start }):] {
		if secret.Start >= s.End {
			break
		}
		for i := max(secret.Start, s.Start) - s.Start; i < min(secret.End, s.End)-s.Start; i++ {
			if text[i] != '\n' && text[i] != '\r' {
				text[i] = '*'
			}
		}
	}
	return string(text)
}

func (f *File) disjointSecrets() []Span {
	if !f.sorted {
		slices.SortFunc(f.secrets, Span.Compare)
		merged := f.secrets[:0]
		for _, secret := range f.secrets {
			if last := len(merged) - 1; last >= 0 && secret.Start <= merged[last].End {
				merged[last].End = max(merged[last].End, secret.End)
			} else {
				merged = append(merged, secret)
			}
		}
		f.secrets, f.sorted = merged, true
	}
	return f.secrets
}
