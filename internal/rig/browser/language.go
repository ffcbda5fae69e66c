package browser

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"flipside/internal/rig"
)

// Words are a language's file: each message by its key, a plural form's with its ending.
type Words map[string]string

// MessagesFile is the path of a language's.
func MessagesFile(tag string) string {
	return rig.Root("internal", "language", "messages", tag+".json")
}

// WordsOf reads a language's file.
func WordsOf(tag string) Words {
	words := Words{}
	words.add("", rig.Decode[map[string]any](string(rig.Must(os.ReadFile(MessagesFile(tag))))))
	return words
}

func (w Words) add(prefix string, tree map[string]any) {
	for name, value := range tree {
		if branch, ok := value.(map[string]any); ok {
			w.add(prefix+name+".", branch)
		} else {
			w[prefix+name] = value.(string)
		}
	}
}

// Speak has the browser ask for a language. The test goes on naming labels and texts in English.
func (p *Page) Speak(tag string, words Words) *Page {
	rig.Check(p.t, proto.NetworkSetUserAgentOverride{UserAgent: Eval[string](p, "navigator.userAgent"), AcceptLanguage: tag}.Call(p.Rod))
	p.words = words
	return p
}

var (
	english   = WordsOf("en")
	parameter = regexp.MustCompile(`\{\{\w+\}\}`)
	form      = regexp.MustCompile(`_(zero|one|two|few|many|other)$`)
)

// pattern returns a regular expression for a message, whatever its parameters are.
func pattern(message string) string {
	parts := parameter.Split(message, -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return strings.Join(parts, ".+")
}

// sayings returns a regular expression for an English text on this page: the text itself, as a name is, or any message of
// which it is the whole, or else a part.
func (p *Page) sayings(text string, whole bool) string {
	ways, keys := []string{regexp.QuoteMeta(text)}, map[string]bool{}
	for key, message := range english {
		worded := len(parameter.ReplaceAllString(message, "")) > 4 // and not only "{{name}}: {{text}}"
		if p.words != nil && (message == text || !whole && strings.Contains(message, text) || worded && regexp.MustCompile("^"+pattern(message)+"$").MatchString(text)) {
			keys[form.ReplaceAllString(key, "")] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(p.words)) {
		if keys[form.ReplaceAllString(key, "")] {
			ways = append(ways, pattern(p.words[key]))
		}
	}
	return strings.Join(ways, "|")
}
