package report

import (
	"strings"
	"unicode"
)

// legacyCommand starts a workflow command anywhere in a line of a GitHub runner's log.
const legacyCommand = "##["

// Plain makes text safe on one line of a terminal or a runner's log. Each
// character that could act is replaced by one that cannot, so columns hold.
func Plain(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return strings.ReplaceAll(text, legacyCommand, "#♯[")
}

// Leading is Plain for text that starts a line, where a runner takes :: for a command.
func Leading(text string) string {
	if text = Plain(text); strings.HasPrefix(strings.TrimSpace(text), "::") {
		return "./" + text
	}
	return text
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`,
	"~", `\~`, "#", `\#`, "$", `\$`, "<", "&lt;", ">", "&gt;", "&", "&amp;",
	// GitHub makes links of these even when they are escaped, so an empty comment breaks each.
	"@", "@<!---->", "://", ":<!---->//", "www.", "www<!---->.",
)

// Escape makes text stay text in Markdown, inside a table or out.
func Escape(text string) string { return markdownEscaper.Replace(Plain(text)) }
