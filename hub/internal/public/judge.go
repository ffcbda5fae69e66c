package public

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/archive"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/room"
)

const (
	// atOnce bounds the finished games that are read at the same time, and readLimit the time for them all.
	atOnce    = 16
	readLimit = 3 * time.Second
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
	settings, unread := j.settingsOf(ctx, games)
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

// settingsOf gives a game that is gone or can't be read the zero Settings, which are not public.
func (j Judge) settingsOf(ctx context.Context, games []ledger.Played) ([]room.Settings, error) {
	ctx, cancel := context.WithTimeout(ctx, readLimit)
	defer cancel()
	settings := make([]room.Settings, len(games))
	var reads errgroup.Group
	reads.SetLimit(atOnce)
	for i, g := range games {
		reads.Go(func() (err error) {
			settings[i], err = j.Archive.Settings(ctx, g.Game)
			if store.Unanswered(err) {
				return err
			}
			return nil
		})
	}
	return settings, reads.Wait()
}
