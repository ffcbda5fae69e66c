package socket

import (
	"cmp"
	"context"
	"errors"

	"flipside/game/deck"
	"flipside/hub/internal/lesson"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/live"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/refusal"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/reason"
	"flipside/room"
)

// The commands here need something of the ledger first, so that the rules never wait for Redis.

// fetchDeck is for a command that may start another game.
func (s *socket) fetchDeck(ctx context.Context, id string) (*deck.Deck, error) {
	if err := cmp.Or(s.from.Check(limit.StoredBytes), s.all.Health.Space()); err != nil {
		return nil, err
	}
	return s.all.Ledger.LatestDeck(ctx, id)
}

// doWithDeal hands the room a command with the pairs for the game that it may start. If the deck is gone or can't be read,
// the room plays its last pairs again. A class's room plays what the class does now, with the pairs that its pupils should meet next.
func (s *socket) doWithDeal(what asked, r *room.Room, command room.Command) error {
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	what.deal = live.NewDeal(r.Code, r.Coming().Deck, nil)
	wanted := what.deal.Deck
	var c lesson.Class
	var err error
	if r.Class != "" {
		c, err = s.all.Lessons.Open(ctx, r)
		if err != nil {
			return err
		}
		wanted, what.assignment = c.Deck, c.Assignment()
	}
	switch d, err := s.fetchDeck(ctx, wanted); {
	case store.Unanswered(err):
		return err
	case err != nil:
	case r.Class != "":
		histories, err := s.all.Lessons.Histories(ctx, c, r.Named())
		if err != nil {
			return err
		}
		settings, pairs := c.Deal(d, histories, r.Named()...)
		what.deal.Class, what.deal.Pairs = &settings, pairs
	case d.ID != what.deal.Deck:
		what.deal.Edit, what.deal.Pairs = d.ID, d.Pairs
	default:
		what.deal.Pairs = d.Pairs
	}
	s.do(what, command)
	return nil
}

// choose keeps the deck and the rules unless the command names them. A grid that it leaves out is as for a new room, unless
// it names rules alone.
func (s *socket) choose(what asked, r *room.Room, c *protocol.Command) error {
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	choice := r.Coming()
	d, err := s.fetchDeck(ctx, cmp.Or(c.Deck, choice.Deck))
	if errors.Is(err, store.ErrNotFound) {
		return reason.Give(refusal.New(protocol.BadMessage, "there is no such deck; it may have expired"), "deck_not_found")
	} else if err != nil {
		return err
	}
	if c.Deck != "" || c.Rows != nil || c.Cols != nil || c.Team == nil && c.Open == nil {
		settings, err := room.Options{Rows: c.Rows, Cols: c.Cols}.Settle(d)
		if err != nil {
			return refusal.As(protocol.BadMessage, err)
		}
		choice.Rows, choice.Cols = settings.Rows, settings.Cols
	}
	choice = choice.Edited(d.ID, deck.Playable(d.Pairs))
	choice.Team, choice.Open = valueOr(c.Team, choice.Team), valueOr(c.Open, choice.Open)
	what.deal = live.NewDeal(r.Code, d.ID, d.Pairs)
	s.do(what, room.Choose{Actor: s.actor, GameID: cmp.Or(c.Game, r.GameID), Choice: choice})
	return nil
}

// keep marks a room as kept, or no longer. It first has the room stay on its players' lists for as long as it will last.
func (s *socket) keep(what asked, r *room.Room, off bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), redis.Timeout)
	defer cancel()
	if !off && !r.Kept && r.Queue == "" {
		for _, player := range r.Named() {
			if err := s.all.Ledger.NoteRoom(ctx, player, r.Code, true); err != nil {
				return err
			}
		}
	}
	s.do(what, room.Keep{Actor: s.actor, Off: off})
	return nil
}
