package room

import "flipside/game"

// Flip turns a card over. Step is the room's step as the player knows it, so a resent flip never counts twice.
type Flip struct {
	Actor
	Card, Step int
}

func (c Flip) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case c.Step != r.Step:
		return Event{}, ErrStaleStep
	case r.Phase != Playing || r.Paused:
		return Event{}, ErrNotPlaying
	case seat != r.Game.Turn:
		return Event{}, ErrNotYourTurn
	}
	return r.flip(c.Card, w)
}

func (r *Room) flip(card int, w World) (Event, error) {
	seat, first := r.Game.Turn, r.Game.First
	outcome, err := r.Game.Flip(card)
	if err != nil {
		return Event{}, err
	}
	r.Step++
	if outcome == game.Opened {
		if r.botsTurn() || r.Deadline == 0 {
			r.startTurn(w)
		}
		return event(KindFlip, seat, card), nil
	}
	r.endTurn(EndedByPairs, w)
	if outcome == game.Matched {
		return event(KindMatch, seat, first, card), nil
	}
	return event(KindMiss, seat, first, card), nil
}

// Resign puts a seat out of one game. Resigning alone aborts it.
type Resign struct {
	Actor
	GameID string
}

func (c Resign) apply(r *Room, w World) (Event, error) {
	seat, err := r.seated(c.Actor)
	switch {
	case err != nil:
		return Event{}, err
	case r.Phase != Playing || c.GameID != r.GameID:
		return Event{}, ErrNotPlaying
	case r.Game.Scores[seat].Out:
		return Event{}, nil
	}
	r.resign(seat, w)
	return event(KindResign, seat), nil
}

// resign puts a seat out. But whoever gives up on rivals who have all long been away doesn't lose to them: one who has
// stayed for as long wins, and otherwise the game is called off. So is a team's.
func (r *Room) resign(seat int, w World) {
	switch s := &r.Seats[seat]; {
	case !r.leftAlone(seat, w):
		r.withdraw(EndedByResigning, w, seat)
	case s.Online && w.Now-s.Since >= ClaimAfter && !r.Paused && !r.Team:
		r.withdraw(EndedByClaim, w, r.absent(seat, w)...)
	default:
		r.finish([]int{}, EndedByResigning)
	}
}
