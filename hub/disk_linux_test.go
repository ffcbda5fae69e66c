package hub

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"flipside/hub/internal/api"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

// A household has one of each thing, for one write to act on.
type household struct {
	rig.Classroom
	pupil, classmate, newcomer protocol.Identity
	deck, picture, key, own    string
}

const passphrase = `{"passphrase":"tea"}`

func newHousehold(t *testing.T, s *rig.Site) household {
	teacher := s.Player("Ms Okafor")
	holds(t, s.Call("POST /api/v1/me/passphrase", teacher.Token, passphrase).Status, "204")
	h := household{pupil: s.Player("Pia"), newcomer: s.Player("Noor"), own: teacher.Token, picture: s.Picture(teacher, photo)}
	h.Classroom = rig.Classroom{Class: rig.Ask[protocol.Class](s, "POST /api/v1/classes", h.own, `{}`), Site: s, Teacher: teacher}
	h.deck = s.Deck(h.Teacher, `{"items":"cat\ndog","images":{"cat":%q}}`, h.picture)
	h.key = rig.Ask[protocol.Key](s, "POST /api/v1/me/keys", h.own, `{}`).Key
	rig.Ask[any](s, "POST /api/v1/classes/"+h.ID+"/pupils", h.pupil.Token, `{}`)
	h.classmate = s.Player("Pia")
	rig.Ask[any](s, "POST /api/v1/classes/"+h.ID+"/pupils", h.classmate.Token, `{}`)
	return h
}

// seenAt returns all that a site says of the household, but for what changes by itself.
func (h household) seenAt(s *rig.Site) string {
	var seen []string
	for _, token := range []string{h.own, h.pupil.Token, h.newcomer.Token} {
		answer := s.Call("GET /api/v1/me/data", token, "")
		data := rig.Decode[struct {
			Player, Decks, Joined any
			Rooms                 []struct{ Code string }
			Classes               []struct{ ID, Name, Phase string }
		}](answer.Body)
		seen = append(seen, fmt.Sprint(answer.Status, data))
	}
	for _, path := range []string{"decks/" + h.deck, "pictures/" + h.picture, "classes/" + h.ID} {
		seen = append(seen, fmt.Sprint(s.Call("GET /api/v1/"+path, "", "").Status))
	}
	return strings.Join(seen, "\n")
}

// A write is a request whose answer promises that it is kept.
type write struct {
	pattern string
	make    func(h household) (token, path, body string)
	// made, if not nil, returns the path to what it has made, which the household doesn't lead to.
	made func(id string) string
}

func byTeacher(path func(household) string, body string) func(household) (string, string, string) {
	return func(h household) (string, string, string) { return h.own, path(h), body }
}

func at(path string) func(household) string { return func(household) string { return path } }

func herself(h household) string  { return "players/" + h.Teacher.ID + "?things=true" }
func herClass(h household) string { return "classes/" + h.ID }
func herPupil(h household) string { return "classes/" + h.ID + "/pupils/" + h.pupil.ID }

var writes = []write{
	{"POST /players", byTeacher(at("players"), `{"name":"Cy"}`), func(id string) string { return "players/" + id }},
	{"POST /pictures", byTeacher(at("pictures"), string(photo)), func(id string) string { return "pictures/" + id }},
	{"PATCH /players/{id}", byTeacher(herself, `{"name":"Ms O"}`), nil},
	{"DELETE /players/{id}", byTeacher(herself, ``), nil},
	{"POST /me/keys", byTeacher(at("me/keys"), `{}`), nil},
	{"POST /me/keys", byTeacher(at("me/keys"), `{"short":true}`), nil},
	{"POST /me/passphrase", func(h household) (string, string, string) { return h.pupil.Token, "me/passphrase", passphrase }, nil},
	{"POST /tokens", func(h household) (string, string, string) { return "", "tokens", `{"key":"` + h.key + `"}` }, nil},
	{"DELETE /tokens", byTeacher(at("tokens"), ``), nil},
	{"POST /cookie", byTeacher(at("cookie"), ``), nil},
	{"POST /rooms", byTeacher(at("rooms"), `{}`), nil},
	{"POST /decks", byTeacher(at("decks"), rig.LongList(2000)), nil},
	{"POST /decks", func(h household) (string, string, string) {
		return h.own, "decks", `{"items":"cat\nfox","replaces":"` + h.deck + `"}`
	}, nil},
	{"DELETE /decks/{id}", byTeacher(func(h household) string { return "decks/" + h.deck }, ``), nil},
	{"POST /classes", byTeacher(at("classes"), `{}`), nil},
	{"PATCH /classes/{id}", byTeacher(herClass, `{"name":"5b","phase":"paused"}`), nil},
	{"DELETE /classes/{id}", byTeacher(herClass, ``), nil},
	{"POST /classes/{id}/pupils", func(h household) (string, string, string) { return h.newcomer.Token, herClass(h) + "/pupils", `{}` }, nil},
	{"PATCH /classes/{id}/pupils/{player}", byTeacher(herPupil, `{"name":"Pia K"}`), nil},
	{"POST /classes/{id}/pupils/{player}/merge", func(h household) (string, string, string) {
		return h.own, herPupil(h) + "/merge", `{"into":"` + h.classmate.ID + `"}`
	}, nil},
	{"DELETE /classes/{id}/pupils/{player}", byTeacher(herPupil, ``), nil},
}

