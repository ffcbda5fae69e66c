package web_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses what the players do who come and go at random")
	moves = flag.Int("moves", rig.Scale(15, 150), "how many things they do, at least")
)

// offer is what a page in a room offers that leads to a game, or nothing. Waiting counts only for somebody who is there,
// or with a count of the seconds until it can end.
const offer = `((phase, buttons, status, tags) => {
	const has = (pattern) => buttons.find((label) => pattern.test(label));
	if (phase === 'playing') {
		if ($('.mine')) return 'flip';
		if (!status.includes('come back')) return 'watch a turn';
		return has(/Take the win|Play on|Stop waiting/) ?? (/away · \d+ s/.test(tags) || window.out ? 'wait' : '');
	}
	if (phase === 'waiting') return has(/Copy link|Play a bot|Start now/) ?? (/Waiting for \w+/.test(status) && (has(/Cancel/) ?? 'watch'));
	const gone = tags.includes('left') || tags.includes('Free seat');
	return has(/Invite|Play on|Play a bot|Join in/) ?? (gone && !window.fewer ? '' : has(/Play again|Waiting for the others|Home/));
})($('.room').dataset.phase, $$('.room :is(button, a)').filter((b) => b.offsetWidth).map((b) => b.innerText), $('.turn').innerText, $('.players').textContent)`

// kinds are what people do. Each must have been done before the test ends.
var kinds = []string{"flip", "close", "leave", "return", "wait", "Play again", "Play a bot", "keep", "look back", "change device"}

// A party is people who come and go in one room, and a spectator who notes its games.
type party struct {
	t        *testing.T
	node     *server
	chromium *browser.Browser
	link     string
	ids      []string
	// pages has the device that each is using, and spares their other one, if they have had one.
	pages, spares []*browser.Page
	spectator     *rig.Sock
	games         []string
	done          map[string]int
}

func TestPlayersWhoComeAndGoAtRandomAlwaysHaveAWayOnAndATrueSeries(t *testing.T) {
	t.Parallel()
	parties := [][]string{{"Ada", "Ben", "Cy"}, {"Ada", "Ben"}}
	for _, names := range parties[:rig.Scale(1, 2)] {
		t.Run(fmt.Sprint(len(names)), func(t *testing.T) {
			node, chromium := start(t)
			p := &party{t: t, node: node, chromium: chromium, spares: make([]*browser.Page, len(names)), done: map[string]int{}}
			p.link, p.pages = seat(node, chromium, len(names), "", names...)
			p.spectator = node.Watch(codeOf(p.pages[0]))
			p.spectator.Phase(room.Playing)
			for _, player := range p.spectator.Room.Players {
				p.ids = append(p.ids, player.ID)
			}
			rng := rand.New(rand.NewPCG(*seed, uint64(len(names))))
			enough := func() bool {
				return len(p.games) >= 2 && !slices.ContainsFunc(kinds, func(kind string) bool { return p.done[kind] == 0 })
			}
			for n := 0; n < *moves || !enough() && n < *moves+500; n++ { // the deals are not seeded, so games vary in length
				p.act(rng)
				p.check()
			}
			t.Logf("seed %d: %v, in %d games", *seed, p.done, len(p.games))
			if !enough() {
				t.Error("too little happened")
			}
		})
	}
}

// view returns the room once it knows who is there, and no bot or newcomer is about to move by themselves.
func (p *party) view() (v room.View) {
	rig.Eventually(p.t, "the room is at rest", func() bool {
		v = viewOf(p.node, p.link)
		for i, page := range p.pages {
			player := p.player(v, i)
			there := player != nil && player.Online || p.waits(v, i) && v.Phase == room.Playing
			if there != browser.Eval[bool](page, "!!$('.room')") || player != nil && player.Online && player.Late && !player.Rematch {
				return false
			}
		}
		return v.Phase != room.Playing || v.Players[v.Turn].Bot == ""
	})
	return v
}

func (p *party) player(v room.View, i int) *room.Player {
	seat := slices.IndexFunc(v.Players, func(player *room.Player) bool { return player != nil && player.ID == p.ids[i] })
	if seat < 0 {
		return nil
	}
	return v.Players[seat]
}

func (p *party) waits(v room.View, i int) bool {
	return slices.ContainsFunc(v.Waiting, func(w room.Waiter) bool { return w.ID == p.ids[i] })
}

// A deed is something that somebody could do now, and how likely they are to.
type deed struct {
	kind   string
	weight int
	do     func()
}

// act has somebody do something, and most likely what nobody has done yet.
func (p *party) act(rng *rand.Rand) {
	v := p.view()
	var lots []deed
	for i := range p.pages {
		for _, d := range p.deeds(v, i) {
			if p.done[d.kind] == 0 && d.kind != "close" {
				d.weight *= 8
			}
			lots = append(lots, slices.Repeat([]deed{d}, d.weight)...)
		}
	}
	d := lots[rng.IntN(len(lots))]
	d.do()
	p.done[d.kind]++
}

