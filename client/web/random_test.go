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

// A party is people who come and go in one room, and a spectator who notes its games.
type party struct {
	t         *testing.T
	node      *server
	link      string
	pages     []*browser.Page
	ids       []string
	spectator *rig.Sock
	games     []string
}

func TestPlayersWhoComeAndGoAtRandomAlwaysHaveAWayOnAndATrueSeries(t *testing.T) {
	t.Parallel()
	parties := [][]string{{"Ada", "Ben", "Cy"}, {"Ada", "Ben"}}
	for _, names := range parties[:rig.Scale(1, 2)] {
		t.Run(fmt.Sprint(len(names)), func(t *testing.T) {
			node, chromium := start(t)
			p := &party{t: t, node: node}
			p.link, p.pages = seat(node, chromium, len(names), "", names...)
			p.spectator = node.Watch(codeOf(p.pages[0]))
			p.spectator.Phase(room.Playing)
			for _, player := range p.spectator.Room.Players {
				p.ids = append(p.ids, player.ID)
			}
			rng, done := rand.New(rand.NewPCG(*seed, uint64(len(names)))), map[string]int{}
			enough := func() bool { return len(p.games) >= 2 && done["leave"] > 0 && done["close"] > 0 && done["return"] > 0 }
			for n := 0; n < *moves || !enough() && n < *moves+500; n++ { // the deals are not seeded, so games vary in length
				done[p.act(rng)]++
				p.check()
			}
			t.Logf("seed %d: %v, in %d games", *seed, done, len(p.games))
			if !enough() {
				t.Error("too little happened")
			}
		})
	}
}

// view returns the room once nobody who has closed their page still counts as there.
func (p *party) view() (v room.View) {
	rig.Eventually(p.t, "the room knows who is there", func() bool {
		v = viewOf(p.node, p.link)
		for i, page := range p.pages {
			player := p.player(v, i)
			if seated := browser.Eval[bool](page, "!!$('.room')"); player != nil && player.Online != seated {
				return false
			}
		}
		return true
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

// act has somebody do something, waits until the room has it, and returns what that was.
func (p *party) act(rng *rand.Rand) string {
	for {
		v, i, dice := p.view(), rng.IntN(len(p.pages)), rng.IntN(20)
		page, player, what := p.pages[i], p.player(v, i), ""
		switch {
		case player == nil && v.Phase == room.Playing || player != nil && !player.Online && dice > 10:
			continue
		case player == nil:
			what = "return"
			page.Go(p.link).Press("Play")
		case !player.Online:
			what = "return"
			page.Go(p.link)
		case dice < 2:
			what = "close"
			page.CloseTab()
		case dice < 4:
			what = "leave"
			fromMenu(page, "Leave the room", "")
			page.Says("Who will you play?")
		case v.Phase == room.Playing && v.Players[v.Turn] == player:
			what = "flip"
			page.Click(fmt.Sprintf("[data-card='%d']", p.spectator.Referee.Choose()))
		case v.Phase == room.Over && !player.Rematch && (v.Fewer || !slices.Contains(v.Players, nil)):
			what = "rematch"
			page.Click(".result .primary:not([hidden])") // somebody who has been away for long turns it into another offer
		case v.Phase == room.Over && !v.Fewer && browser.Eval[bool](page, "$('.result .substitutes').innerText.includes('Play on')"):
			what = "play on"
			page.Press("Play on")
		default:
			continue
		}
		before := rig.JSON(v)
		rig.Eventually(p.t, "the room has the "+what, func() bool { return rig.JSON(viewOf(p.node, p.link)) != before })
		return what
	}
}

func (p *party) check() {
	v := p.view()
	p.spectator.Until(func(seen room.View) bool {
		if len(seen.Winners) > 0 && !slices.Contains(p.games, seen.Game) {
			p.games = append(p.games, seen.Game)
		}
		v = viewOf(p.node, p.link)
		return rig.JSON(seen) == rig.JSON(v)
	})
	wins := map[string]int{}
	for _, game := range p.games {
		if review := rig.Get[protocol.Review](p.node.Site, "games/"+game); len(review.Winners) == 1 {
			wins[review.Players[review.Winners[0]].Name]++
		}
	}
	for i, page := range p.pages {
		player := p.player(v, i)
		if player == nil || !player.Online {
			continue
		}
		page.Do(fmt.Sprintf("(window.fewer = %t, window.out = %t)", v.Fewer, player.Out))
		page.Until("$('.room').dataset.phase === %q && %s", v.Phase, offer)
		if v.Phase != room.Over {
			continue
		}
		rows := browser.Eval[[]string](page, "$$('.players li:not(.free)').map((seat) => seat.querySelector('bdi').innerText + ' ' + seat.querySelector('.wins').innerText)")
		for _, row := range rows {
			if name, _, _ := strings.Cut(row, " "); row != fmt.Sprint(name, " ", wins[name]) || len(rows) < 2 {
				p.t.Fatalf("the series shows %q, and the records have %v", rows, wins)
			}
		}
	}
}
