package simulation

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub"
	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

const day = 24 * time.Hour

// A home is one node with a data folder, on a machine whose clock can be set.
type home struct {
	*servers
	*node
}

func atHome(t *testing.T, test func(*testing.T, *home)) {
	today := time.Now() // by which the files are dated
	inBubble(t, func(t *testing.T, s *servers) {
		s.config = hub.Config{Data: withoutSocket(t), NoRateLimits: true}
		s.ahead.Store(int64(time.Until(today)))
		test(t, &home{s, s.start()})
	})
}

// withoutSocket returns a folder in which no node can listen. Waiting on a real socket would hold the time still.
func withoutSocket(t *testing.T) string {
	data := t.TempDir()
	rig.Check(t, os.MkdirAll(filepath.Join(data, "flipside.sock", "taken"), 0o700))
	return data
}

// restart stops the node, moves the clock, and starts it.
func (h *home) restart(by time.Duration) {
	h.stop()
	h.ahead.Add(int64(by))
	h.node = h.start()
}

// jump moves the clock under the running node.
func (h *home) jump(by time.Duration) { h.ahead.Add(int64(by)) }

// furnish stores one of each thing that expires or is swept, and returns the paths to them: first a maker's own, then the rest.
func (h *home) furnish() (maker protocol.Identity, own, rest []string) {
	table, c := h.Duel(h.Site, `{}`), h.Classroom(`{}`)
	maker, photo := table[0].Player, rig.Photo(rig.Drawing(40, 40, color.White), 1)
	picture := h.Picture(maker, photo)
	own = []string{"players/" + maker.ID, "pictures/" + picture, "decks/" + h.Deck(maker, `{"items":"cat\ndog","images":{"cat":%q}}`, picture)}
	rest = []string{
		"games/" + table.Finish().Game, "rooms/" + table[0].Room.Code, "players/" + table[1].Player.ID, "classes/" + c.ID,
		"players/" + h.Player("Never comes back").ID, "pictures/" + h.Picture(maker, photo),
	}
	leave(table)
	time.Sleep(5 * time.Second) // for the game to be filed
	return maker, own, rest
}

// answers checks some paths, once whatever was going to expire or be swept has had the time.
func (h *home) answers(when string, status int, paths ...string) {
	h.t.Helper()
	time.Sleep(2 * time.Minute)
	for _, path := range paths {
		if got := h.Call("GET /api/v1/"+path, "", ""); got.Status != status {
			h.t.Errorf("%s, %s gives %d, want %d", when, path, got.Status, status)
		}
	}
}

// botMoves checks that deadlines still fall due.
func (h *home) botMoves() {
	player := h.Player("Cy")
	sock := h.Join(h.Room(player, `{"bots":["easy"]}`), player)
	defer sock.Close()
	sock.Phase(room.Playing)
	for sock.Room.Turn == 0 {
		step := sock.Room.Step
		sock.Flip(slices.Index(sock.Room.Grid, room.Hidden))
		sock.Until(func(v room.View) bool { return v.Step > step })
	}
	step := sock.Room.Step
	sock.Until(func(v room.View) bool { return v.Step > step })
}

func TestNoMoveOfTheClockLosesAnything(t *testing.T) {
	for _, by := range []time.Duration{day, -day, 370 * day, -370 * day, 50 * 365 * day, -50 * 365 * day} {
		for name, move := range map[string]func(*home, time.Duration){"stopped": (*home).restart, "running": (*home).jump} {
			t.Run(fmt.Sprint(int(by/day), " days while ", name), func(t *testing.T) {
				atHome(t, func(t *testing.T, h *home) {
					_, own, rest := h.furnish()
					move(h, by)
					h.answers("after the move", 200, append(own, rest...)...)
					believed := by == day && name == "stopped"
					if log := h.log.String(); strings.Contains(log, "nothing expires or is swept") == believed {
						t.Errorf("the log is %q", log)
					}
					h.botMoves()
					_, later, laterRest := h.furnish()
					move(h, -by)
					h.restart(0) // which has the daily sweeps done
					h.answers("once the clock is right again", 200, slices.Concat(own, rest, later, laterRest)...)
				})
			})
		}
	}
}