func (p *party) deeds(v room.View, i int) []deed {
	page, player := p.pages[i], p.player(v, i)
	changed := func() bool { return rig.JSON(viewOf(p.node, p.link)) != rig.JSON(v) }
	by := func(do func()) func() {
		return func() {
			do()
			rig.Eventually(p.t, "the room has changed", changed)
		}
	}
	switch {
	case p.waits(v, i):
		return []deed{{"close", 1, by(page.CloseTab)}}
	case player == nil && v.Phase == room.Playing:
		return []deed{{"wait", 3, by(func() { p.comeBack(page) })}}
	case player == nil || !player.Online:
		return []deed{{"return", 6, by(func() { p.comeBack(page) })}}
	}
	deeds := []deed{
		{"close", 1, by(page.CloseTab)},
		{"leave", 1, by(func() {
			fromMenu(page, "Leave the room", "")
			page.Says("Who will you play?")
		})},
		{"change device", 1, func() { p.changeDevice(i) }},
	}
	if v.Phase == room.Playing && v.Players[v.Turn] == player {
		deeds = append(deeds, deed{"flip", 40, by(func() { page.Click(fmt.Sprintf("[data-card='%d']", p.spectator.Referee.Choose())) })})
	}
	if v.Phase == room.Over && !v.Kept && p.done["look back"] > 0 {
		deeds = append(deeds, deed{"keep", 1, by(func() {
			page.Press("Keep this room")
			page.Until("$('dialog')")
			page.Press("Keep this room")
		})})
	}
	if len(v.Winners) > 0 && !v.Kept { // a kept room may go on at any moment
		deeds = append(deeds, deed{"look back", 1, func() { p.lookBack(i) }})
	}
	// These come and go as time passes, so the page finds and presses one in a single step.
	for _, label := range []string{"Play again", "Play on", "Play a bot"} {
		button := fmt.Sprintf("$$('.room button').find((b) => b.offsetWidth && b.innerText === %q)", label)
		if browser.Eval[bool](page, "!!"+button) {
			deeds = append(deeds, deed{label, 4, func() {
				rig.Eventually(p.t, "the room has taken "+label, func() bool { return changed() || !browser.Eval[bool](page, "("+button+"?.click(), !!"+button+")") })
			}})
		}
	}
	return deeds
}

func (p *party) comeBack(page *browser.Page) {
	page.Go(p.link)
	if strings.Contains(page.Text("main"), "Start a new game") {
		page.Press("Join in")
	}
	if browser.Eval[bool](page, "!$('.room')") {
		page.Press("Play")
	}
	page.Until("$('.room')")
}

func (p *party) changeDevice(i int) {
	if p.spares[i] == nil {
		player := playerOf(p.pages[i])
		p.spares[i] = as(p.chromium.Person(), player)
	}
	p.pages[i], p.spares[i] = p.spares[i], p.pages[i]
	p.pages[i].Go(p.link)
	p.spares[i].Says("This game has moved")
}

func (p *party) lookBack(i int) {
	page := p.pages[i]
	page.Press("Look back")
	page.Until("$('dialog .replay')")
	if !p.player(viewOf(p.node, p.link), i).Online {
		p.t.Fatal("whoever looks back seems to have gone")
	}
	page.Do("history.back()")
	page.Until("!$('dialog')")
}

// check holds each page that has a seat to the room, and its series to the records of the games that had no bot.
func (p *party) check() {
	var fault string
	defer func() {
		if fault != "" {
			p.t.Log(fault)
		}
	}()
	rig.Eventually(p.t, "every page has a way on, and the true series", func() bool {
		v := p.view()
		p.spectator.Until(func(seen room.View) bool {
			if len(seen.Winners) > 0 && !slices.Contains(p.games, seen.Game) {
				p.games = append(p.games, seen.Game)
			}
			return rig.JSON(seen) == rig.JSON(viewOf(p.node, p.link))
		})
		fault = p.fault(v)
		return fault == ""
	})
}

func (p *party) fault(v room.View) string {
	wins := map[string]int{}
	for _, game := range p.games {
		review := rig.Get[protocol.Review](p.node.Site, "games/"+game)
		if len(review.Winners) == 1 && !slices.ContainsFunc(review.Players, func(p protocol.ReviewedPlayer) bool { return p.Bot != "" }) {
			wins[review.Players[review.Winners[0]].Name]++
		}
	}
	standIn := slices.ContainsFunc(v.Players, func(p *room.Player) bool { return p != nil && p.StandIn })
	for i, page := range p.pages {
		player := p.player(v, i)
		if player == nil || !player.Online {
			continue
		}
		page.Do(fmt.Sprintf("(window.fewer = %t, window.out = %t, testClock.hurry())", v.Fewer, player.Out))
		if !browser.Eval[bool](page, fmt.Sprintf("$('.room').dataset.phase === %q && !!%s", v.Phase, offer)) {
			return fmt.Sprintf("%s has no way on from %s, on a page that says %q", player.Name, rig.JSON(v), page.Text("#app"))
		}
		rows := browser.Eval[map[string]int](page, "Object.fromEntries($$('.wins').map((cell) => [cell.closest('li').querySelector('bdi').innerText, +cell.innerText]))")
		if v.Phase == room.Over && !standIn && len(rows) < 2 {
			return fmt.Sprintf("%s is shown only %v of the series", player.Name, rows)
		}
		for name, shown := range rows {
			if shown != wins[name] {
				return fmt.Sprintf("the series shows %v, and the records have %v", rows, wins)
			}
		}
	}
	return ""
}
