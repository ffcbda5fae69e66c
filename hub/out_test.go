package hub

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/errgroup"

	"flipside/hub/internal/schema"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// putOut reads on to the refusal of a socket's token, and to its close.
func putOut(t *testing.T, sock *rig.Sock, reason string) {
	t.Helper()
	if frame := sock.Refused(protocol.BadToken); !strings.Contains(frame.Raw, reason) {
		t.Errorf("got %s, want %s", frame.Raw, reason)
	}
	sock.Expect("closed")
}

func TestATokenThatEndsClosesItsSocketsOnEveryNode(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		home := a.Player("Ada")
		key := newKey(a, home, `{}`)
		sit := func(n *node, device protocol.Identity) *rig.Sock {
			return n.Join(n.Room(device, `{"seats":1}`), device)
		}
		school, library, phone := signIn(a, key), signIn(a, key), signIn(a, key)
		socks := []*rig.Sock{sit(b, library), sit(a, home), sit(b, home), sit(b, school), sit(b, phone)}

		a.succeeds(t, "DELETE /api/v1/tokens", library.Token, "")
		putOut(t, socks[0], "signed_out")
		a.succeeds(t, "DELETE /api/v1/tokens?others=true", phone.Token, "")
		for _, sock := range socks[1:4] {
			putOut(t, sock, "signed_out")
		}
		rig.Table{socks[4]}.Play(2)

		key = newKey(a, phone, `{}`)
		for range 50 { // which leave the phone the longest unused
			home = signIn(a, key)
		}
		putOut(t, socks[4], "signed_out")

		last := sit(b, home)
		a.succeeds(t, "DELETE /api/v1/players/"+home.ID, home.Token, "")
		putOut(t, last, "player_gone")
		holds(t, b.Call("GET /api/v1/me", home.Token, "").Body, `{"code":"bad_token","reason":{"code":"player_gone"}}`)
		if unknown := b.Call("GET /api/v1/me", schema.NewID()+".X", ""); unknown.Code != protocol.BadToken || unknown.Reason != nil {
			t.Errorf("a player whom the server never had gets %s", unknown.Body)
		}
	})
}

// Each peer answers its refusal at once, in a race with the closing handshake. They are many, so that one may win.
func TestASocketThatIgnoresItsCloseIsNotObeyed(t *testing.T) {
	t.Parallel()
	n := start(t, "")
	ada, bo := n.Player("Ada"), n.Player("Bo")
	var others []*rig.Sock
	var resigned errgroup.Group
	for range 60 {
		code := n.Room(ada, `{}`)
		deaf, _ := n.Open(code) // it reads only as far as the refusal, so it never answers the close
		say := func(message string) error { return deaf.Write(t.Context(), websocket.MessageText, []byte(message)) }
		rig.Check(t, say(`{"type":"join","token":"`+ada.Token+`"}`))
		others = append(others, rig.Seated(n.Join(code, bo))[0])
		resigned.Go(func() (err error) {
			for frame := []byte{}; err == nil && !bytes.Contains(frame, []byte(protocol.BadToken)); {
				_, frame, err = deaf.Read(t.Context())
			}
			return cmp.Or(err, say(`{"type":"resign"}`))
		})
	}
	n.succeeds(t, "DELETE /api/v1/tokens", ada.Token, "")
	rig.Check(t, resigned.Wait())
	for _, other := range others {
		other.Until(func(v room.View) bool { return !v.Players[1-other.Seat].Online })
		holds(t, other.Room, `{"phase":"playing"}`)
	}
}

// everywhere has a player own and appear in every kind of thing, under a name that nothing else has. It returns a room
// of each kind that names them, as seen by somebody else.
func everywhere(t *testing.T, n *node, name string) (player protocol.Identity, rooms map[string]*rig.Sock) {
	w := &world{node: n, t: t, soloTurns: map[string]int{}, counted: map[string]int{}}
	player, bo, teacher := n.Player(name), n.Player("Bo"), n.Player("Teacher")
	w.play(`{"seats":1}`, player)
	newKey(n, player, `{}`)
	tables := map[string]rig.Table{"quick": w.match(`{}`, player, bo)}
	for _, kind := range []string{"playing", "kept", "left", "replaced"} {
		tables[kind] = w.sit(n.Room(player, `{}`), player, bo)
	}
	class := startClass(n, teacher, "food")
	tables["class"] = w.match(`{"class":"`+class+`"}`, player, bo)
	tables["class"].Slip()
	tables["playing"].Play(3)
	tables["kept"][0].Send(`{"type":"keep"}`)
	rooms = map[string]*rig.Sock{}
	for kind, table := range tables {
		if kind != "playing" {
			w.finish(table)
		}
		if rooms[kind] = table[1]; kind == "left" || kind == "replaced" {
			table[0].Send(`{"type":"leave"}`)
			table[1].Until(func(v room.View) bool { return len(v.Left) == 1 })
		}
	}
	n.Join(rooms["replaced"].Room.Code, teacher)
	rig.Ask[any](n.Site, "PATCH /api/v1/classes/"+class+"/pupils/"+player.ID, teacher.Token, `{"name":"`+name+` K"}`)
	deck := n.Deck(player, `{"name":"%s's","items":"a\nb"}`, name)
	deck = n.Deck(player, `{"name":"%s's own","items":"%[1]s\nb","images":{%[1]q:%q},"replaces":%q}`, name, n.Picture(player, photo), deck)
	own := rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", player.Token, `{"name":"`+name+`'s party","deck":"`+deck+`"}`)
	rig.Ask[any](n.Site, "POST /api/v1/classes/"+own.ID+"/pupils", bo.Token, `{}`)
	n.Match(player, `{"deck":"travel"}`) // a seat that is held, and never taken
	return player, rooms
}

