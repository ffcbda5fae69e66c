package public

import (
	"context"

	"flipside/hub/internal/archive"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/redis"
	"flipside/room"
)

// A Judge applies [Game] to what is stored now, so a game stops being public when its deck is given a picture or is
// deleted. It keeps nothing itself.
type Judge struct {
	Ledger *ledger.Ledger
	// Archive is needed only for finished games that are known by their ids.
	Archive *archive.Archive
	// Private is set on a server where nothing is public.
	Private bool
}

// Games reports, for each of some games' settings, whether it is public.
func (j Judge) Games(ctx context.Context, settings []room.Settings) ([]bool, error) {
	var decks []string
	for _, s := range settings {
		if Game(s, true) { // otherwise its deck makes no difference
			decks = append(decks, s.Deck)
		}
	}
	plain, err := j.Ledger.PlainDecks(ctx, decks)
	public := make([]bool, len(settings))
	for i, s := range settings {
		public[i] = !j.Private && Game(s, plain[s.Deck])
	}
	return public, err
}

// Among returns those of a player's games that are public. With an error, it has left out those that it couldn't read.
func (j Judge) Among(ctx context.Context, games []ledger.Played) (among []ledger.Played, err error) {
	if j.Private {
		return nil, nil
	}
	summaries, unread := j.Archive.Summaries(ctx, ledger.GameIDs(games))
	settings := make([]room.Settings, len(games))
	for i, s := range summaries {
		settings[i] = s.Settings // the zero Settings are not public
	}
	ctx, cancel := context.WithTimeout(ctx, redis.Timeout)
	defer cancel()
	public, err := j.Games(ctx, settings)
	if err != nil {
		return nil, err
	}
	for i, g := range games {
		if public[i] {
			among = append(among, g)
		}
	}
	return among, unread
}
