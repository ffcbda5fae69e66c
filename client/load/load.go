// Package load plays simulated matches against a server through the Go client, and measures them.
package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/referee"
	"flipside/room"
)

// seating is how many rooms, or spectators of one, are set up at once.
const seating = 16

// Options describe a load.
type Options struct {
	Server string
	// Rooms each have two players with perfect memory, who play rematch after rematch, and Spectators.
	Rooms, Spectators int
	// Pace is the mean time that a player takes over a flip. With 0 they flip as fast as answers come.
	Pace     time.Duration
	Duration time.Duration
	// Progress, if set, is called each second with the figures so far.
	Progress func(Report)
}

// Run seats everybody, plays for the duration or until ctx ends, and reports. It returns an error only if not one room
// could be set up.
func Run(ctx context.Context, o Options) (Report, error) {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: seating}
	defer transport.CloseIdleConnections()
	r := &run{Options: o, http: &http.Client{Transport: transport}, started: make(chan struct{})}
	var stop context.CancelFunc
	r.ctx, stop = context.WithCancel(ctx)
	defer r.playing.Wait()
	defer stop()

	var group errgroup.Group
	group.SetLimit(seating)
	for range o.Rooms {
		group.Go(func() error { return r.note(r.openRoom()) })
	}
	if err := group.Wait(); r.tally.report().Rooms == 0 {
		return r.tally.report(), fmt.Errorf("no room could be set up: %w", err)
	}
	r.tally.start()
	close(r.started)

	tick, end := time.NewTicker(time.Second), time.After(o.Duration)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			if o.Progress != nil {
				o.Progress(r.tally.report())
			}
		case <-end:
			return r.tally.report(), nil
		case <-ctx.Done():
			return r.tally.report(), nil
		}
	}
}

type run struct {
	Options
	ctx     context.Context
	http    *http.Client
	started chan struct{}
	playing sync.WaitGroup
	tally   tally
}

// note counts an error by its kind, and returns it.
func (r *run) note(err error) error {
	if err != nil && r.ctx.Err() == nil {
		kind := "connection"
		if refusal, ok := errors.AsType[*protocol.Error](err); ok {
			kind = string(refusal.Code)
		}
		r.tally.update(func(report *Report) { report.Errors[kind]++ })
	}
	return err
}

// A sending is when a room's flip of some step was sent.
type sending struct {
	step int
	at   time.Time
}

// sendings holds a room's latest, by step, so that the other sockets can time their arrival.
type sendings [32]atomic.Pointer[sending]

func (r *run) openRoom() error {
	ctx, cancel := context.WithTimeout(r.ctx, time.Minute)
	defer cancel()
	sent, code := new(sendings), ""
	attend := func(connect func(context.Context, string) (*client.Conn, error)) error {
		conn, err := connect(ctx, code)
		if err == nil {
			r.tally.update(func(report *Report) { report.Sockets++ })
			r.playing.Go(func() { _ = r.note(r.attend(conn, sent)) })
		}
		return err
	}
	newClient := func() *client.Client {
		return &client.Client{Server: r.Server, HTTP: r.http, Trouble: func(err error) { _ = r.note(err) }}
	}
	for seat := range 2 {
		player := newClient()
		_, err := player.Register(ctx, "Bench")
		if err == nil && seat == 0 {
			code, err = player.Create(ctx, room.Options{TurnSeconds: new(max(30, int(4*r.Pace.Seconds())))})
		}
		if err == nil {
			err = attend(player.Join)
		}
		if err != nil {
			return err
		}
	}
	r.tally.update(func(report *Report) { report.Rooms++ })
	var group errgroup.Group
	group.SetLimit(seating)
	for range r.Spectators {
		group.Go(func() error { return attend(newClient().Watch) })
	}
	return group.Wait()
}

// attend plays or watches one socket, checking every state, until the run ends.
func (r *run) attend(conn *client.Conn, sent *sendings) error {
	defer conn.Close()
	var ref referee.Referee
	step, game := 0, ""
	for s, err := range conn.States(r.ctx) {
		if err != nil {
			return err
		}
		if illegal := ref.Follow(s.State); illegal != nil {
			r.tally.illegal(illegal)
		}
		if s.Room.Step != step {
			step = s.Room.Step
			if flip := sent[step%len(sent)].Load(); flip != nil && flip.step == step && (s.Seat == room.NoSeat || s.Event.Seat != s.Seat) {
				r.tally.arrived(time.Since(flip.at), s.Seat != room.NoSeat)
			}
		}
		if s.Room.Phase == room.Over && s.Room.Game != game && s.Seat == 0 {
			game = s.Room.Game
			r.tally.update(func(report *Report) { report.Games++ })
		}
		if s.Seat != room.NoSeat && s.Seq == conn.Latest().Seq {
			_ = r.note(r.move(conn, s, &ref, sent)) // a refusal follows from a state that is still to come
		}
	}
	return nil
}

func (r *run) move(conn *client.Conn, s client.State, ref *referee.Referee, sent *sendings) error {
	if s.Room.Phase == room.Over {
		return conn.Rematch(r.ctx)
	} else if !s.MyTurn() {
		return nil
	}
	select {
	case <-r.started:
	case <-r.ctx.Done():
	}
	if r.Pace > 0 {
		select {
		case <-time.After(r.Pace/2 + rand.N(r.Pace)):
		case <-r.ctx.Done():
		}
	}
	next := s.Room.Step + 1
	sent[next%len(sent)].Store(&sending{next, time.Now()})
	return conn.Flip(r.ctx, ref.Choose(), s.Room.Step)
}
