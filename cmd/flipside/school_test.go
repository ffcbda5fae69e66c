package main

import (
	"context"
	"fmt"
	"image/color"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"flipside/internal/rig"
	"flipside/room"
)

// A year is a class of 300 on a data folder, with a deck of 1,000 words.
type year struct {
	rig.Classroom
	pupils []*rig.Learner
}

func (y year) each(do func(*rig.Learner)) {
	var all sync.WaitGroup
	for _, pupil := range y.pupils {
		all.Go(func() { do(pupil) })
	}
	all.Wait()
}

// lesson begins the next, in which each has so many turns.
func (y year) lesson(turns int) {
	y.Ask("PATCH", "", `{"nextLesson":true,"phase":"playing"}`)
	y.each(func(pupil *rig.Learner) {
		pupil.Close()
		pupil.Sit(y.Sit(y.Site, pupil.Player))
		pupil.Play(turns)
	})
}

// median returns the ms that one of the teacher's requests takes.
func (y year) median(path string) float64 {
	var times []time.Duration
	for range 200 {
		began := time.Now()
		y.Ask("GET", path, "")
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// BenchmarkLessonsEnd times another room's flips while 300 pupils, with 40 lessons behind them, end one more. Run it with -benchtime 1x.
func BenchmarkLessonsEnd(b *testing.B) {
	node := rig.StartNode(b, "--data", b.TempDir(), "--no-rate-limits")
	y := year{Classroom: node.Classroom(fmt.Sprintf(`{"deck":%q,"open":true}`, node.Deck(node.Player("Maker"), "%s", rig.Words(0, 1000))))}
	for i := range uint64(300) {
		pupil := &rig.Learner{Dice: rand.New(rand.NewPCG(i, 0)), Knows: 0.5}
		pupil.Sit(y.Sit(y.Site, node.Player("Pupil")))
		y.pupils = append(y.pupils, pupil)
	}
	own, figures := "/pupils/"+y.pupils[0].Player.ID, map[string]float64{}
	for n := 1; n <= 40; n++ {
		if y.lesson(1000); n == 4 || n == 40 {
			y.Reports(`{"latest":` + rig.JSON(make([]struct{}, 300)) + `}`)
			figures[fmt.Sprint("own-totals-ms@", n)] = y.median(own)
			figures[fmt.Sprint("report-ms@", n)] = y.median("/report?lesson=latest")
		}
	}
	figures["all-lessons-ms"] = y.median("/report")
	figures["poll-ms"] = y.median("/report?seen=" + y.Reports(`{}`).Version)

	other := node.Duel(node.Site, `{}`)
	var delays []time.Duration
	var failures atomic.Int64
	call := func(method, path, token, body string) {
		if node.Call(method+" /api/v1/classes/"+y.ID+path, token, body).Status != http.StatusOK {
			failures.Add(1)
		}
	}
	for b.Loop() {
		b.StopTimer()
		y.lesson(4)
		b.StartTimer()
		ctx, ended := context.WithCancel(b.Context())
		var meanwhile sync.WaitGroup
		every := func(interval time.Duration, do func()) {
			meanwhile.Go(func() {
				for ; ctx.Err() == nil; time.Sleep(interval) {
					do()
				}
			})
		}
		every(2*time.Millisecond, func() { delays = append(delays, timeFlip(other)) })
		for _, view := range []string{"/report", "/board"} {
			every(time.Second, func() { call("GET", view, y.Teacher.Token, "") })
		}
		call("PATCH", "", y.Teacher.Token, `{"phase":"over"}`)
		y.each(func(pupil *rig.Learner) {
			pupil.Phase(room.Over)
			node.Call("GET /api/v1/games/"+pupil.Room.Game, "", "")
			for range 2 {
				call("GET", "/pupils/"+pupil.Player.ID, pupil.Player.Token, "")
			}
		})
		y.Reports(`{"latest":` + rig.JSON(make([]struct{}, 300)) + `}`)
		ended()
		meanwhile.Wait()
	}
	reportDelays(b, delays)
	figures["errors"], figures["flips"] = float64(failures.Load()), float64(len(delays))
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}

// BenchmarkSchool times 600 pupils behind one address, with the usual limits and 100 photos each, until all are playing. They
// arrive within 10 s. Run it with -benchtime 1x.
func BenchmarkSchool(b *testing.B) {
	node := rig.StartNode(b, "--data", b.TempDir())
	maker, school := node.Player("Maker"), rig.School{Classes: 20, Arriving: 10 * time.Second}
	var pairs [][2]string
	images := map[string]string{}
	for i := range 100 {
		face := fmt.Sprint("photo ", i)
		images[face], pairs = node.Picture(maker, rig.Photo(rig.Drawing(640, 480, color.Gray{Y: uint8(50 + 2*i)}), 1)), append(pairs, [2]string{face, face})
		school.Pictures = append(school.Pictures, images[face])
	}
	school.Deck = node.Deck(maker, "%s", rig.JSON(map[string]any{"pairs": pairs, "images": images}))
	var waits int64
	for b.Loop() {
		_, waits = school.Open(node.Site)
	}
	b.ReportMetric(float64(waits), "429s")
}
