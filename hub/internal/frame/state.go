// Package frame writes and reads the two messages of a flip without reflection or allocation. It is tuned code: its
// tests hold it to what encoding/json does with the types of package protocol.
package frame

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"flipside/hub/protocol"
	"flipside/room"
)

// AppendState appends what json.Marshal gives for s.
func AppendState(b []byte, s *protocol.State) []byte {
	b = text(append(b, `{"type":`...), s.Type)
	b = number(append(b, `,"seq":`...), s.Seq)
	b = number(append(b, `,"now":`...), s.Now)
	b = text(append(b, `,"event":{"kind":`...), s.Event.Kind)
	b = seat(append(b, `,"seat":`...), s.Event.Seat)
	if len(s.Event.Cards) > 0 {
		b = numbers(append(b, `,"cards":`...), s.Event.Cards)
	}
	return append(view(append(b, `},"room":`...), &s.Room), '}')
}

func view(b []byte, v *room.View) []byte {
	b = text(append(b, `{"code":`...), v.Code)
	b = text(append(b, `,"game":`...), v.Game)
	b = text(append(b, `,"phase":`...), v.Phase)
	b = text(append(b, `,"deck":`...), v.Deck)
	b = number(append(b, `,"rows":`...), v.Rows)
	b = number(append(b, `,"cols":`...), v.Cols)
	b = number(append(b, `,"step":`...), v.Step)
	b = seat(append(b, `,"turn":`...), v.Turn)
	b = append(b, `,"deadline":`...)
	if v.Deadline == 0 {
		b = append(b, "null"...)
	} else {
		b = number(b, v.Deadline)
	}
	b = append(b, `,"grid":[`...)
	for _, face := range v.Grid {
		if face == room.Hidden {
			b = append(b, "null,"...)
		} else {
			b = append(text(b, face), ',')
		}
	}
	b = append(endList(b), `,"owners":[`...)
	for _, owner := range v.Owners {
		b = append(seat(b, owner), ',')
	}
	b = append(endList(b), `,"miss":`...)
	if v.Miss == nil {
		b = append(b, "null"...)
	} else {
		b = shown(b, v.Miss.Cards[:], v.Miss.Faces[:])
	}
	b = append(b, `,"players":[`...)
	for _, p := range v.Players {
		b = append(player(b, p), ',')
	}
	b = numbers(append(endList(b), `,"winners":`...), v.Winners)
	b = number(append(b, `,"round":`...), v.Round)
	b = optionalNumber(b, `,"turnSeconds":`, v.TurnSeconds)
	b = flag(b, `,"public":true`, v.Public)
	b = flag(b, `,"matched":true`, v.Matched)
	b = optionalText(b, `,"class":`, v.Class)
	if len(v.Left) > 0 {
		b = plain(append(b, `,"left":`...), v.Left)
	}
	b = optionalText(b, `,"ending":`, string(v.Ending))
	b = flag(b, `,"fewer":true`, v.Fewer)
	b = flag(b, `,"kept":true`, v.Kept)
	if v.Next.Deck != "" {
		b = plain(append(b, `,"next":`...), v.Next)
	}
	b = flag(b, `,"paused":true`, v.Paused)
	b = flag(b, `,"closed":true`, v.Closed)
	if len(v.Waiting) > 0 {
		b = plain(append(b, `,"waiting":`...), v.Waiting)
	}
	b = flag(b, `,"cancelled":true`, v.Cancelled)
	b = flag(b, `,"team":true`, v.Team)
	b = flag(b, `,"open":true`, v.Open)
	if len(v.Faces) > 0 {
		b = texts(append(b, `,"faces":`...), v.Faces)
	}
	b = flag(b, `,"helping":true`, v.Helping)
	b = flag(b, `,"helped":true`, v.Helped)
	if v.Reminders != nil {
		b = shown(append(b, `,"reminders":`...), v.Reminders.Cards, v.Reminders.Faces)
	}
	return append(b, '}')
}

func shown(b []byte, cards []int, faces []string) []byte {
	b = numbers(append(b, `{"cards":`...), cards)
	return append(texts(append(b, `,"faces":`...), faces), '}')
}

func player(b []byte, p *room.Player) []byte {
	if p == nil {
		return append(b, "null"...)
	}
	b = text(append(b, `{"id":`...), p.ID)
	b = text(append(b, `,"name":`...), p.Name)
	b = number(append(b, `,"pairs":`...), p.Pairs)
	b = number(append(b, `,"turns":`...), p.Turns)
	b = strconv.AppendBool(append(b, `,"online":`...), p.Online)
	b = optionalText(b, `,"bot":`, string(p.Bot))
	b = optionalNumber(b, `,"wins":`, p.Wins)
	b = flag(b, `,"out":true`, p.Out)
	b = flag(b, `,"rematch":true`, p.Rematch)
	b = flag(b, `,"late":true`, p.Late)
	b = optionalNumber(b, `,"timeouts":`, p.Timeouts)
	b = optionalNumber(b, `,"offlineSince":`, p.OfflineSince)
	b = flag(b, `,"host":true`, p.Host)
	b = optionalNumber(b, `,"askedSince":`, p.AskedSince)
	b = flag(b, `,"standIn":true`, p.StandIn)
	b = flag(b, `,"shared":true`, p.Shared)
	b = optionalNumber(b, `,"help":`, p.Help)
	return append(b, '}')
}

// text copies a string in any script, and leaves one that needs escaping to encoding/json.
func text[T ~string](b []byte, s T) []byte {
	simple := 0
	for simple < len(s) && safe[s[simple]] {
		simple++
	}
	for _, r := range string(s[simple:]) {
		if r < utf8.RuneSelf && !safe[r] || r == utf8.RuneError || r == '\u2028' || r == '\u2029' {
			return plain(b, string(s))
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

var safe = func() (safe [256]bool) {
	for c := ' '; c <= '~'; c++ {
		safe[c] = c != '"' && c != '\\' && c != '<' && c != '>' && c != '&'
	}
	return safe
}()

// Encode is the plain way, for every other message.
func Encode(message any) []byte {
	encoded, _ := json.Marshal(message) // the protocol's types can't fail
	return encoded
}

func plain(b []byte, value any) []byte { return append(b, Encode(value)...) }

func number[T ~int | ~int64](b []byte, n T) []byte {
	if n >= 0 && n <= 9 {
		return append(b, '0'+byte(n))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func seat(b []byte, s room.SeatNumber) []byte {
	if s == room.NoSeat {
		return append(b, "null"...)
	}
	return number(b, s)
}

func numbers(b []byte, ns []int) []byte {
	if ns == nil {
		return append(b, "null"...)
	}
	b = append(b, '[')
	for _, n := range ns {
		b = append(number(b, n), ',')
	}
	return endList(b)
}

func texts(b []byte, all []string) []byte {
	b = append(b, '[')
	for _, s := range all {
		b = append(text(b, s), ',')
	}
	return endList(b)
}

// endList closes a list in which a comma follows every item.
func endList(b []byte) []byte {
	if b[len(b)-1] == ',' {
		b = b[:len(b)-1]
	}
	return append(b, ']')
}

func flag(b []byte, field string, set bool) []byte {
	if !set {
		return b
	}
	return append(b, field...)
}

func optionalNumber[T ~int | ~int64](b []byte, field string, n T) []byte {
	if n == 0 {
		return b
	}
	return number(append(b, field...), n)
}

func optionalText(b []byte, field, s string) []byte {
	if s == "" {
		return b
	}
	return text(append(b, field...), s)
}
