package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"flipside/internal/rig"
	"flipside/internal/rig/browser"
	"flipside/room"
)

// A typist plays line mode through pipes, knowing only the grids that it prints.
type typist struct {
	t     *testing.T
	cmd   *exec.Cmd
	in    io.Writer
	out   *bufio.Scanner
	lines []string
	memory
	flips int
}

// A memory is of the faces seen at each place. grid is the last that was shown.
type memory struct {
	faces, grid map[string]string
	first       string
}

// choose plays with perfect memory. A face that shows twice is matched.
func (m *memory) choose(second bool) (choice string) {
	defer func() { m.first = choice }()
	for place := range m.grid {
		for other := range m.grid {
			known := other != place && m.faces[place] != "" && m.faces[place] == m.faces[other]
			if known && (second && other == m.first || !second && (m.grid[place] == "xxxx" || m.grid[other] == "xxxx")) {
				return place
			}
		}
		if m.faces[place] == "" {
			choice = place
		}
	}
	return choice
}

func (m *memory) see(row string, cells []string) {
	if m.faces == nil {
		m.faces, m.grid = map[string]string{}, map[string]string{}
	}
	for col, face := range cells {
		place := fmt.Sprint(row, col+1)
		if m.grid[place] = face; face != "xxxx" {
			m.faces[place] = face
		}
	}
}

func startTypist(t *testing.T, home string, args ...string) *typist {
	p := &typist{t: t, cmd: command(t, home, args...)}
	p.in, p.out = rig.Must(p.cmd.StdinPipe()), bufio.NewScanner(rig.Must(p.cmd.StdoutPipe()))
	p.cmd.Stderr = p.cmd.Stdout
	rig.Check(t, p.cmd.Start())
	return p
}

var gridRow, gridGap = regexp.MustCompile(`^([A-J])  (.*)`), regexp.MustCompile(`  +`)

// until reads up to a line that holds some text. It reports false if the output ends first.
func (p *typist) until(text string) bool {
	for p.out.Scan() {
		line := p.out.Text()
		if m := gridRow.FindStringSubmatch(line); m != nil {
			p.see(m[1], gridGap.Split(m[2], -1))
		}
		if p.lines = append(p.lines, line); strings.Contains(line, text) {
			return true
		}
	}
	return false
}

func (p *typist) last() string { return p.lines[len(p.lines)-1] }

// play types so many cards, each spelt another way.
func (p *typist) play(flips int) {
	for ; flips > 0 && p.until("Pick a"); flips-- {
		place := p.choose(strings.Contains(p.last(), "second"))
		spelt := []string{place, strings.ToLower(place) + "\r", place[:1] + " " + place[1:], place[1:] + strings.ToLower(place[:1])}[p.flips%4]
		rig.Must(fmt.Fprintln(p.in, spelt))
		p.flips++
	}
}

func (p *typist) finish() string {
	p.play(1000)
	printed := strings.Join(p.lines, "\n")
	if err := p.cmd.Wait(); err != nil {
		p.t.Errorf("%v after:\n%s", err, printed)
	}
	return printed
}

func TestLineModeIsPlayedToTheEndAndCountsTheTurns(t *testing.T) {
	t.Parallel()
	p := startTypist(t, t.TempDir(), "play", "--plain")
	printed := p.finish()
	if want := fmt.Sprintf("Solved in %d turns", p.flips/2); p.last() != want || strings.Count(printed, "\nA  ") != p.flips+1 {
		t.Errorf("want a grid after each of %d cards, and then %q:\n%s", p.flips, want, printed)
	}
	mentions(t, printed, "A  xxxx  xxxx  xxxx  xxxx  xxxx", "Par for this grid is 15.6 turns", "0 slips")
}

