package term

import (
	"context"
	"math/rand/v2"
	"strconv"
	"sync"
	"time"

	"flipside/client"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/room"
)

// PlayOffline plays in this process, by the same rules as a server. The same seed gives the same deal.
func (t Terminal) PlayOffline(ctx context.Context, options room.Options, d *deck.Deck, seed uint64) error {
	options.Seats = new(1 + len(options.Bots))
	settings, err := options.Settle(d)
	if err != nil {
		return err
	}
	o := &offline{pairs: d.Pairs, rng: rand.New(rand.NewPCG(seed, 0)), instant: t.Plain, changed: make(chan struct{}, 1)}
	o.room = room.New("", you.Player, settings, options.Bots, o.world())
	if err := o.apply(room.Join{Actor: you, Name: "You"}); err != nil {
		return err
	}
	return t.play(ctx, o)
}

var you = room.Actor{Player: "you", Conn: room.NewConn(1, 1)}

// offline is a table in this process.
type offline struct {
	pairs []deck.Pair
	// instant has bots move without a pause, for line mode, where what they flipped stays to be read.
	instant bool
	changed chan struct{}

	mu    sync.Mutex
	rng   *rand.Rand
	room  *room.Room
	games int
	// unread holds the states that Next has yet to return. Each is a flip of the player's, so there are few.
	unread []client.State
	latest client.State
}

func (o *offline) world() room.World {
	w := room.World{Now: time.Now().UnixMilli(), Rand: o.rng, NextGame: func() (string, []deck.Pair) {
		o.games++
		return strconv.Itoa(o.games), o.pairs
	}}
	if o.instant && o.room != nil {
		w.Now = max(w.Now, o.room.Due())
	}
	return w
}

func (o *offline) apply(command room.Command) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	w := o.world()
	next, event, err := room.Apply(o.room, command, w)
	if next == o.room {
		return err
	}
	o.room = next
	o.latest = client.State{State: protocol.State{Seq: next.Seq, Now: w.Now, Event: event, Room: next.View()}}
	o.unread = append(o.unread, o.latest)
	select {
	case o.changed <- struct{}{}:
	default:
	}
	return nil
}

func (o *offline) Next(ctx context.Context) (client.State, error) {
	for {
		o.mu.Lock()
		if len(o.unread) > 0 {
			state := o.unread[0]
			o.unread = o.unread[1:]
			o.mu.Unlock()
			return state, nil
		}
		var due <-chan time.Time
		if at := o.room.Due(); at != 0 {
			due = time.After(time.Duration(at-o.world().Now) * time.Millisecond)
		}
		o.mu.Unlock()
		select {
		case <-ctx.Done():
			return client.State{}, ctx.Err()
		case <-o.changed:
		case <-due:
			if err := o.apply(room.Tick{}); err != nil {
				return client.State{}, err
			}
		}
	}
}

func (o *offline) Latest() client.State {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.latest
}

func (o *offline) Flip(_ context.Context, card, step int) error {
	return o.apply(room.Flip{Actor: you, Card: card, Step: step})
}

func (o *offline) Rematch(context.Context) error {
	return o.apply(room.Rematch{Actor: you, GameID: o.Latest().Room.Game})
}

func (o *offline) Resign(context.Context) error {
	return o.apply(room.Resign{Actor: you, GameID: o.Latest().Room.Game})
}

func (o *offline) Help(_ context.Context, seat, level int) error {
	return o.apply(room.Help{Actor: you, Seat: seat, Level: level})
}

func (o *offline) EndHelp(context.Context) error { return o.apply(room.Help{Actor: you, Off: true}) }

func (o *offline) AddBot(context.Context, bot.Level) error { return room.ErrFull }

func (*offline) ReplaceWithBots(context.Context, bot.Level) error { return room.ErrFull }

func (*offline) Claim(context.Context) error { return room.ErrTooSoon }

func (*offline) CallOff(context.Context) error { return room.ErrTooSoon }

func (o *offline) Review(_ context.Context, game string) (protocol.Review, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if game != o.room.GameID || len(o.room.Winners) == 0 {
		return protocol.Review{}, protocol.GameNotFound
	}
	return protocol.NewReview(o.room, 0), nil
}

func (*offline) Invite(string) string { return "" }

func (*offline) Reconnecting() bool { return false }
