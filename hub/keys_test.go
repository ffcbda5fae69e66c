package hub

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func newKey(n *node, player protocol.Identity, options string) protocol.Key {
	return rig.Ask[protocol.Key](n.Site, "POST /api/v1/me/keys", player.Token, options)
}

func signIn(n *node, key protocol.Key) protocol.Identity {
	return rig.Ask[protocol.Identity](n.Site, "POST /api/v1/tokens", "", rig.JSON(key))
}

func TestAKeyGetsTheSamePlayerOnAnotherDevice(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada := a.Player("Ada")
		class, key, code := startClass(a, ada, "food"), newKey(a, ada, `{}`), newKey(a, ada, `{"short":true}`)
		secrets := []string{key.Key, code.Key}
		for _, key := range []protocol.Key{key, key, {Key: " " + strings.ToLower(code.Key[:4]+"-"+code.Key[4:])}} {
			device := signIn(b, key)
			if holds(t, device, `{"id":"`+ada.ID+`","name":"Ada"}`); device.Token == ada.Token {
				t.Error("the two devices have one token")
			}
			rig.Ask[protocol.ClassReport](a.Site, "GET /api/v1/classes/"+class+"/report", device.Token, "")
			secrets = append(secrets, device.Token)
		}
		holds(t, a.me(ada), `{"hasKey":true}`)
		for _, wrong := range []string{code.Key, ada.Token, ada.ID + ".WRONG", schema.NewID() + ".X", "*"} {
			fails(t, b.Call("POST /api/v1/tokens", "", rig.JSON(protocol.Key{Key: wrong})), 403, "bad_key")
		}
		fails(t, b.Call("POST /api/v1/tokens", "", `{}`), 400, "key")
		fails(t, b.Call("GET /api/v1/me", key.Key, ""), 401, "bad_token")

		redis := a.redis
		stored := fmt.Sprint(redis("KEYS", "*").Texts(), redis("HGETALL", schema.PlayerKey(ada.ID)).Fields())
		for _, secret := range secrets {
			if strings.Contains(stored, strings.TrimPrefix(secret, ada.ID+".")) {
				t.Errorf("%s is stored as it is", secret)
			}
		}
	})
}

func TestAShortKeyWorksOnceAndForTenMinutes(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		ada, redis := a.Player("Ada"), a.redis
		code := newKey(a, ada, `{"short":true}`)
		var racing sync.WaitGroup
		var admitted atomic.Int64
		for _, n := range []*node{a, b, a, b, a, b} {
			racing.Go(func() {
				if n.Call("POST /api/v1/tokens", "", rig.JSON(code)).Status == http.StatusCreated {
					admitted.Add(1)
				}
			})
		}
		if racing.Wait(); admitted.Load() != 1 {
			t.Errorf("%d were let in", admitted.Load())
		}
		for age, status := range map[time.Duration]int{9 * time.Minute: 201, 11 * time.Minute: 403} {
			code = newKey(a, ada, `{"short":true}`)
			for _, field := range redis("HKEYS", schema.PlayerKey(ada.ID)).Texts() {
				if strings.HasPrefix(field, "code:") {
					redis("HSET", schema.PlayerKey(ada.ID), field, time.Now().Add(-age).UnixMilli())
				}
			}
			if got := b.Call("POST /api/v1/tokens", "", rig.JSON(code)); got.Status != status {
				t.Errorf("after %v: got %d", age, got.Status)
			}
		}
	})
}

