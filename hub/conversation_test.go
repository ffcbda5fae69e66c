package hub

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"flipside/game"
	"flipside/game/deck"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store"
	"flipside/internal/rig"
	"flipside/room"
)

var transcriptFile = flag.String("record", "", "answer the lines that are sent in this conversation, in place; never one that was released")

// A conversation replays a transcript against a node.
type conversation struct {
	t *testing.T
	*node
	socks map[string]*rig.Sock
	// known holds the values of $Ada, $Bo and $game.
	known  map[string]string
	answer rig.Answer
}

func newConversation(t *testing.T, n *node) *conversation {
	const code = "K7QX2M"
	id := schema.NewGameID(code)
	r := room.New(code, "", room.Settings{SeatCount: 2, Rows: 2, Cols: 2, TurnSeconds: 30, Public: true, Deck: deck.Default}, nil, room.World{
		Rand: rand.New(rand.NewPCG(0, 0)), NextGame: func() (string, []deck.Pair) { return id, deck.Find(deck.Default).Pairs },
	})
	r.Starter, r.Game = 0, game.New([]game.Card{{Face: "owl"}, {Face: "fox", Pair: 1}, {Face: "owl"}, {Face: "fox", Pair: 1}}, 2)
	rig.Must(n.hub.storage.store.Send(store.Prepare(nil, r, room.Event{}, 0), time.Now().Add(rig.Patience)))
	return &conversation{t: t, node: n, socks: map[string]*rig.Sock{}, known: map[string]string{"game": id}}
}

var registration = regexp.MustCompile(`"name":"(\w+)","token":"([^"]+)"`)

func (c *conversation) play(line string) {
	switch words := append(strings.SplitN(os.Expand(line, func(name string) string { return c.known[name] }), " ", 3), ""); {
	case words[0] == "#":
	case words[0] == "=":
		if holds(c.t, c.answer.Body, words[2]); fmt.Sprint(c.answer.Status) != words[1] {
			c.t.Fatalf("got %d for %s", c.answer.Status, line)
		}
	case words[1] == ">":
		if c.socks[words[0]] == nil {
			c.socks[words[0]] = c.Dial("K7QX2M")
		}
		c.socks[words[0]].Send("%s", words[2])
	case words[1] == "<":
		holds(c.t, c.socks[words[0]].Next().Raw, words[2])
	default:
		c.answer = c.Call(words[0]+" "+words[1], c.known["Ada"], words[2])
		if m := registration.FindStringSubmatch(c.answer.Body); m != nil {
			c.known[m[1]] = m[2]
		}
	}
}

func TestAConversationOfProtocol1StillHolds(t *testing.T) {
	if *transcriptFile != "" {
		recordConversation(t, *transcriptFile)
	}
	eachStore(t, func(t *testing.T, a, _ *node) {
		c := newConversation(t, a)
		for line := range strings.Lines(string(rig.Must(os.ReadFile("testdata/conversation1.txt")))) {
			c.play(strings.TrimSpace(line))
		}
	})
}

var (
	anyString = regexp.MustCompile(`"(id|token|game|message)":"(?:[^"\\]|\\.)*"|^\{"(code)":"[A-Z2-9]{6}"`)
	anyNumber = regexp.MustCompile(`"(now|deadline|ended|watchers)":\d+`)
)

// recordConversation writes down what is answered, with a ping after each line to know when that is all.
func recordConversation(t *testing.T, file string) {
	c, transcript := newConversation(t, start(t, "")), ""
	general := func(json string) string {
		json = anyString.ReplaceAllStringFunc(json, func(field string) string { return strings.Split(field, ":")[0] + `:"<string>"` })
		return anyNumber.ReplaceAllString(strings.TrimSpace(json), `"$1":"<number>"`)
	}
	for line := range strings.Lines(string(rig.Must(os.ReadFile(file)))) {
		c.play(strings.TrimSpace(line))
		transcript += line
		sender, _, onSocket := strings.Cut(line, " > ")
		if !onSocket {
			if line[0] != '#' {
				transcript += fmt.Sprintln("=", c.answer.Status, general(c.answer.Body))
			}
			continue
		}
		for i, who := range []string{sender, "ada", "bo"} {
			if sock := c.socks[who]; sock != nil && (i == 0 || who != sender) {
				sock.Send(`{"type":"ping"}`)
				for frame := sock.Next(); frame.Type != "pong" && frame.Type != "closed"; frame = sock.Next() {
					transcript += fmt.Sprintln(who, "<", general(frame.Raw))
				}
			}
		}
	}
	rig.Check(t, os.WriteFile(file, []byte(transcript), 0o600))
}