func TestEveryRouteThatCanWriteIsAmongTheWrites(t *testing.T) {
	others := []string{
		"POST /decks/preview", "DELETE /cookie", // which store nothing
		"POST /match", "POST /me/lists", // which the test of a disk that takes nothing tries by itself
	}
	for _, pattern := range api.Patterns() {
		pattern = strings.Replace(pattern, "/api/v1", "", 1)
		listed := slices.Contains(others, pattern) || slices.ContainsFunc(writes, func(w write) bool { return w.pattern == pattern })
		if !listed && !strings.HasPrefix(pattern, "GET ") {
			t.Errorf("%s is not tried on a full disk", pattern)
		}
	}
}

// try makes the write, and returns a check that another node sees what that answer promised.
func (w write) try(t *testing.T, s *rig.Site, h household) (done bool, check func(*rig.Site)) {
	before := h.seenAt(s)
	token, path, body := w.make(h)
	answer := s.Call(strings.Fields(w.pattern)[0]+" /api/v1/"+path, token, body)
	done = answer.Status < 300
	after := h.seenAt(s)
	switch {
	case !done && (answer.Code != protocol.StoreFull || after != before):
		t.Errorf("%s is refused with %s, and there was\n%s\nand is\n%s", w.pattern, answer.Body, before, after)
	case done && w.made == nil && after == before:
		t.Errorf("%s is answered with %d, and nothing shows", w.pattern, answer.Status)
	}
	return done, func(restarted *rig.Site) {
		if kept := h.seenAt(restarted); kept != after {
			t.Errorf("%s got %d, and there was\n%s\nand after a crash is\n%s", w.pattern, answer.Status, after, kept)
		}
		if done && w.made != nil {
			holds(t, restarted.Call("GET /api/v1/"+w.made(rig.Decode[protocol.Picture](answer.Body).ID), "", "").Status, "200")
		}
	}
}

// crash returns a node on a copy of a data folder, as a crash would leave that now.
func crash(t *testing.T, process *rig.Node, data string) *node {
	process.Signal(unix.SIGSTOP)
	defer process.Signal(unix.SIGCONT)
	rig.Eventually(t, "the node has stopped", func() bool {
		return !slices.ContainsFunc(rig.Must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", process.Pid()))), func(thread string) bool {
			stat, _ := os.ReadFile(thread) // it may have ended
			return len(stat) > 0 && !strings.Contains(string(stat), ") T ")
		})
	})
	copied := t.TempDir()
	rig.Check(t, os.CopyFS(filepath.Join(copied, "files"), os.DirFS(filepath.Join(data, "files"))))
	rig.Check(t, os.WriteFile(filepath.Join(copied, "flipside.db"), rig.Must(os.ReadFile(filepath.Join(data, "flipside.db"))), 0o600))
	return startWith(t, Config{Data: copied, NoRateLimits: true})
}

func TestEveryWriteIsOnTheDiskBeforeItIsAnswered(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	process := rig.StartNode(t, "--no-rate-limits", "--passphrase", "tea", "--data", data)
	for _, w := range writes {
		done, check := w.try(t, process.Site, newHousehold(t, process.Site))
		restarted := crash(t, process, data)
		check(restarted.Site)
		restarted.stop()
		holds(t, done, "true")
	}
}