func TestSigningOutEndsOneDeviceOrAllTheOthersAndEveryKey(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		home := a.Player("Ada")
		key, code := newKey(a, home, `{}`), newKey(a, home, `{"short":true}`)
		school, phone, library := signIn(a, key), signIn(a, key), signIn(a, key)
		signedIn := func(want string) {
			t.Helper()
			got := ""
			for _, device := range []protocol.Identity{home, school, phone, library} {
				got += fmt.Sprint(b.Call("GET /api/v1/me", device.Token, "").Status, " ")
			}
			if got != want+" " {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		a.succeeds(t, "DELETE /api/v1/tokens", library.Token, "")
		signedIn("200 200 200 401")
		a.succeeds(t, "DELETE /api/v1/tokens?others=true", phone.Token, "")
		signedIn("401 401 200 401")
		for _, ended := range []protocol.Key{key, code} {
			fails(t, b.Call("POST /api/v1/tokens", "", rig.JSON(ended)), 403, "bad_key")
		}

		first := a.Player("Bo")
		second := signIn(a, newKey(a, first, `{}`))
		a.succeeds(t, "DELETE /api/v1/tokens", first.Token, "")
		fails(t, b.Call("GET /api/v1/me", first.Token, ""), 401, "bad_token")
		b.me(second)
	})
}

func TestDevicesThatAreLongestUnusedMakeWayAndKeysNever(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		ada, redis := a.Player("Ada"), a.redis
		key := newKey(a, ada, `{}`)
		used, unused := signIn(a, key), signIn(a, key)
		for _, field := range redis("HKEYS", schema.PlayerKey(ada.ID)).Texts() {
			if strings.HasPrefix(field, "token:") {
				redis("HSET", schema.PlayerKey(ada.ID), field, time.Now().Add(-2*day).UnixMilli())
			}
		}
		a.me(used)
		for range 49 {
			signIn(a, key)
		}
		a.me(ada)
		a.me(used)
		fails(t, a.Call("GET /api/v1/me", unused.Token, ""), 401, "bad_token")
		for range 99 {
			newKey(a, ada, `{}`)
		}
		fails(t, a.Call("POST /api/v1/me/keys", ada.Token, `{}`), 409, "100 keys")
		signIn(a, key)
	})
}

func TestTheCookieGetsATokenBackAndAuthorisesNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, a, _ *node) {
		take := func(n *node, header http.Header) *http.Cookie {
			cookie := rig.Must(http.ParseSetCookie(header.Get("Set-Cookie")))
			n.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
			return cookie
		}
		const back = "POST /api/v1/tokens"
		fails(t, a.Call(back, "", `{"cookie":true}`), 403, "bad_key")
		ada := a.Player("Ada")
		a.Header.Set("Origin", "https://example.org")
		cookie := take(a, a.succeeds(t, "POST /api/v1/cookie", ada.Token, ""))
		if !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteStrictMode || cookie.MaxAge < 366*24*3600 {
			t.Errorf("got %s", cookie)
		}
		if again := take(a, a.succeeds(t, "POST /api/v1/cookie", ada.Token, "")); again.Value != cookie.Value {
			t.Error("renewing the cookie made another")
		}
		holds(t, rig.Get[protocol.Server](a.Site, "server"), `{"remembered":true}`)
		for _, token := range []string{"", cookie.Value} {
			fails(t, a.Call("GET /api/v1/me", token, ""), 401, "bad_token")
		}
		fails(t, a.Call(back, "", rig.JSON(protocol.Key{Key: cookie.Value})), 403, "bad_key")
		a.Header.Set("Sec-Fetch-Site", "same-site")
		fails(t, a.Call(back, "", `{"cookie":true}`), 403, "own pages")
		a.Header.Del("Sec-Fetch-Site")

		empty := start(t, "") // as if the node had been started without its data, again and again
		empty.Header.Set("Cookie", a.Header.Get("Cookie"))
		for range 12 {
			take(a, http.Header{"Set-Cookie": {take(empty, empty.succeeds(t, "POST /api/v1/cookie", empty.Player("Stray").Token, "")).String()}})
		}
		device := rig.Ask[protocol.Identity](a.Site, back, "", `{"cookie":true}`)
		holds(t, a.me(device), `{"id":"`+ada.ID+`"}`)

		a.succeeds(t, "DELETE /api/v1/tokens?others=true", device.Token, "")
		device = rig.Ask[protocol.Identity](a.Site, back, "", `{"cookie":true}`)
		a.succeeds(t, "DELETE /api/v1/tokens", device.Token, "") // and the browser fails to take the new cookie
		fails(t, a.Call(back, "", `{"cookie":true}`), 403, "bad_key")
	})
}
