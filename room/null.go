package room

import (
	"encoding/json"

	"flipside/game"
)

// The protocol writes "none" as null. These types let Go code compare plain values instead of following pointers.

// A Face is the text on a card. JSON has null for Hidden.
type Face string

// Hidden is the face of a card that lies face down.
const Hidden Face = ""

// A SeatNumber counts from 0. JSON has null for NoSeat.
type SeatNumber int

// NoSeat is nobody's seat.
const NoSeat SeatNumber = game.None

// A Time is in Unix milliseconds. JSON has null for 0.
type Time int64

// MarshalJSON writes null for Hidden.
func (f Face) MarshalJSON() ([]byte, error) { return marshal(string(f), string(Hidden)) }

// MarshalJSON writes null for NoSeat.
func (s SeatNumber) MarshalJSON() ([]byte, error) { return marshal(int(s), int(NoSeat)) }

// MarshalJSON writes null for 0.
func (t Time) MarshalJSON() ([]byte, error) { return marshal(int64(t), 0) }

// UnmarshalJSON reads null as NoSeat.
func (s *SeatNumber) UnmarshalJSON(data []byte) error {
	*s = NoSeat
	return json.Unmarshal(data, (*int)(s))
}

func marshal[T comparable](value, none T) ([]byte, error) {
	if value == none {
		return []byte("null"), nil
	}
	return json.Marshal(value)
}
