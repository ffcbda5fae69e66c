package browser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"flipside/internal/rig"
)

// A Match plays pages against each other, with a perfect memory of what their cards' labels have said.
type Match struct {
	// Pages are the players', and any spectators'.
	Pages []*Page
	// Partners gives each face's partner, where that isn't the same face.
	Partners map[string]string
	faces    map[int]string
}

// Host opens the home page as a named player.
func (p *Page) Host(url, name string) *Page {
	p.t.Helper()
	p.Go(url+"/").Fill("[name=name]", name)
	return p
}

// Start starts a game from the home page or a deck's, with a "friend", a "bot", "alone", on one "device" or with "anyone".
func (p *Page) Start(way string) *Page {
	p.t.Helper()
	p.Choose("way", way)
	p.Press("Play")
	return p
}

// Scores reads a room's scoreboard: for each seat its name, pairs and turns, and its wins if the series is shown.
func (p *Page) Scores() string {
	p.t.Helper()
	return Eval[string](p, `$$('.players li:not(.free)').map((seat) =>
		[seat.querySelector('bdi').innerText, ...seat.querySelector('.score').innerText.match(/\d+/g)].join(' ')).join(', ')`)
}

// Invite opens a room for a friend, and returns its link.
func (p *Page) Invite() string {
	p.t.Helper()
	p.Start("friend")
	return p.Text(".waiting .share input")
}

// Accept opens an invite link as a named player.
func (p *Page) Accept(link, name string) *Page {
	p.t.Helper()
	p.Go(link).Fill("[name=name]", name)
	p.Press("Play")
	return p
}

// Duel has Ada invite Bo to a grid, such as "2x3".
func (b *Browser) Duel(url, grid string) *Match {
	b.t.Helper()
	ada := b.Person().Host(url, "Ada")
	ada.Choose("grid", grid)
	return NewMatch(ada, b.Person().Accept(ada.Invite(), "Bo"))
}

// NewMatch waits until a game has begun on every page.
func NewMatch(pages ...*Page) *Match {
	for _, p := range pages {
		p.t.Helper()
		p.Until("$('.room').dataset.phase === 'playing'")
	}
	return &Match{Pages: pages, faces: map[int]string{}}
}

type card struct{ Look, Label, Shown string }

// face is what a card's label says, or in another language what the card shows.
func (c card) face(p *Page) string {
	if p.words != nil {
		return c.Shown
	}
	_, face, _ := strings.Cut(c.Label, ", ")
	face, _, _ = strings.Cut(face, ", matched by ")
	return strings.Trim(face, "\u2068\u2069") // which set apart text of the other direction
}

const cardsJS = `$$('.card').map((c) => ({look: c.dataset.look, label: c.getAttribute('aria-label')}))`

// Mover waits for the page whose turn it is. It is nil once the game is over.
func (m *Match) Mover() (mover *Page) {
	rig.Eventually(m.Pages[0].t, "it is one page's turn", func() bool {
		movers := slices.DeleteFunc(slices.Clone(m.Pages), func(p *Page) bool { return !Eval[bool](p, "!!$('.mine')") })
		if len(movers) == 1 {
			mover = movers[0]
		}
		return mover != nil || Eval[bool](m.Pages[0], "$('.room').dataset.phase === 'over'")
	})
	return mover
}

// Play makes so many flips, or finishes the game.
func (m *Match) Play(flips int) {
	m.Pages[0].t.Helper()
	for ; flips > 0; flips-- {
		mover := m.Mover()
		if mover == nil {
			return
		}
		m.Flip(mover, m.choose(Eval[[]card](mover, cardsJS)))
	}
}

// Flip clicks a card, waits until every page has seen it, and returns how it looked as it turned: "up", "missed" or "matched".
func (m *Match) Flip(mover *Page, n int) (look string) {
	mover.t.Helper()
	// A miss is on show for a moment only, so each page notes the card as it turns.
	for _, p := range m.Pages {
		p.Do(fmt.Sprintf(`(window.turned = null, window.watcher?.disconnect(), window.watcher = new MutationObserver(([change]) => {
			const {dataset: {look}, ariaLabel: label} = change.target;
			const front = change.target.querySelector('.picture, .text, .photo:not([alt=""])'), shown = front?.alt ?? front?.innerHTML.replace(/<span.*?span>/g, '');
			if (/up|missed|matched/.test(look)) window.turned ??= {look, label, shown};
		}), window.watcher.observe($('[data-card="%d"]'), {attributeFilter: ['data-look']}))`, n))
	}
	mover.Click(fmt.Sprintf("[data-card='%d']", n))
	var turned card
	rig.Check(mover.t, json.Unmarshal([]byte(mover.Until("window.turned")), &turned))
	m.faces[n] = turned.face(mover)
	for _, p := range m.Pages {
		if p == mover {
			continue
		}
		p.Until("window.turned || !$('[data-look=up]') === %t && $('[data-card=\"%d\"]').dataset.look === %q", turned.Look != "up", n, turned.Look)
	}
	return turned.Look
}

// Miss has the mover play a turn of unseen cards, until one is a miss. It refuses a grid that luck could clear first:
// 12 cards pair up as they lie in one deal of 10,395, and 20 in one of 650 million.
func (m *Match) Miss() *Page {
	if p := m.Pages[0]; Eval[int](p, "$$('.card').length") < 20 {
		p.t.Fatal("a miss is sure only on a grid of 20 cards or more")
	}
	for {
		mover := m.Mover()
		m.Flip(mover, len(m.faces))
		if m.Flip(mover, len(m.faces)) == "missed" {
			return mover
		}
	}
}

// Spoil has the mover miss with two cards that have been shown. It reports false, and flips none, unless two such are no pair.
func (m *Match) Spoil() bool {
	mover := m.Mover()
	cards := Eval[[]card](mover, cardsJS)
	for first, face := range m.faces {
		for second, other := range m.faces {
			if face != other && cards[first].Look != "matched" && cards[second].Look != "matched" {
				m.Flip(mover, first)
				m.Flip(mover, second)
				return true
			}
		}
	}
	return false
}

func (m *Match) choose(cards []card) int {
	knownPartner := func(n int) int {
		want, ok := m.Partners[m.faces[n]]
		if !ok {
			want = m.faces[n]
		}
		for other, face := range m.faces {
			if other != n && (face == want || m.Partners[face] == m.faces[n] && m.faces[n] != "") {
				return other
			}
		}
		return -1
	}
	first, unseen := slices.IndexFunc(cards, func(c card) bool { return c.Look == "up" }), -1
	for n, c := range cards {
		switch {
		case first >= 0 && n == knownPartner(first), first < 0 && c.Look != "matched" && knownPartner(n) >= 0:
			return n
		case m.faces[n] == "" && (unseen < 0 || (n*7)%len(cards) < (unseen*7)%len(cards)):
			unseen = n
		}
	}
	return unseen
}

// Finish plays the game out, and waits for the result on every page.
func (m *Match) Finish() {
	m.Pages[0].t.Helper()
	m.Play(1000)
	for _, p := range m.Pages {
		p.Until("$('.room').dataset.phase === 'over'")
	}
	clear(m.faces)
}
