package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// kilobytesFor returns what the system writes to the disk for a node while something is done, and until it has written
// nothing for a quarter of a minute. By then a game has been counted and filed.
func kilobytesFor(node *rig.Node, do func()) float64 {
	written := func() float64 {
		io := rig.Must(os.ReadFile(fmt.Sprintf("/proc/%d/io", node.Pid())))
		return rig.Must(strconv.ParseFloat(string(regexp.MustCompile(`(?m)^write_bytes: (\d+)`).FindSubmatch(io)[1]), 64))
	}
	before := written()
	do()
	for last := -1.0; last != written(); time.Sleep(15 * time.Second) {
		last = written()
	}
	return (written() - before) / 1000
}

// BenchmarkWear reports what a data folder writes, once it has a deck of 2,000 pairs that has been edited 100 times, and a class on
// that deck in which 300 pupils have played 1,000 games. It needs its temporary folder on a real disk.
func BenchmarkWear(b *testing.B) {
	node := rig.StartNode(b, "--no-rate-limits")
	maker, list := node.Player("Ada"), regexp.MustCompile(`,b+\d+`).ReplaceAllString(rig.LongList(2000), "") // each pair has one face
	deck := node.Deck(maker, "%s", list)
	for range 100 {
		deck = node.Deck(maker, "%s", strings.Replace(list, "{", `{"replaces":"`+deck+`",`, 1))
	}
	class, lobby := node.Classroom(`{"deck":"`+deck+`"}`), node.Classroom(`{"phase":"waiting"}`)
	var pupils []protocol.Identity
	for i := range 300 {
		pupils = append(pupils, node.Player(fmt.Sprint("Pupil ", i)))
	}
	sit := func(i, j int) rig.Table {
		return rig.Seated(class.Sit(node.Site, pupils[i]), class.Sit(node.Site, pupils[j]))
	}
	finish := func(table rig.Table) {
		table.Slip()
		table.Finish()
		for _, sock := range table {
			sock.Close()
		}
	}
	for game := range 1000 {
		finish(sit(game%150, 150+(game+game/150)%150))
	}
	attend := func() { rig.Ask[any](node.Site, "POST /api/v1/classes/"+lobby.ID+"/pupils", pupils[0].Token, `{}`) }
	attend()
	duel := func() rig.Table {
		code := node.Room(maker, `{"deck":"`+deck+`"}`)
		return rig.Seated(node.Join(code, maker), node.Join(code, pupils[1]))
	}
	slow := duel()
	kilobytesFor(node, func() { time.Sleep(time.Minute) }) // for all of that to settle
	for b.Loop() {
		b.ReportMetric(kilobytesFor(node, func() { finish(duel()) }), "KB/game")
		b.ReportMetric(kilobytesFor(node, func() { finish(sit(0, 200)) }), "KB/class-game")
		b.ReportMetric(kilobytesFor(node, func() {
			for slow[0].Room.Phase == room.Playing {
				time.Sleep(2 * time.Second)
				slow.Play(1)
			}
		})/float64(slow[0].Room.Step), "KB/slow-flip")
		b.ReportMetric(kilobytesFor(node, func() {
			for range 60 {
				attend()
				time.Sleep(time.Second)
			}
		}), "KB/waiting")
	}
}
