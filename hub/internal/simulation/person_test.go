package simulation

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"flipside/client"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// A person does one thing after another with the Go client. Only their own goroutine touches them.
type person struct {
	*world
	dice
	number int
	link   rig.Link
	client *client.Client
	// account is nil until they have registered, and once they have deleted themselves.
	*account
	// seat is nil unless they are in a room, and visited has the last few that they were in.
	seat    *seat
	visited []string
	// class is the one that they teach, as they last saw it.
	class protocol.Class
	// invented counts their names, and errands is what they have left running.
	invented int
	errands  sync.WaitGroup
}

func newPerson(w *world, number int) *person {
	p := &person{world: w, dice: w.dice(1 + number), number: number}
	p.link.Delay(p.between(5*time.Millisecond, 80*time.Millisecond))
	p.client = &client.Client{Server: "http://flipside.test", HTTP: rig.Dialling(w.t, func() (net.Conn, error) { return w.balance(&p.link) })}
	return p
}

func (p *person) teacher() bool { return p.number < teachers }
func (p *person) pupil() bool   { return !p.teacher() && p.number < teachers+pupils }

// invent returns a name that nothing else has, nor has within it.
func (p *person) invent(kind string) string {
	p.invented++
	return fmt.Sprintf("%s%02d_%d.", kind, p.number, p.invented)
}

func (p *person) live() {
	defer p.errands.Wait()
	defer p.getUp()
	for p.sleep(p.between(time.Second, 6*time.Second)) {
		switch {
		case p.account == nil:
			p.register()
		case p.oneIn(60):
			p.tempt()
			p.mindAccount()
		case p.seat != nil:
			p.play()
		case p.teacher():
			p.teach()
		default:
			p.findRoom()
		}
	}
}

// An outcome is what somebody can tell of a request.
type outcome int

const (
	done outcome = iota
	refused
	// unknown is for one that may have happened, or may yet.
	unknown
)

// try makes a request, and notes how it went.
func (p *person) try(request func(context.Context) error, format string, args ...any) (outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Second)
	defer cancel()
	began, what := time.Now(), fmt.Sprintf(format, args...)
	err := request(ctx)
	result, told := done, "done"
	if e, ok := errors.AsType[*protocol.Error](err); ok && e.Code != protocol.Unavailable {
		result, told = refused, string(e.Code)
	} else if err != nil {
		result, told = unknown, err.Error()
	}
	who := fmt.Sprint("person ", p.number)
	if p.account != nil {
		who += " " + p.id
	}
	p.note(who, "%s: %s, after %v", what, told, time.Since(began))
	return result, err
}

// ask is try for a request that has an answer.
func ask[T any](p *person, request func(context.Context) (T, error), format string, args ...any) (answer T, _ outcome) {
	result, _ := p.try(func(ctx context.Context) (err error) {
		answer, err = request(ctx)
		return err
	}, format, args...)
	return answer, result
}
