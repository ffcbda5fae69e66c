package web_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"flipside/game"
	"flipside/game/bot"
	"flipside/game/deck"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// sent has, for each type of protocol.d.ts, what the server sends as that.
var sent = map[string]any{
	"Level": bot.Easy, "Registration": protocol.Identity{}, "BuiltInDeck": protocol.DeckSummary{}, "Server": protocol.Server{}, "Deck": deck.Deck{},
	"Reason": protocol.Reason{}, "Rules": game.Rules{}, "Help": protocol.Help{}, "Options": room.Options{}, "Player": room.Player{}, "Miss": room.Miss{}, "Room": room.View{}, "Listing": protocol.Listing{},
	"Search": protocol.Search{}, "Assignment": protocol.Assignment{}, "Mine": protocol.Me{}, "RoomEvent": room.Event{}, "StateMessage": protocol.State{},
	"Command": protocol.Command{}, "Welcome": protocol.Welcome{}, "ErrorMessage": protocol.Error{}, "Health": protocol.Health{}, "Pong": protocol.Pong{},
	"Reaction": protocol.Reaction{}, "Watchers": protocol.Watchers{}, "Verdict": game.Slip, "Turn": game.Turn{}, "Review": protocol.Review{},
	"Played": protocol.Played{}, "Totals": protocol.Pupil{}, "Profile": protocol.Profile{}, "Standing": protocol.Standing{}, "Leaderboard": protocol.Leaderboard{},
	"ReadList": protocol.ReadList{}, "Class": protocol.Class{}, "Lesson": protocol.Lesson{}, "Progress": protocol.Done, "Pupil": protocol.Pupil{}, "Attendee": protocol.Attendee{},
	"ClassReport": protocol.ClassReport{}, "ClassBoard": protocol.ClassBoard{},
}

// comparisons has the compiler refuse a declaration that promises more than is sent, or has a field that never is. A page may
// narrow a text to the values that it knows, which is not checked.
const comparisons = `
type Wide<T> = T extends string ? string : T extends object ? { [K in keyof T]: Wide<T[K]> } : T;
type Whole<T> = T extends object ? { [K in keyof T]-?: Whole<T[K]> } : T;
type Fits<Sent extends Declared, Declared> = Sent;
`

func TestTheDeclaredTypesAreThoseOfTheProtocol(t *testing.T) {
	t.Parallel()
	const compiler = "node_modules/.bin/tsc"
	if _, err := os.Stat(compiler); err != nil {
		rig.Skip(t, "tsc is missing; install it with: npm ci --prefix client/web")
	}
	declarations := string(rig.Must(os.ReadFile("protocol.d.ts")))
	checks := declarations + comparisons
	for _, declared := range regexp.MustCompile(`(?m)^type (\w+)`).FindAllStringSubmatch(declarations, -1) {
		name := declared[1]
		switch {
		case name == "Message": // it is any of the others
		case sent[name] == nil:
			t.Errorf("%s is checked against nothing", name)
		default:
			checks += fmt.Sprintf("type Sent%s = %s;\ntype Is%[1]s = Fits<Sent%[1]s, Wide<%[1]s>>;\ntype HasAll%[1]s = Fits<Whole<Sent%[1]s>, Whole<Wide<%[1]s>>>;\n",
				name, typeScript(reflect.TypeOf(sent[name]), false))
		}
	}
	file := filepath.Join(t.TempDir(), "checks.ts")
	rig.Check(t, os.WriteFile(file, []byte(checks+"export {};"), 0o600))
	if out, err := exec.CommandContext(t.Context(), compiler, "--ignoreConfig", "--noEmit", "--strict", "--lib", "es5", file).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// typeScript gives the type of a Go type's JSON. A field that is optional is left out where it would be null.
func typeScript(t reflect.Type, optional bool) string {
	orNull := " | null"
	if optional {
		orNull = ""
	}
	switch t {
	case reflect.TypeFor[room.Face]():
		return "string" + orNull
	case reflect.TypeFor[room.SeatNumber](), reflect.TypeFor[room.Time]():
		return "number" + orNull
	}
	switch t.Kind() { //nolint:exhaustive // the rest are numbers
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Interface:
		return "{}"
	case reflect.Pointer:
		return typeScript(t.Elem(), false) + orNull
	case reflect.Slice:
		return "(" + typeScript(t.Elem(), false) + ")[]"
	case reflect.Array:
		return "[" + strings.Repeat(typeScript(t.Elem(), false)+",", t.Len()) + "]"
	case reflect.Map:
		return "Record<string, " + typeScript(t.Elem(), false) + ">"
	case reflect.Struct:
		return "{" + fieldsOf(t) + "}"
	}
	return "number"
}

func fieldsOf(t reflect.Type) (fields string) {
	for _, f := range reflect.VisibleFields(t) {
		tag := strings.Split(f.Tag.Get("json"), ",")
		switch optional := slices.Contains(tag, "omitempty") || slices.Contains(tag, "omitzero"); {
		case tag[0] == "" || tag[0] == "-":
		case optional && tag[0] != "type": // an error on a socket always has one
			fields += tag[0] + "?: " + typeScript(f.Type, true) + ";"
		default:
			fields += tag[0] + ": " + typeScript(f.Type, false) + ";"
		}
	}
	return fields
}
