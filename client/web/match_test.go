package web_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

func codeOf(p *browser.Page) string {
	p.Until("$('.room')")
	return browser.Eval[string](p, "$('.room').dataset.code")
}

func is(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTwoPlayAMatchAndARematchWhileAThirdWatches(t *testing.T) {
	node, chromium := start(t)
	chromium.Lively = true
	const markup = `<img src=x> & "Bo"`
	ada := chromium.Person().Host(node.URL, "Ada")
	ada.Choose("grid", "2x3")
	link := ada.Invite()
	bo := chromium.Person().Phone(390, 844).Accept(link, markup)
	browser.NewMatch(ada, bo)
	eve := chromium.Person().Before("testClock.stop()").Go(link)
	eve.Says("This room is full, so you are watching.")
	eve.StartClock()
	ada.Says("1 watching")
	match := browser.NewMatch(ada, bo, eve)

	match.Play(3)
	mover := match.Mover()
	up := browser.Eval[string](mover, "$('[data-look=up]').ariaLabel")
	mover.Reload()
	mover.Until("$('.mine [data-look=up]').ariaLabel === %q", up)

	for round := 1; round <= 2; round++ {
		match.Finish()
		v := rig.Get[room.View](node.Site, "rooms/"+codeOf(ada))
		want := fmt.Sprintf("Ada %d %d %d, %s %d %d %d", v.Players[0].Pairs, v.Players[0].Turns, v.Players[0].Wins,
			markup, v.Players[1].Pairs, v.Players[1].Turns, v.Players[1].Wins)
		for _, p := range match.Pages {
			is(t, "the result", p.Scores(), want)
		}
		if len(v.Winners) == 1 {
			match.Pages[v.Winners[0]].Says("You win!")
			eve.Says(v.Players[v.Winners[0]].Name + " wins!")
		}
		if is(t, "the round", v.Round, round); round == 1 {
			before := heights(bo, ".others > *") + heights(eve, ".others > *")
			ada.Press("Play again")
			bo.Says("Ada would like to play again.")
			eve.Says("Ada would like to play again.")
			is(t, "the buttons' places, upright and sideways", heights(bo, ".others > *")+heights(eve, ".others > *"), before)
			bo.Press("Play again")
			match = browser.NewMatch(ada, bo, eve)
		}
	}
	ada.Press("Home")
	bo.Says("Ada has left.")
}

func TestAWholeMatchInFirefoxWhereAKeyThenSignsIn(t *testing.T) {
	rig.InCI(t)
	t.Parallel()
	firefox, node := browser.StartFirefox(t), serve(t, hub.Config{})
	match := firefox.Duel(node.URL, rig.Scale("2x3", "4x5"))
	match.Finish()
	is(t, "the results", match.Pages[0].Scores(), match.Pages[1].Scores())

	teacher := node.Player("Ms Lee")
	deck := node.Deck(teacher, `{"name":"Spanish","items":%q}`, vocabulary)
	rig.Ask[protocol.Class](node.Site, "POST /api/v1/classes", teacher.Token, `{"deck":"`+deck+`","phase":"waiting"}`)
	p := signedIn(node, match.Pages[0], teacher)
	is(t, "the address", browser.Eval[string](p, "location.href"), node.URL+"/me")
	hasHerThings(p)
}

// A listener plays by keyboard, knowing only what the live region and the focused card's label say.
type listener struct {
	*browser.Page
	heard string
}

const recordLiveRegion = `window.heard = []; addEventListener('DOMContentLoaded', () => new MutationObserver((changes) => {
	for (const change of changes) for (const line of change.addedNodes) heard.push(line.textContent);
}).observe(document.querySelector('[aria-live]#live'), {childList: true}))`

func (l *listener) listen() {
	l.Until("heard.length")
	l.heard = browser.Eval[string](l.Page, "heard.splice(0).join(' ')")
}

func (l *listener) flip(place string) {
	for {
		at := browser.Eval[string](l.Page, "document.activeElement.ariaLabel")[:2]
		key := map[bool]input.Key{true: input.ArrowDown, false: input.ArrowUp}[at[0] < place[0]]
		if at[0] == place[0] {
			key = map[bool]input.Key{true: input.ArrowRight, false: input.ArrowLeft}[at[1] < place[1]]
		}
		if at == place {
			l.Rod.Keyboard.MustType(input.Enter)
			return
		}
		l.Rod.Keyboard.MustType(key)
	}
}

func TestAWholeMatchByKeyboardAndScreenReader(t *testing.T) {
	node, chromium := start(t)
	bo := node.Player("Bo")
	sighted := node.Join(node.Room(bo, `{"rows":3,"cols":4}`), bo)
	ada := &listener{Page: chromium.Person().Before(recordLiveRegion).Go(node.URL + "/r/" + sighted.Room.Code)}
	for browser.Eval[string](ada.Page, "document.activeElement.tagName") != "BUTTON" {
		ada.Rod.Keyboard.MustType(input.Tab)
	}
	ada.Rod.Keyboard.MustType(input.Enter)
	sighted.Phase(room.Playing)

	faces, first, myTurn := map[string]string{}, "", false // the places still in play
	for card := range 12 {
		faces[fmt.Sprintf("%c%d", 'A'+card/4, card%4+1)] = ""
	}
	choose := func() (choice string) {
		for place, face := range faces {
			for other, otherFace := range faces {
				if face != "" && face == otherFace && place != other && (first == "" || first == other) {
					return place
				}
			}
			if face == "" {
				choice = place
			}
		}
		return choice
	}
	for ada.listen(); !strings.Contains(ada.heard, " turns."); ada.listen() {
		first = ""
		for _, said := range regexp.MustCompile(`([A-D][1-5]), (\w+)`).FindAllStringSubmatch(ada.heard, -1) {
			if faces[said[1]] = said[2]; strings.Contains(ada.heard, "found a pair") {
				delete(faces, said[1])
			} else if strings.Contains(ada.heard, "flipped") {
				first = said[1]
			}
		}
		myTurn = strings.Contains(ada.heard, "Your turn") || myTurn && !strings.Contains(ada.heard, "Bo's turn")
		step := sighted.Room.Step
		if myTurn {
			ada.flip(choose())
		} else {
			sighted.Flip(sighted.Referee.Choose())
		}
		sighted.Until(func(v room.View) bool { return v.Step > step })
	}
	p := sighted.Room.Players[1]
	if !regexp.MustCompile(`You win!|Bo wins!|It's a draw`).MatchString(ada.heard) || !strings.Contains(ada.heard, fmt.Sprintf("%s: %d pair", p.Name, p.Pairs)) {
		t.Errorf("the end was told as %q", ada.heard)
	}
	ada.Rod.Keyboard.MustType(input.Tab)
	is(t, "the next control", browser.Eval[string](ada.Page, "document.activeElement.innerText"), "Play again")
}

func TestRandomClicksThroughASlowLinkEndInTheServersState(t *testing.T) {
	node, chromium := start(t)
	slow := rig.StartProxy(t, node.Addr)
	match := chromium.Duel("http://"+slow.Addr, "4x5")
	code := codeOf(match.Pages[0])
	slow.Delay.Store(rig.Scale[int64](100, 300) * int64(time.Millisecond))
	view := func() room.View { return rig.Get[room.View](node.Site, "rooms/"+code) }
	centres := browser.Eval[[][2]float64](match.Pages[0], "$$('.card').map((c) => c.getBoundingClientRect()).map((b) => [b.x + b.width / 2, b.y + b.height / 2])")
	for rng := rand.New(rand.NewPCG(1, 1)); view().Step < rig.Scale(12, 30) && view().Phase == room.Playing; {
		at := centres[rng.IntN(len(centres))]
		for page, clicks := match.Pages[rng.IntN(2)], 1+rng.IntN(2); clicks > 0; clicks-- {
			page.Mouse(at[0], at[1])
		}
		time.Sleep(20 * time.Millisecond) // a very fast finger
	}
	rig.Eventually(t, "both pages show what the server has", func() bool {
		v, want := view(), []string{}
		for card, face := range v.Grid {
			label := fmt.Sprintf("%c%d, %s", 'A'+card/5, card%5+1, face)
			if face == room.Hidden {
				label += "face down"
			} else if owner := v.Owners[card]; owner != room.NoSeat {
				label += ", matched by " + v.Players[owner].Name
			}
			want = append(want, label)
		}
		shows := fmt.Sprintf("JSON.stringify($$('.card').map((c) => c.ariaLabel)) === %q && !$('[data-look=lifted]') && !!$('.mine') === ", rig.JSON(want))
		return browser.Eval[bool](match.Pages[0], fmt.Sprint(shows, v.Turn == 0)) && browser.Eval[bool](match.Pages[1], fmt.Sprint(shows, v.Turn == 1))
	})
}