func TestAfterAYearAwayWhoeverComesBackWithinWeeksKeepsEverything(t *testing.T) {
	atHome(t, func(t *testing.T, h *home) {
		maker, own, rest := h.furnish()
		h.restart(400 * day)
		for range 7 {
			h.restart(3 * day)
			h.restart(day)
		}
		h.answers("after four weeks", 200, append(own, rest...)...)
		rig.Ask[any](h.Site, "GET /api/v1/me", maker.Token, "")
		h.restart(3 * day)
		h.answers("after a month", 200, own...)
		h.answers("after a month", 404, rest...)
		if log := h.log.String(); strings.Contains(log, "nothing expires") {
			t.Errorf("the log is %q", log)
		}
	})
}

// contents returns every file in a folder, with its date.
func contents(t *testing.T, folder string) []byte {
	var all []byte
	rig.Check(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		all = fmt.Append(all, path, rig.Must(entry.Info()).ModTime())
		if entry.Type().IsRegular() {
			all = append(all, rig.Must(os.ReadFile(path))...)
		}
		return err
	}))
	return all
}

func TestABackupLeavesItsSourceAloneAndRestoresWholeYearsLater(t *testing.T) {
	atHome(t, func(t *testing.T, h *home) {
		_, own, rest := h.furnish()
		h.stop()
		h.jump(370 * day)
		ctx, before, backup := h.withClock(context.Background()), contents(t, h.config.Data), filepath.Join(t.TempDir(), "backup")
		rig.Check(t, hub.Backup(ctx, h.config.Data, backup))
		rig.Check(t, hub.Find(ctx, h.config, "Ada", new(bytes.Buffer)))
		if !bytes.Equal(contents(t, h.config.Data), before) {
			t.Error("the folder has changed")
		}
		h.config.Data = withoutSocket(t)
		rig.Must(hub.Restore(h.config.Data, backup))
		h.restart(370 * day)
		h.answers("after the restore", 200, append(own, rest...)...)
	})
}

func TestWaitingWritesNothing(t *testing.T) {
	atHome(t, func(t *testing.T, h *home) {
		lobby, lesson := h.Classroom(`{"phase":"waiting"}`), h.Classroom(`{}`)
		early, odd, stranger, host := h.Player("Early"), h.Player("Odd one out"), h.Player("Stranger"), h.Player("Host")
		lesson.Sit(h.Site, odd)
		h.Join(h.Match(stranger, `{}`), stranger)
		h.Watch(h.Join(h.Room(host, `{}`), host).Room.Code)
		wait := func(seconds int) {
			for range seconds {
				rig.Ask[any](h.Site, "POST /api/v1/classes/"+lobby.ID+"/pupils", early.Token, `{}`)
				h.Match(odd, `{"class":"`+lesson.ID+`"}`)
				h.Match(stranger, `{}`)
				lobby.Reports(`{"roster":[{"name":"Early"}]}`)
				lesson.Ask("GET", "/board", "")
				time.Sleep(time.Second)
			}
		}
		wait(70) // for the deadlines of the seats that were held for them
		before := contents(t, h.config.Data)
		wait(900)
		if !bytes.Equal(contents(t, h.config.Data), before) {
			t.Error("the folder has changed")
		}
	})
}

func TestWhatARequestDeletesOrRenamesLeavesTheFileWithinAMinute(t *testing.T) {
	atHome(t, func(t *testing.T, h *home) {
		c, pupil := h.Classroom(`{"name":"Secret class"}`), h.Player("Secret name")
		deck := h.Deck(c.Teacher, `{"items":"Secret card\ndog"}`)
		for secret, remove := range map[string]func(){
			"Secret card":  func() { h.Call("DELETE /api/v1/decks/"+deck, c.Teacher.Token, "") },
			"Secret class": func() { c.Ask("DELETE", "", "") },
			"Secret name":  func() { h.Call("PATCH /api/v1/players/"+pupil.ID, pupil.Token, `{"name":"Pia"}`) },
		} {
			before := contents(t, h.config.Data)
			remove()
			time.Sleep(61 * time.Second)
			if !bytes.Contains(before, []byte(secret)) || bytes.Contains(contents(t, h.config.Data), []byte(secret)) {
				t.Errorf("%s was never there, or still is", secret)
			}
		}
	})
}
