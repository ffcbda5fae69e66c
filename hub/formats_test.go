package hub

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub/internal/ledger"
	"flipside/hub/internal/schema"
	"flipside/hub/internal/store/storetest"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// format1 is what the first release stored, and the ways to it.
type format1 struct {
	Token, Game, Deck, Class string
	Rooms                    map[room.Phase]string
	Keys                     map[string][]string
	Read                     struct{ Game map[string]any }
}

func redisOfFormat1(t *testing.T) (*rig.Redis, format1) {
	old := rig.Decode[format1](string(rig.Must(os.ReadFile("internal/store/testdata/format1.json"))))
	redis := rig.StartRedis(t)
	storetest.Open(t, redis.URL).LoadFixture(old.Keys)
	return redis, old
}

func TestARedisOfFormat1OpensWholeAndItsGamesMoveToTheFiles(t *testing.T) {
	t.Parallel()
	redis, old := redisOfFormat1(t)
	files := t.TempDir()
	games := len(redis.Keys("*:game:*"))
	n := startWith(t, Config{Redis: redis.URL, Files: files})

	rig.Eventually(t, "the games have left Redis", func() bool { return len(redis.Keys("*:game:*"))+len(redis.Keys("*:moves:"+old.Game)) == 0 })
	if filed := rig.Must(filepath.Glob(filepath.Join(files, "games", "*", "*"))); len(filed) != games || games == 0 {
		t.Errorf("there were %d games, and there are %d files", games, len(filed))
	}
	delete(old.Read.Game, "players") // whose names the store doesn't give
	holds(t, rig.Get[protocol.Review](n.Site, "games/"+old.Game), rig.JSON(old.Read.Game))
	player := protocol.Identity{Token: old.Token}
	rig.Eventually(t, "her class and her game are listed", func() bool {
		listed := rig.JSON(n.me(player))
		return strings.Contains(listed, old.Class) && strings.Contains(listed, old.Rooms[room.Playing])
	})
	rig.Get[protocol.ReadList](n.Site, "decks/"+old.Deck)
	n.Join(old.Rooms[room.Playing], signIn(n, newKey(n, player, `{}`)))

	c := rig.Classroom{Class: rig.Get[protocol.Class](n.Site, "classes/"+old.Class), Site: n.Site, Teacher: player}
	before := c.Reports(`{"phase":"playing","code":"<string>","pupils":[{"games":1},{"games":1}],"roster":[{},{}]}`)
	rig.Seated(c.Sit(n.Site, player), c.Sit(n.Site, n.Player("Newcomer"))).Finish()
	if first := before.Pupils[0]; first.Name == "" || first.Pairs == 0 {
		t.Errorf("the old class's first pupil is %+v", first)
	}
	c.Reports(`{"pupils":[{},{},{}]}`)
	c.Change(`{"phase":"over"}`)
}

func TestAClassOfFormat1ThatOpensOnAFullRedisStillForgetsADeletedPupil(t *testing.T) {
	t.Parallel()
	redis, old := redisOfFormat1(t)
	redis.Do("CONFIG", "SET", "maxmemory", 1)
	n := start(t, redis.URL)
	teacher := protocol.Identity{Token: old.Token}
	c := rig.Classroom{Class: rig.Get[protocol.Class](n.Site, "classes/"+old.Class), Site: n.Site, Teacher: teacher}
	roster := c.Reports(`{"roster":[{},{}]}`).Roster
	pupil := roster[slices.IndexFunc(roster, func(p protocol.Attendee) bool { return p.ID != ledger.Owner(old.Token) })]
	rig.Check(t, Remove(t.Context(), Config{Redis: redis.URL}, "player", pupil.ID))
	if report := rig.JSON(c.Reports(`{}`)); strings.Contains(report, pupil.Name) {
		t.Errorf("%s is still in %s", pupil.Name, report)
	}
}

func TestANameThatNoListLeadsToGoesInTheDailyRound(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	n := start(t, redis.URL)
	table := n.Duel(n.Site, `{}`)
	table.Finish()
	rig.Eventually(t, "the first round is done", func() bool { return redis.Life("fs:{0}:chore:lists") > time.Hour })
	redis.Do("DEL", schema.PlayerKey(table[0].Player.ID), "fs:{0}:chore:lists")
	start(t, redis.URL)
	table[1].Until(func(v room.View) bool { return len(v.Left) == 1 && v.Left[0].Name == "" })
	holds(t, table[1].Room, `{"players":[null,{"name":"Bo"}]}`)
}

var folderFixture = flag.String("record-folder", "", "write a fixture of today's data folder, under this name; never over one that was released")

// folderAnswers are what a node answered on the data folder that its backup holds.
type folderAnswers struct {
	Token, Key, Playing string
	// Answers holds the body for each path.
	Answers  map[string]string
	Pictures []string
}

// folderFixtures are backups. lessons1 adds a class with a roster. household1 adds pictures, edits and large values, and its keys
// have the lives that they were given. household2 is the same in format 2. term1 has a class of format 1 with three lessons.
var folderFixtures = []string{"folder1", "lessons1", "household1", "household2", "term1"}

