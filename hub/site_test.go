package hub

import (
	"testing"

	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestOnlyWhoHasThePassphraseMakesAnythingAndGuestsNeedNone(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	with := func(passphrase string) *node {
		return startWith(t, Config{Redis: redis.URL, Passphrase: passphrase})
	}
	a, b := with("two  cards"), with("two  cards")
	host, guest := a.Player("Host"), a.Player("Guest")
	holds(t, rig.Get[any](a.Site, "server"), `{"passphrase":true}`)
	making := map[string]string{"rooms": `{}`, "decks": `{"items":"a\nb"}`, "pictures": string(photo), "classes": `{}`, "match": `{"deck":"food"}`}
	fails(t, a.Call("POST /api/v1/me/passphrase", guest.Token, `{"passphrase":"one card"}`), 403, "bad_passphrase")
	if got := a.Call("POST /api/v1/me/passphrase", host.Token, `{"passphrase":" two cards "}`); got.Status != 204 {
		t.Fatalf("got %d %s", got.Status, got.Body)
	}
	for path, body := range making {
		fails(t, b.Call("POST /api/v1/"+path, guest.Token, body), 403, "passphrase_needed")
		rig.Ask[any](b.Site, "POST /api/v1/"+path, host.Token, body)
	}

	code := a.Room(host, `{}`)
	table := rig.Seated(a.Join(code, host), b.Join(code, guest))
	table.Finish()
	table.Rematch()
	class := rig.Ask[protocol.Class](a.Site, "POST /api/v1/classes", host.Token, `{"seats":1}`)
	rig.Seated(b.Join(b.Match(guest, `{"class":"`+class.Code+`"}`), guest)).Finish()

	fails(t, with("three cards").Call("POST /api/v1/rooms", host.Token, `{}`), 403, "passphrase_needed")
	rig.Limit{What: "wrong passphrases", Most: 20, PerSecond: 1.0 / 60, Try: func(s *rig.Site) rig.Answer {
		return s.Call("POST /api/v1/me/passphrase", guest.Token, `{"passphrase":"guess"}`)
	}}.Reach(t, b.Site)
	fails(t, b.Call("POST /api/v1/me/passphrase", guest.Token, `{"passphrase":"two cards"}`), 429, "wrong passphrases")
}

func TestNoNameCanHoldAForbiddenWord(t *testing.T) {
	t.Parallel()
	c := startWith(t, Config{ForbiddenWords: []string{"rat"}}).Classroom(`{}`)
	ada, class := c.Player("Pirate"), "/api/v1/classes/"+c.ID
	c.Search(ada)
	for _, request := range []string{
		"POST /api/v1/players", "PATCH /api/v1/players/" + c.Teacher.ID, "POST /api/v1/classes", "PATCH " + class, "POST " + class + "/pupils", "PATCH " + class + "/pupils/" + ada.ID,
	} {
		holds(t, c.Call(request, c.Teacher.Token, `{"name":"Mr R.A.T"}`).Body, `{"code":"bad_request","reason":{"code":"name_forbidden"}}`)
	}
	fails(t, c.Call("POST /api/v1/decks", ada.Token, `{"name":"Rat","items":"a\nb"}`), 400, "doesn't allow")
}
