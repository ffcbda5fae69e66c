package limit

import (
	"time"

	"golang.org/x/time/rate"
)

const (
	// A program can play the largest grid within one burst.
	messageBurst, messagesPerSecond   = 400, 50
	reactionBurst, reactionsPerSecond = 5, 0.5
)

// A Socket holds one socket's allowances. A nil Socket may say anything.
type Socket struct{ messages, reactions *rate.Limiter }

// NewSocket returns the allowances of a new socket from this address.
func (a *Address) NewSocket() *Socket {
	if a == nil {
		return nil
	}
	return &Socket{rate.NewLimiter(messagesPerSecond, messageBurst), rate.NewLimiter(reactionsPerSecond, reactionBurst)}
}

// Message counts a message, or returns an *Exceeded.
func (s *Socket) Message() error {
	if s == nil || s.messages.Allow() {
		return nil
	}
	return &Exceeded{"messages", time.Second / messagesPerSecond, false}
}

// Reaction counts a reaction, or returns an *Exceeded.
func (s *Socket) Reaction() error {
	if s == nil || s.reactions.Allow() {
		return nil
	}
	return &Exceeded{"reactions", time.Second, false}
}
