package api

import (
	"maps"
	"slices"

	"golang.org/x/text/language"

	"flipside/game/deck"
	"flipside/game/deck/list"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/reason"
)

const (
	// maxPicturePairs is for a deck with any picture. A page fetches them all, so that no request tells which were dealt.
	maxPicturePairs = 100
	maxLanguageTag  = 35
)

// cleanLooks checks a new deck's pictures and languages, and names each face as its pair does.
func cleanLooks(sent deck.Looks, pairs []deck.Pair) (looks deck.Looks, err error) {
	if len(sent.Images) > 0 && len(pairs) > maxPicturePairs {
		return looks, reason.Give(refusal.New(protocol.BadRequest, "a deck with pictures can have %d pairs, and this has %d", maxPicturePairs, len(pairs)), "too_many_pictures", "most", maxPicturePairs)
	}
	looks.Images = map[string]string{}
	for _, typed := range slices.Sorted(maps.Keys(sent.Images)) {
		face, id := list.Face(typed), sent.Images[typed]
		switch other, taken := looks.Images[face]; {
		case !slices.ContainsFunc(pairs, func(pair deck.Pair) bool { return pair[0] == face || pair[1] == face }):
			return looks, refusal.New(protocol.BadRequest, "images names %.40q, which is no face of the deck", typed)
		case !schema.ValidID(id):
			return looks, refusal.New(protocol.BadRequest, "images must give the id of a picture for %q, not %.40q", face, id)
		case taken && other != id:
			return looks, refusal.New(protocol.BadRequest, "images gives two pictures for %q", face)
		}
		looks.Images[face] = id
	}
	for _, typed := range sent.Wordless {
		face := list.Face(typed)
		if looks.Images[face] == "" {
			return looks, refusal.New(protocol.BadRequest, "wordless names %.40q, which has no picture", typed)
		}
		if !slices.Contains(looks.Wordless, face) {
			looks.Wordless = append(looks.Wordless, face)
		}
	}
	looks.Languages, err = cleanLanguages(sent.Languages)
	return looks, err
}

func cleanLanguages(sent []string) ([]string, error) {
	if len(sent) != 0 && len(sent) != 2 {
		return nil, refusal.New(protocol.BadRequest, "languages must have one for each of the two sides, not %d", len(sent))
	}
	var tags []string
	for side, typed := range sent {
		if typed == "" {
			continue
		}
		tag, err := language.Raw.Parse(typed)
		if err != nil || len(typed) > maxLanguageTag {
			return nil, refusal.New(protocol.BadRequest, "languages must be tags such as de or pt-BR, not %.40q", typed)
		}
		if tags == nil {
			tags = make([]string, 2)
		}
		tags[side] = tag.String()
	}
	return tags, nil
}
