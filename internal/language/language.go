// Package language holds all that the pages say, and finds the language to say it in.
//
// A language is one file in the folder messages, named by its BCP 47 tag, in i18next's JSON of version 4.
package language

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	bcp47 "golang.org/x/text/language"
)

//go:embed messages/*.json
var files embed.FS

// A Language is one file's messages, and the English ones where it lacks any.
type Language struct {
	Tag         string
	RightToLeft bool
	// messages holds a string, or for a message with plural forms a map of them. Its keys are such as "room.yourTurn".
	messages func() map[string]any
}

// rightToLeft are the scripts in everyday use that are written so.
var rightToLeft = []string{"Adlm", "Arab", "Hebr", "Nkoo", "Syrc", "Thaa"}

var all, matcher = list()

// list reads no file yet. English comes first, and so is the default.
func list() ([]*Language, bcp47.Matcher) {
	english := &Language{Tag: "en", messages: sync.OnceValue(func() map[string]any { return read("en", map[string]any{}) })}
	languages, tags := []*Language{english}, []bcp47.Tag{bcp47.English}
	entries, _ := files.ReadDir("messages") // an embedded folder can't fail
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".json")
		if name == english.Tag {
			continue
		}
		tag := bcp47.MustParse(name)
		script, _ := tag.Script()
		messages := sync.OnceValue(func() map[string]any { return read(name, maps.Clone(english.messages())) })
		languages, tags = append(languages, &Language{tag.String(), slices.Contains(rightToLeft, script.String()), messages}), append(tags, tag)
	}
	return languages, bcp47.NewMatcher(tags)
}

// read puts a file's messages in the place of some others.
func read(name string, messages map[string]any) map[string]any {
	var tree map[string]any
	file, _ := files.ReadFile("messages/" + name + ".json")
	if err := json.Unmarshal(file, &tree); err != nil { // the files are fixed when the binary is built, and tested
		panic(fmt.Sprint(name, ".json: ", err))
	}
	return overlay(messages, tree)
}

func overlay(messages, tree map[string]any) map[string]any {
	own := map[string]any{}
	flatten("", tree, own)
	for key, message := range own {
		// Any form that is missing falls back to other. In Polish and Ukrainian that is only for fractions, and Weblate deletes it.
		forms, plural := message.(map[string]string)
		if plural {
			forms["other"] = cmp.Or(forms["other"], forms["many"])
		}
		if !plural || forms["other"] != "" {
			messages[key] = message
		}
	}
	return messages
}

var pluralForms = []string{"zero", "one", "two", "few", "many", "other"}

func flatten(prefix string, tree, into map[string]any) {
	for name, value := range tree {
		text, _ := value.(string)
		at := strings.LastIndexByte(name, '_')
		switch branch, isBranch := value.(map[string]any); {
		case isBranch:
			flatten(prefix+name+".", branch, into)
		case text == "": // as Weblate writes what isn't translated yet
		case at > 0 && slices.Contains(pluralForms, name[at+1:]):
			forms, begun := into[prefix+name[:at]].(map[string]string)
			if !begun {
				forms = map[string]string{}
			}
			forms[name[at+1:]], into[prefix+name[:at]] = text, forms
		default:
			into[prefix+name] = text
		}
	}
}

// All lists the languages, English first.
func All() []*Language { return slices.Clone(all) }

// maxTags is how many of a header are read.
const maxTags = 50

// Choose returns the language for the first wish that any suits, or else English. Each is a tag, or an Accept-Language header.
func Choose(wishes ...string) *Language {
	for _, wish := range wishes {
		// One tag that isn't known would fail them all.
		parts := strings.SplitN(wish, ",", maxTags+1)
		parts = slices.DeleteFunc(parts[:min(len(parts), maxTags)], func(part string) bool {
			_, _, err := bcp47.ParseAcceptLanguage(part)
			return err != nil
		})
		wanted, _, _ := bcp47.ParseAcceptLanguage(strings.Join(parts, ","))
		if _, i, confidence := matcher.Match(wanted...); confidence != bcp47.No {
			return all[i]
		}
	}
	return all[0]
}

// Message returns one as a page needs it, or nil if there is none. A key that ends in ".*" gives a whole section.
func (l *Language) Message(key string) any {
	prefix, whole := strings.CutSuffix(key, "*")
	if !whole {
		return l.messages()[key]
	}
	section := map[string]any{}
	for key, message := range l.messages() {
		if name, inside := strings.CutPrefix(key, prefix); inside {
			section[name] = message
		}
	}
	return section
}

// Text returns a message that has no parameters.
func (l *Language) Text(key string) string {
	text, _ := l.messages()[key].(string)
	return text
}

// Source returns every file, one after another.
func Source() (source []byte) {
	entries, _ := files.ReadDir("messages")
	for _, entry := range entries {
		file, _ := files.ReadFile("messages/" + entry.Name())
		source = append(source, file...)
	}
	return source
}