func TestABadCardGetsAReasonAndCostsNoTurn(t *testing.T) {
	t.Parallel()
	list := filepath.Join(t.TempDir(), "list.txt")
	rig.Check(t, os.WriteFile(list, []byte("Words:\n- 猫\n- owl\n"), 0o600))
	args := []string{"play", "--deck", list, "--seed", "7"}
	probe, code := run(t, "A1\nA2\nB1\n", args...)
	if mentions(t, probe, "left out, as a heading", "the input ended before the game did"); code == 0 {
		t.Error("input that ended early exits with 0")
	}
	shown := regexp.MustCompile(`(A1|A2|B1) (owl|猫)`).FindAllStringSubmatch(probe, -1)
	places, partner := []string{"A1", "A2", "B1", "B2"}, "B2"
	for _, m := range shown {
		if m[1] != "A1" && m[2] == shown[0][2] {
			partner = m[1]
		}
	}
	rest := slices.DeleteFunc(places[1:], func(place string) bool { return place == partner })
	out, code := run(t, strings.Join([]string{"Z9", "A1", "a1", "", "owl", partner, partner, rest[0], rest[1]}, "\r\n"), args...)
	if mentions(t, out, "Z9 is off the grid", "A1 is already face up", `"owl" is not a card`, partner+" is already matched"); code != 0 || !strings.HasSuffix(out, "\nSolved in 2 turns\n") {
		t.Errorf("exit %d after:\n%s", code, out)
	}
}

func TestBadFlagsOfPlayNameTheirCause(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--rows 3": "even number", "--bot clever": "easy, medium", "--deck nowhere": "neither a built-in deck nor a file",
		"K7QX2M": "needs its server", "--server 127.0.0.1:" + rig.FreePort(): "connection refused",
	} {
		if out, code := run(t, "", append([]string{"play"}, strings.Fields(flags)...)...); code == 0 || !strings.Contains(out, want) {
			t.Errorf("%s: exit %d with %q, want %q", flags, code, out, want)
		}
	}
}

func TestAnOfflineBotPlaysItsTurns(t *testing.T) {
	t.Parallel()
	mentions(t, startTypist(t, t.TempDir(), "play", "--bot", "easy", "--seed", "1").finish(), "Easy bot missed", "\nEasy bot: ")
}

func TestLineModePlaysFaceUpAndTogetherWithABot(t *testing.T) {
	t.Parallel()
	p := startTypist(t, t.TempDir(), "play", "--bot", "hard", "--face-up", "--together", "--rows", "2", "--cols", "3", "--deck", "colours")
	for p.until("Your turn") {
		lying := map[string][]string{}
		for place, face := range p.grid {
			if !strings.HasPrefix(face, "[") {
				lying[face] = append(lying[face], place)
			}
		}
		for _, places := range lying {
			rig.Must(fmt.Fprintln(p.in, strings.Join(places, "\n")))
			break
		}
	}
	printed := p.finish()
	if mentions(t, printed, "Hard bot found a pair", "Everybody wins!", "Solved in 3 turns"); regexp.MustCompile(`xxxx|slip|Par`).MatchString(printed) {
		t.Errorf("a card is hidden, or memory is measured:\n%s", printed)
	}
}

func TestLineModeRemindsAHelpedPlayer(t *testing.T) {
	t.Parallel()
	out, _ := run(t, "help 2\nhelp\nA1\nA2\nB1\nhelp\n", "play", "--seed", "7", "--deck", "colours")
	mentions(t, out, `nobody sits in seat "2"`, "With help: You.", "Nobody has help.")
	if reminded := regexp.MustCompile(`\nA  \([\w ]+\) +\([\w ]+\) +xxxx`).FindAllString(out, -1); len(reminded) != 1 {
		t.Errorf("want one grid with the missed cards in brackets:\n%s", out)
	}
}

func TestATerminalPlayerAndABotFinishThroughTheKillOfTheirNode(t *testing.T) {
	t.Parallel()
	redis := rig.StartRedis(t)
	node := rig.StartNode(t, "--redis", redis.URL)
	p := startTypist(t, t.TempDir(), "play", "--server", node.URL, "--bot", "hard", "--rows", "2", "--cols", "3")
	p.until("turn")
	if strings.Contains(p.last(), "Pick a") { // the kill comes while it is the bot's move
		rig.Must(fmt.Fprintln(p.in, p.choose(false)))
		p.play(1)
	}
	node.Kill()
	node.Start()
	mentions(t, p.finish(), "Hard bot: ", "Solved in")
}

