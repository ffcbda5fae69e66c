// Package deck holds the items that cards show: the built-in decks, and the shape of a deck that somebody brings.
package deck

import (
	"embed"
	"slices"
	"strings"
)

// Default is the id of the deck that a room gets unless it asks for another. It fills the largest grid.
const Default = "animals"

// A Pair is two faces that match. Twins are the same face twice.
type Pair [2]string

// A Deck is the pairs that a game draws from. A face may be in several: see [Groups].
type Deck struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Pairs []Pair `json:"pairs"`
	// Pictures gives the emoji of each face that has one.
	Pictures map[string]string `json:"pictures"`
	// Playable is the most pairs that a game can have, where that is fewer than all. A server fills it in.
	Playable int `json:"playable,omitempty"`
	Looks
	// Names gives what each face of a built-in deck is called in some language. A server fills it in, if it is asked to.
	Names map[string]string `json:"names,omitempty"`
	// Latest is the id of the deck's latest edit, if this one has been replaced.
	Latest string `json:"latest,omitempty"`
}

// Looks are how a deck's faces are shown and spoken, beyond their text.
type Looks struct {
	// Images gives the id of the picture on each face that has one.
	Images map[string]string `json:"images,omitempty"`
	// Wordless are faces whose card shows the picture alone. Their text is for those who can't see it.
	Wordless []string `json:"wordless,omitempty"`
	// Languages has a BCP 47 tag for each of the two sides, or "" for one that names none.
	Languages []string `json:"languages,omitempty"`
}

//go:embed decks/*.txt
var files embed.FS

var builtIn = []*Deck{load(Default), load("food"), load("colours"), load("shapes"), load("travel"), load("sports")}

// BuiltIn lists the decks that come with flipside. They are shared: don't change them.
func BuiltIn() []*Deck { return slices.Clone(builtIn) }

// Find returns the built-in deck with this id, or nil.
func Find(id string) *Deck {
	for _, d := range builtIn {
		if d.ID == id {
			return d
		}
	}
	return nil
}

// load reads a built-in deck: its name, then a picture and a face on each line.
func load(id string) *Deck {
	file, err := files.ReadFile("decks/" + id + ".txt")
	if err != nil {
		panic(err)
	}
	name, items, _ := strings.Cut(string(file), "\n")
	d := &Deck{ID: id, Name: strings.TrimSpace(name), Pictures: map[string]string{}}
	for line := range strings.Lines(items) {
		picture, face, _ := strings.Cut(strings.TrimSpace(line), " ")
		d.Pairs = append(d.Pairs, Pair{face, face})
		d.Pictures[face] = picture
	}
	return d
}
