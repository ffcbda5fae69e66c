// Package refusal words what a client is told when it can't have what it asked for, over HTTP and sockets alike.
// It is pure: package monitor counts and logs.
package refusal

import (
	"cmp"
	"errors"
	"fmt"

	"flipside/game"
	"flipside/hub/internal/class"
	"flipside/hub/internal/files"
	"flipside/hub/internal/ledger"
	"flipside/hub/internal/limit"
	"flipside/hub/internal/picture"
	"flipside/hub/internal/record"
	"flipside/hub/internal/redis"
	"flipside/hub/internal/store"
	"flipside/hub/protocol"
	"flipside/internal/reason"
	"flipside/room"
)

// Refusals that several packages give.
var (
	ErrNoRedis  = &protocol.Error{Code: protocol.Unavailable, Message: "Redis didn't answer; try again", RetryAfter: 1}
	ErrStopping = &protocol.Error{Code: protocol.Unavailable, Message: "this node is stopping; try again", RetryAfter: 1}
)

// plain holds the errors whose own text is the message.
var plain = map[error]protocol.Error{
	room.ErrFull:            {Code: protocol.RoomFull},
	room.ErrReplaced:        {Code: protocol.Replaced},
	room.ErrNotSeated:       {Code: protocol.NotSeated},
	room.ErrStaleStep:       {Code: protocol.StaleStep},
	room.ErrNotPlaying:      {Code: protocol.NotPlaying},
	room.ErrNotYourTurn:     {Code: protocol.NotYourTurn},
	room.ErrTooSoon:         {Code: protocol.TooSoon},
	room.ErrMatched:         {Code: protocol.Forbidden},
	room.ErrBadHelp:         {Code: protocol.BadMessage},
	room.ErrOtherDeck:       {Code: protocol.Unavailable},
	ledger.ErrBadKey:        {Code: protocol.BadKey},
	ledger.ErrDeckChanged:   {Code: protocol.DeckChanged},
	ledger.ErrTooMany:       {Code: protocol.TooMany},
	game.ErrBadCard:         {Code: protocol.BadCard},
	ledger.ErrBadToken:      {Code: protocol.BadToken},
	ledger.ErrNoPicture:     {Code: protocol.PictureNotFound},
	picture.ErrUnreadable:   {Code: protocol.BadPicture},
	picture.ErrTooLarge:     {Code: protocol.TooLarge},
	picture.ErrCutShort:     {Code: protocol.BadRequest},
	picture.ErrBusy:         {Code: protocol.Unavailable, RetryAfter: 5},
	class.ErrClosed:         {Code: protocol.ClassClosed},
	class.ErrChanged:        {Code: protocol.ClassChanged},
	class.ErrLocked:         {Code: protocol.ClassLocked},
	class.ErrRemoved:        {Code: protocol.Removed},
	class.ErrFull:           {Code: protocol.TooMany},
	class.ErrNoPupil:        {Code: protocol.PlayerNotFound},
	class.ErrNoLesson:       {Code: protocol.NotFound},
	class.ErrTooManyLessons: {Code: protocol.TooMany},
	store.ErrQueueMoved:     {Code: protocol.Unavailable},
	record.ErrDamaged:       {Code: protocol.Damaged},
	record.ErrNewer:         {Code: protocol.Unavailable, RetryAfter: 1},
	files.ErrUnanswered:     {Code: protocol.Unavailable, RetryAfter: 1},
	redis.ErrOverloaded:     {Code: protocol.Unavailable, RetryAfter: 1},
}

// New returns a refusal.
func New(code protocol.Code, format string, args ...any) error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// As returns a refusal in another error's words, and with its reason.
func As(code protocol.Code, err error) error {
	return &protocol.Error{Code: code, Message: err.Error(), Reason: reasonOf(err)}
}

func reasonOf(err error) *protocol.Reason {
	if given, ok := errors.AsType[*reason.Sentence](err); ok {
		return &given.Reason
	}
	return nil
}

// IfMissing turns the store's ErrNotFound, which is otherwise taken for a room's, into one that says what is missing.
func IfMissing(err error, code protocol.Code, message string) error {
	if errors.Is(err, store.ErrNotFound) {
		return &protocol.Error{Code: code, Message: message}
	}
	return err
}

// Of turns any error into what a client is told, and reports whether it was Redis that failed.
func Of(err error) (told protocol.Error, redisFailed bool) {
	told, redisFailed = inEnglish(err)
	told.Reason = cmp.Or(told.Reason, reasonOf(err))
	return told, redisFailed
}

func inEnglish(err error) (told protocol.Error, redisFailed bool) {
	if e, ok := errors.AsType[*protocol.Error](err); ok {
		return *e, false
	}
	if e, ok := errors.AsType[*limit.Exceeded](err); ok {
		return protocol.Error{Code: protocol.RateLimited, Message: e.Error(), RetryAfter: e.Seconds()}, false
	}
	for known, e := range plain {
		if errors.Is(err, known) {
			e.Message = err.Error()
			return e, false
		}
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return protocol.Error{Code: protocol.RoomNotFound, Message: "there is no room with that code; it may have expired"}, false
	case errors.Is(err, redis.ErrUnsaved):
		return protocol.Error{Code: protocol.Unavailable, Message: "the server's disk failed just then, so this may or may not last; look again later", RetryAfter: 60}, false
	case errors.Is(err, redis.ErrNoRoom):
		return protocol.Error{Code: protocol.StoreFull, Message: "the server's disk is full or can't be written to, so it takes nothing new for now", RetryAfter: 60}, false
	case redis.IsFull(err):
		return protocol.Error{Code: protocol.StoreFull, Message: "Redis is full: it is out of memory (OOM), so the server takes nothing new for now", RetryAfter: 60}, true
	}
	return *ErrNoRedis, true
}