func TestRunningTheCommandAgainResumesTheSeatWhileAnotherTerminalWatches(t *testing.T) {
	t.Parallel()
	node, home := rig.StartNode(t), t.TempDir()
	p := startTypist(t, home, "play", "--server", node.URL, "--name", "Ada")
	p.until("Looking for an opponent")
	bo := node.Player("Bo\x1b[2J\u009b")
	sock := rig.Seated(node.Join(node.Match(bo, `{}`), bo))[0]
	watcher := startTypist(t, t.TempDir(), "watch", "--server", node.URL, strings.ToLower(sock.Room.Code))
	watcher.until("'s turn")
	rig.Check(t, p.cmd.Process.Kill())
	_ = p.cmd.Wait() // it was killed
	sock.Until(func(v room.View) bool { return !v.Players[0].Online })

	p = startTypist(t, home, "play", "--server", node.URL)
	sock.Until(func(v room.View) bool { return v.Players[0].Online && v.Players[0].Name == "Ada" })
	sock.Send(`{"type":"resign"}`)
	p.until("You win!")
	printed := p.finish() + watcher.finish()
	if mentions(t, printed, "Ada wins.", "Bo[2J resigned."); strings.ContainsAny(printed, "\x1b\u009b") {
		t.Errorf("an escape got through: %q", printed)
	}
	if files := rig.Must(filepath.Glob(home + "/flipside/*")); runtime.GOOS == "linux" && (len(files) != 1 || rig.Must(os.Stat(files[0])).Mode() != 0o600) {
		t.Errorf("the token is kept in %v, and not in one private file", files)
	}
}

func TestATerminalAndABrowserPlayEachOther(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t) // before the page, which then ends first
	page := browser.Start(t).Person().Host(node.URL, "Ada")
	page.Choose("grid", "2x3")
	p := startTypist(t, t.TempDir(), "play", page.Invite(), "--name", "Terminal")
	match := browser.NewMatch(page) // before the terminal types, as with luck it takes every pair at once
	printed := make(chan string)
	go func() { printed <- p.finish() }()
	for match.Mover() != nil { // the page has no memory, and just tries a card that is still there
		match.Flip(page, browser.Eval[int](page, "+$('.card:is([data-look=down], [data-look=missed])').dataset.card"))
	}
	score := regexp.MustCompile(`Terminal: (\d+) pairs? in (\d+) turn`).FindStringSubmatch(<-printed)
	mentions(t, page.Scores(), "Terminal "+score[1]+" "+score[2])
}

func TestATerminalPlayerOutlastsANodeThatWasStartedWithoutItsData(t *testing.T) {
	t.Parallel()
	home, addr, data := t.TempDir(), "127.0.0.1:"+rig.FreePort(), "--data="+t.TempDir()
	var ids []string
	for _, flag := range []string{data, "--in-memory", "--in-memory", data} {
		node := rig.StartNodeAt(t, rig.Binary(t), addr, nil, flag)
		bo := node.Player("Bo")
		sock := node.Join(node.Room(bo, `{}`), bo)
		p := startTypist(t, home, "play", "--server", node.URL, sock.Room.Code)
		sock.Phase(room.Playing)
		ids = append(ids, sock.Room.Players[1].ID)
		rig.Check(t, p.cmd.Process.Kill())
		node.Kill()
	}
	if ids[0] != ids[3] || ids[0] == ids[1] {
		t.Errorf("the players were %v", ids)
	}
}

func TestATerminalWhosePlayerIsDeletedSaysSoAndTheNameStaysGone(t *testing.T) {
	t.Parallel()
	home, node := t.TempDir(), rig.StartNode(t)
	bo := node.Player("Bo")
	first, second := node.Join(node.Room(bo, `{}`), bo), node.Join(node.Room(bo, `{}`), bo)
	playing := startTypist(t, home, "play", "--server", node.URL, "--name", "Ada", first.Room.Code)
	first.Phase(room.Playing)
	rig.Must(command(t, node.Dir(), "remove", "player", first.Room.Players[1].ID).Output())
	rig.Check(t, playing.in.(io.Closer).Close())
	_ = playing.cmd.Wait() // it ends with the game or with its token, whichever it hears of first

	out, _ := command(t, home, "play", "--server", node.URL, second.Room.Code).CombinedOutput()
	mentions(t, string(out), "player has been deleted; to play as a new player")
	anew := startTypist(t, home, "play", "--server", node.URL, second.Room.Code)
	second.Phase(room.Playing)
	rig.Check(t, anew.cmd.Process.Kill())
	if name := second.Room.Players[1].Name; name != "Guest" {
		t.Errorf("the new player is %s", name)
	}
}