func TestEveryReleasesDataFolderOpens(t *testing.T) {
	t.Parallel()
	if *folderFixture != "" {
		recordFolder(t, *folderFixture)
	}
	for _, name := range folderFixtures {
		t.Run(name, func(t *testing.T) { folderOpens(t, name) })
	}
}

func folderOpens(t *testing.T, name string) {
	data := t.TempDir()
	rig.Must(Restore(data, "testdata/"+name+".tar.gz"))
	rig.Check(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error { // or one day they would be swept
		return errors.Join(err, os.Chtimes(path, time.Now(), time.Now()))
	}))
	for range 2 { // the first start upgrades the file
		startWith(t, Config{Data: data}).stop()
	}
	answersAsThen(t, startWith(t, Config{Data: data}), name)
}

// answersAsThen checks a node that has been given a fixture's data, and finishes the game that was in play.
func answersAsThen(t *testing.T, n *node, name string) {
	then := rig.Decode[folderAnswers](string(rig.Must(os.ReadFile("testdata/" + name + ".json"))))
	for path, want := range then.Answers {
		rig.Eventually(t, path+" holds "+want, func() bool { // the first daily round may be listing old rooms anew
			return rig.Lacks(roomsByCode(n.Call("GET /api/v1/"+path, then.Token, "").Body), roomsByCode(want)) == ""
		})
	}
	for _, picture := range then.Pictures {
		holds(t, n.shows(picture), "true")
	}
	sock := n.Join(then.Playing, signIn(n, protocol.Key{Key: then.Key}))
	sock.Send(`{"type":"resign"}`)
	sock.Phase(room.Over)
}

// roomsByCode sorts any rooms in an answer. Their order is that in which they were last listed, which a daily round changes.
func roomsByCode(body string) string {
	answer := rig.Decode[map[string]any](body)
	rooms, _ := answer["rooms"].([]any)
	code := func(r any) string { return r.(map[string]any)["code"].(string) }
	slices.SortFunc(rooms, func(a, b any) int { return strings.Compare(code(a), code(b)) })
	return rig.JSON(answer)
}

func recordFolder(t *testing.T, name string) {
	data := t.TempDir()
	n := startWith(t, Config{Data: data})
	redis, ada, bo := n.redis, n.Player("Zoë 🦉"), n.Player("Bo")
	deck, class := saveDeck(n, ada, "Pets"), startClass(n, ada, "food")
	lesson := rig.Seated(n.Join(n.Match(ada, `{"class":"`+class+`"}`), ada), n.Join(n.Match(bo, `{"class":"`+class+`"}`), bo))
	sit := func(code string) rig.Table { return rig.Seated(n.Join(code, ada), n.Join(code, bo)) }
	kept, playing := sit(n.Room(ada, `{"rows":8,"cols":8}`)), sit(n.Room(ada, `{}`))
	paths := []string{"me", "players/" + ada.ID, "decks/" + deck, "classes/" + class + "/report", "games/" + lesson.Finish().Game, "games/" + kept.Finish().Game}
	picture := n.Picture(ada, photo)
	first := n.Deck(ada, "%s", rig.LongList(60))
	edit := n.Deck(ada, `{"items":"cat\ndog","images":{"cat":%q},"replaces":%q}`, picture, first)
	for range 10 {
		newKey(n, ada, `{}`)
	}
	paths = append(paths, "decks/"+first, "decks/"+edit)
	rig.Ask[any](n.Site, "PATCH /api/v1/classes/"+class+"/pupils/"+bo.ID, ada.Token, `{"name":"Bo K"}`)
	rig.Ask[any](n.Site, "PATCH /api/v1/classes/"+class, ada.Token, `{"name":"5b","phase":"paused","locked":true,"seconds":600}`)
	kept[0].Send(`{"type":"keep"}`)
	kept[0].Send(`{"type":"choose","deck":%q}`, deck)
	kept[0].Until(func(v room.View) bool { return v.Next.Deck == deck })
	playing.Play(7)
	key := newKey(n, ada, `{}`)
	then := folderAnswers{Token: signIn(n, key).Token, Key: key.Key, Playing: playing[0].Room.Code, Answers: map[string]string{}, Pictures: []string{picture}}
	for _, table := range []rig.Table{lesson, kept, playing} {
		table[0].Close()
		table[1].Close()
	}
	rig.Eventually(t, "all is quiet", func() bool {
		return len(redis("KEYS", "*:game:*").Texts())+len(redis("KEYS", "*:audience:*").Texts()) == 0
	})
	for _, path := range paths {
		then.Answers[path] = n.Call("GET /api/v1/"+path, then.Token, "").Body
		then.Answers[path] = strings.ReplaceAll(then.Answers[path], `"status":"waiting"`, `"status":"<string>"`) // it changes with time
	}
	rig.Check(t, Backup(t.Context(), data, "testdata/"+name+".tar.gz"))
	rig.Check(t, os.WriteFile("testdata/"+name+".json", []byte(rig.JSON(then)+"\n"), 0o600))
}
