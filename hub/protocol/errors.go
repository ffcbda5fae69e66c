package protocol

import "flipside/internal/reason"

// A Code names a kind of error. It is itself an error, so errors.Is(err, protocol.RoomFull) works.
type Code string

// The codes of refused commands, in the order in which they are checked.
const (
	RateLimited Code = "rate_limited"
	BadMessage  Code = "bad_message"
	NotSeated   Code = "not_seated"
	StaleStep   Code = "stale_step"
	NotPlaying  Code = "not_playing"
	NotYourTurn Code = "not_your_turn"
	BadCard     Code = "bad_card"
	TooSoon     Code = "too_soon"
)

// The codes that end a socket. All but Replaced also answer requests.
const (
	RoomNotFound Code = "room_not_found"
	RoomFull     Code = "room_full"
	BadToken     Code = "bad_token"
	Damaged      Code = "damaged"
	Replaced     Code = "replaced"
)

// Unavailable is no refusal: Redis didn't answer, or the node is overloaded. Send the same thing again.
const Unavailable Code = "unavailable"

// StoreFull refuses anything new, a rematch too, while the server's memory is nearly full.
const StoreFull Code = "store_full"

// The codes that only requests get, but for Forbidden, which also refuses a keep or a choose, and ClassClosed a rematch.
const (
	BadRequest       Code = "bad_request"
	BadList          Code = "bad_list"
	BadPicture       Code = "bad_picture"
	BadKey           Code = "bad_key"
	TooMany          Code = "too_many"
	TooLarge         Code = "too_large"
	Forbidden        Code = "forbidden"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	UpgradeRequired  Code = "upgrade_required"
	PlayerNotFound   Code = "player_not_found"
	GameNotFound     Code = "game_not_found"
	DeckNotFound     Code = "deck_not_found"
	DeckChanged      Code = "deck_changed"
	PictureNotFound  Code = "picture_not_found"
	ClassNotFound    Code = "class_not_found"
	ClassClosed      Code = "class_closed"
	ClassChanged     Code = "class_changed"
	ClassLocked      Code = "class_locked"
	Removed          Code = "removed"
	PassphraseNeeded Code = "passphrase_needed"
	BadPassphrase    Code = "bad_passphrase"
)

func (c Code) Error() string { return string(c) }

// An Error is the body of a 4xx or 5xx answer, and an error message on a socket.
type Error struct {
	// Type is TypeError on a socket.
	Type    string `json:"type,omitempty"`
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Reason is set where the code alone doesn't tell a person enough.
	Reason *Reason `json:"reason,omitempty"`
	// Command is the type of the command that failed, if it was well formed. Card and Step repeat a flip's.
	Command string `json:"command,omitempty"`
	Card    *int   `json:"card,omitempty"`
	Step    *int   `json:"step,omitempty"`
	// RetryAfter is how many seconds to wait, after a limit.
	RetryAfter int `json:"retryAfter,omitempty"`
}

// A Reason is what a message or a note says, as a Code and its Params, for a client that says it in another language.
// A note may be about some Lines of a list, and so many More. Place is what those are: line, row, item or pair.
type Reason = reason.Reason

func (e *Error) Error() string { return e.Message }

// Unwrap returns the Code.
func (e *Error) Unwrap() error { return e.Code }
