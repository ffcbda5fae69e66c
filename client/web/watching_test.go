package web_test

import (
	"fmt"
	"image/color"
	"slices"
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

func TestAProjectorShowsHowToJoinThenTheTurnsAndTheSeries(t *testing.T) {
	node, chromium := start(t)
	ada, bo := node.Player("Ada"), node.Player("Bo")
	code := node.Room(ada, `{"rows":2,"cols":3}`)
	first := node.Join(code, ada)
	p := chromium.Person().Screen(1920, 1080).Go(node.URL + "/w/" + code)
	is(t, "the code", p.Text(".short-code"), code)
	p.Until("$('.qr').naturalWidth > 0 && $('.qr').offsetWidth > 400 && $('.qr').src.endsWith(encodeURIComponent(%q))", node.URL+"/r/"+code)
	p.Says("1 watching")

	table := rig.Seated(first, node.Join(code, bo))
	for table[0].Room.Players[0].Pairs+table[0].Room.Players[1].Pairs == 0 {
		table.Play(1)
	}
	v := table[0].Room
	pair := v.Grid[slices.Index(v.Owners, v.Turn)]
	p.Until("$('.turns li').innerText === %q", fmt.Sprintf("%s found a pair: %s.", v.Players[v.Turn].Name, pair))
	end := table.Finish()
	table.Rematch()
	p.Until("$('.room').dataset.phase === 'playing' && $('.wins') && !$('.turns li')")
	is(t, "the scores", p.Scores(), fmt.Sprintf("Ada 0 0 %d, Bo 0 0 %d", end.Players[0].Wins, end.Players[1].Wins))
	is(t, "a score is large", browser.Eval[bool](p, "$('.score b').offsetHeight > innerHeight / 10"), true)
}

// hurryUntil moves a page's clock on, two seconds at a time, until an expression is truthy.
func hurryUntil(p *browser.Page, format string, args ...any) {
	p.Until("(%s) || testClock.skip(2000)", fmt.Sprintf(format, args...))
}

func TestTheTVShowsBotsThenEachPublicGameThenBotsAndStoresNothing(t *testing.T) {
	redis := rig.StartRedis(t)
	node, chromium := spawn(t, "--redis", redis.URL)
	tv := chromium.Person().Go(node.URL + "/")
	tv.Do("(history.pushState(null, '', 'tv'), dispatchEvent(new PopStateEvent('popstate')))")
	const bots = "$$('.players bdi').length === 2 && $$('.players bdi').every((name) => name.innerText.endsWith(' bot'))"
	hurryUntil(tv, "%s && $('.turns li')", bots)
	is(t, "what the bots have stored", redis.Keys("*:room:*"), "[]")

	node.Duel(node.Site, `{}`) // which is nobody's business
	first := node.Duel(node.Site, `{"public":true,"rows":2,"cols":2}`)
	tv.Until("$('.room').dataset.code === %q && $('.watchers').innerText", first[0].Room.Code)
	second := node.Duel(node.Site, `{"public":true,"rows":2,"cols":3}`)
	tv.StopClock()
	first.Finish()
	tv.Says("The next game is on its way.")
	tv.StartClock()
	tv.Skip(8 * time.Second)
	tv.Until("$('.room').dataset.code === %q && $$('.card').length === 6", second[0].Room.Code)
	tv.Tolerate("WebSocket", "ERR_")
	node.process.Kill()
	tv.Says("onnecting")
	node.process.Start()
	second = rig.Seated(node.Join(second[0].Room.Code, second[0].Player), node.Join(second[0].Room.Code, second[1].Player))
	second.Finish()
	hurryUntil(tv, bots)
	tv.Do("history.back()")
	tv.Says("Who will you play?")
}

func TestTheTVDoesNotFollowAPublicRoomToPhotos(t *testing.T) {
	node, chromium := start(t)
	table := node.Duel(node.Site, `{"public":true,"rows":2,"cols":2}`)
	ada := table[0].Player
	deck := node.Deck(ada, `{"name":"Family","items":"Oma\nOpa","images":{"Oma":%q}}`, node.Picture(ada, rig.Photo(rig.Drawing(8, 8, color.White), 1)))
	tv := chromium.Person().Go(node.URL + "/tv")
	tv.Until("$('.room').dataset.code === %q && $('.watchers').innerText", table[0].Room.Code)
	table.Finish()
	table[0].Send(`{"type":"keep"}`)
	table[0].Send(`{"type":"choose","deck":%q}`, deck)
	table[0].Until(func(v room.View) bool { return v.Next.Deck == deck })
	table.Rematch()
	table.Play(1)
	hurryUntil(tv, "$$('.players bdi').every((name) => name.innerText.endsWith(' bot'))")
	asked := browser.Eval[string](tv, "performance.getEntriesByType('resource').map(({name}) => name).join(' ')")
	if strings.Contains(asked, deck) || strings.Contains(asked, "/api/v1/pictures/") || !strings.Contains(asked, "/decks/animals") {
		t.Errorf("the TV asked for %s", asked)
	}
}

func TestOneExhibitionFollowsAnother(t *testing.T) {
	node, chromium := startWith(t, hub.Config{Private: true})
	tv := chromium.Person().Before("testClock.stop()").Go(node.URL + "/tv")
	tv.Until("$('.room')")
	tv.Until("Array.from({length: 20}).some(() => (testClock.skip(1000), $('.room').dataset.phase === 'over'))")
	hurryUntil(tv, "$('.room').dataset.phase === 'playing'")
}

func TestTheLobbyShowsSmallBoardsThatKeepUp(t *testing.T) {
	node, chromium := start(t)
	table := node.Duel(node.Site, `{"public":true}`)
	p := chromium.Person().Go(node.URL + "/")
	p.Until("$$('.lobby .back').length === 20")
	missed := p.Catch("$$('.lobby .mini:not(.back, [data-seat])').length === 2")
	table.Slip()
	missed()
	p.Until("!$('.lobby .mini:not(.back, [data-seat])')")
	table.Play(5)
	up := 0
	for _, face := range table[0].Room.Grid {
		if face != room.Hidden {
			up++
		}
	}
	p.Until("$$('.lobby .picture').length === %d && $$('.lobby .back').length === %d", up, 20-up)
	p.Says("Watch")
	table.Finish()
	p.Until("!/Watch|Playing now/.test($('#app').innerText)")
}

func TestAReviewExplainsTheResultPlaysByItselfAndStepsByArrowKeys(t *testing.T) {
	node, chromium := start(t)
	table := node.Duel(node.Site, `{}`)
	table.Play(4)
	table.Slip()
	game := table.Finish().Game
	review := rig.Get[protocol.Review](node.Site, "games/"+game)
	p := chromium.Person().Go(node.URL + "/g/" + game)
	p.Until("/luck|memory/.test($('.why').innerText) && !document.body.innerText.includes('perfect memory needs')")
	is(t, "the points of the plot", browser.Eval[int](p, "$('.odds polyline').points.length"), len(review.Odds))
	p.Until("$('[type=range]').value >= 2")

	p.Press("Show that turn")
	turn := browser.Eval[string](p, `document.body.innerText.match(/turning point\. In turn (\d+)/)[1]`)
	p.Until("$('.caption').innerText.startsWith('Turn %s,') && $('.cursor').getAttribute('transform') === `translate(${$('circle').getAttribute('cx')})`", turn)
	at := browser.Eval[int](p, "+$('[type=range]').value")
	p.Click(".card")
	p.Rod.Keyboard.MustType(input.ArrowLeft, input.ArrowLeft, input.ArrowRight)
	p.Until("$('[type=range]').value == %d && $('.replay .primary').innerText === 'Play'", at-1)

	still := chromium.Person()
	still.Prefer("prefers-reduced-motion", "reduce")
	still.Go(node.URL + "/g/" + game).Until(drawn)
	is(t, "with reduced motion, the button", browser.Eval[string](still, "$('.replay .primary').innerText"), "Play")
}

func TestTheLastPairIsNotCalledLuckyAndParIsForGamesAlone(t *testing.T) {
	node, chromium := start(t)
	ada := node.Player("Ada")
	for last := ""; last != "lucky"; { // a third of these games are two pairs at once
		game := rig.Seated(node.Join(node.Room(ada, `{"seats":1,"rows":2,"cols":2}`), ada)).Finish().Game
		history := rig.Get[protocol.Review](node.Site, "games/"+game).History
		if last = string(history[len(history)-1].Verdict); last == "lucky" {
			p := chromium.Person().Go(node.URL + "/g/" + game)
			p.Says("A perfect memory needs about 3 turns.")
			p.Do("($('[type=range]').value = 999, $('[type=range]').dispatchEvent(new Event('input')))")
			p.Says("It was the only card left to try.")
		}
	}
}