// holding returns the keys and the files that hold some text.
func holding(t *testing.T, n *node, text string, folders ...string) (places []string) {
	redis := n.redis
	for _, key := range redis("KEYS", "*").Texts() {
		all := fmt.Sprint(key, redis("GET", key).Text(), redis("HGETALL", key).Fields(), redis("SMEMBERS", key).Texts(), redis("ZRANGE", key, 0, -1).Texts())
		if strings.Contains(all, text) {
			places = append(places, key)
		}
	}
	for _, folder := range folders {
		rig.Check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			content, _ := os.ReadFile(path) // it may be a folder, a socket, or a draft that has gone
			if strings.HasSuffix(path, ".gz") {
				content = rig.Must(io.ReadAll(rig.Must(gzip.NewReader(bytes.NewReader(content)))))
			}
			if bytes.Contains(content, []byte(text)) {
				places = append(places, filepath.Base(path))
			}
			return nil
		}))
	}
	return places
}

// eachPlace runs a test on a data folder, and on Redis with files. backUp puts a backup in the folder that has all else.
func eachPlace(t *testing.T, test func(t *testing.T, config Config, folder string, backUp func())) {
	t.Parallel()
	t.Run("folder", func(t *testing.T) {
		t.Parallel()
		dir := t.TempDir()
		config := Config{Data: filepath.Join(dir, "data"), NoRateLimits: true}
		test(t, config, dir, func() { rig.Check(t, Backup(t.Context(), config.Data, filepath.Join(dir, "backup.gz"))) })
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		dir, redis := t.TempDir(), rig.StartRedis(t)
		redis.Do("CONFIG", "SET", "rdbcompression", "no") // which would hide a name from the search
		test(t, Config{Redis: redis.URL, Files: filepath.Join(dir, "files"), NoRateLimits: true}, dir, func() {
			redis.Do("SAVE")
			rig.Check(t, os.Rename(filepath.Join(redis.Dir(), "dump.rdb"), filepath.Join(dir, "backup.rdb")))
		})
	})
}

func TestADeletedNameIsInNoKeyFileOrBackup(t *testing.T) {
	eachPlace(t, func(t *testing.T, config Config, folder string, backUp func()) {
		n := startWith(t, config)
		player, _ := everywhere(t, n, "Adalberta")
		backUp()
		if before := holding(t, n, "Adalberta", folder); len(before) < 12 || !strings.Contains(fmt.Sprint(before), "backup") {
			t.Fatalf("to begin with, her name is only in %s", before)
		}
		n.succeeds(t, "DELETE /api/v1/players/"+player.ID+"?things=true", player.Token, "")
		backUp()
		if after := holding(t, n, "Adalberta", folder); len(after) > 0 {
			t.Errorf("her name is still in %s", after)
		}
		for _, key := range holding(t, n, player.ID) {
			if regexp.MustCompile(`:(player|played|made|rooms|board|tally):`).MatchString(key) {
				t.Errorf("she is still in %s", key)
			}
		}
	})
}

func TestTheDailyRoundTakesOutTheNameOfAPlayerWhoHasExpired(t *testing.T) {
	eachPlace(t, func(t *testing.T, config Config, _ string, _ func()) {
		n := startWith(t, config)
		player, _ := everywhere(t, n, "Adalberta")
		redis := n.redis
		rig.Eventually(t, "the first round is done", func() bool { return redis("PTTL", "fs:{0}:chore:lists").Int() > time.Hour.Milliseconds() })
		rig.Check(t, redis("DEL", schema.PlayerKey(player.ID), "fs:{0}:chore:lists").Err)
		n.stop()
		n = startWith(t, config)
		rig.Eventually(t, "no room or roster has her name", func() bool {
			return len(holding(t, n, "Adalberta K")) == 0 && !regexp.MustCompile(`:(room|setup):`).MatchString(fmt.Sprint(holding(t, n, "Adalberta")))
		})
	})
}

func TestANewNameReachesEveryRoomOutsideAClass(t *testing.T) {
	eachStore(t, func(t *testing.T, a, b *node) {
		player, rooms := everywhere(t, a, "Adalberta")
		rig.Ask[any](b.Site, "PATCH /api/v1/players/"+player.ID, player.Token, `{"name":"Zoe"}`)
		for kind, sock := range rooms {
			want := map[bool]string{true: `"Adalberta K"`, false: `"Zoe"`}[kind == "class"]
			sock.Until(func(v room.View) bool { return strings.Contains(rig.JSON(v), want) })
		}
		listed := rig.JSON(b.me(rooms["kept"].Player).Rooms)
		if strings.Contains(listed, `"Adalberta"`) || strings.Count(listed, `"Zoe"`) != len(rooms)-1 || !strings.Contains(listed, `"Adalberta K"`) {
			t.Errorf("Bo's rooms are %s", listed)
		}
	})
}