func TestOnADiskThatStopsTakingWritesNothingRefusedHappens(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	process := rig.StartNode(t, "--no-rate-limits", "--passphrase", "tea", "--data", data)
	onAFullDisk := func(do func(household)) {
		limit := func(size uint64) {
			rig.Check(t, unix.Prlimit(process.Pid(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
		}
		h := newHousehold(t, process.Site)
		limit(0)
		do(h)
		limit(unix.RLIM_INFINITY)
		rig.Eventually(t, "the node has recovered", func() bool { return process.Call("POST /api/v1/players", "", `{"name":"Cy"}`).Status == 201 })
	}
	var checks []func(*rig.Site)
	for _, w := range writes {
		onAFullDisk(func(h household) {
			done, check := w.try(t, process.Site, h)
			holds(t, done, "false")
			checks = append(checks, check)
		})
	}
	onAFullDisk(func(h household) {
		before := h.seenAt(process.Site)
		fails(t, h.Search(h.newcomer), 503, "disk is full")
		fails(t, process.Call("POST /api/v1/me/lists", h.own, `{}`), 503, "disk is full")
		holds(t, process.Call("POST /api/v1/classes/"+h.ID+"/pupils", h.pupil.Token, `{}`).Status, "200") // she is in it already
		if err := Remove(t.Context(), Config{Data: data}, "deck", h.deck); err == nil || h.seenAt(process.Site) != before {
			t.Errorf("the operator's removal gives %v, or something has changed", err)
		}
	})
	restarted := crash(t, process, data)
	for _, check := range checks {
		check(restarted.Site)
	}
}

func TestOnADiskThatFillsWhatIsTakenIsKeptAndTheRestDoesNotHappen(t *testing.T) {
	t.Parallel()
	if err := exec.CommandContext(t.Context(), "unshare", "-Urm", "mount", "-t", "tmpfs", "none", t.TempDir()).Run(); err != nil {
		t.Skip("this system lets nobody mount a small disk of their own")
	}
	mounted, wrapper := t.TempDir(), filepath.Join(t.TempDir(), "flipside")
	script := fmt.Sprintf("#!/bin/sh\nexec unshare -Urm sh -c 'mount -t tmpfs -o size=16m none %s && exec %s \"$@\"' - \"$@\"\n", mounted, rig.Binary(t))
	rig.Check(t, os.WriteFile(wrapper, []byte(script), 0o700)) //nolint:gosec // to be run
	process := rig.StartNodeAt(t, wrapper, "127.0.0.1:"+rig.FreePort(), nil, "--no-rate-limits", "--passphrase", "tea", "--data", mounted)
	data := fmt.Sprintf("/proc/%d/root%s", process.Pid(), mounted)
	var households []household
	for range 2 * len(writes) {
		households = append(households, newHousehold(t, process.Site))
	}
	players := newHousehold(t, process.Site)
	code := process.Room(players.Teacher, `{}`)
	table := rig.Seated(process.Join(code, players.Teacher), process.Join(code, players.pupil))
	if err := os.WriteFile(data+"/somebody else's", make([]byte, 16<<20), 0o600); !errors.Is(err, unix.ENOSPC) {
		t.Fatalf("filling the disk gives %v", err)
	}
	var checks []func(*rig.Site)
	for i, w := range slices.Concat(writes, writes) {
		if i == len(writes) { // the second time, a little is freed and used up first
			rig.Check(t, os.Truncate(data+"/somebody else's", rig.Must(os.Stat(data+"/somebody else's")).Size()-2<<20))
			for status := 201; status == 201; {
				status = process.Call("POST /api/v1/decks", table[0].Player.Token, rig.LongList(200)).Status
			}
		}
		_, check := w.try(t, process.Site, households[i])
		checks = append(checks, check)
	}
	game := table.Finish().Game
	rig.Eventually(t, "a game that ends meanwhile is kept, in the room that the file has", func() bool {
		restarted := crash(t, process, data)
		defer restarted.stop()
		return restarted.Call("GET /api/v1/games/"+game, "", "").Status == 200
	})
	restarted := crash(t, process, data)
	for _, check := range checks {
		check(restarted.Site)
	}
}
