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

// newYear has a new class play so many lessons.
func newYear(node *rig.Node, lessons int) year {
	y := year{Classroom: node.Classroom(fmt.Sprintf(`{"deck":%q,"open":true}`, node.Deck(node.Player("Maker"), "%s", rig.Words(0, 1000))))}
	for i := range uint64(300) {
		pupil := &rig.Learner{Dice: rand.New(rand.NewPCG(i, 0)), Knows: 0.5}
		pupil.Sit(y.Sit(y.Site, node.Player("Pupil")))
		y.pupils = append(y.pupils, pupil)
	}
	for range lessons {
		y.lesson(1000)
	}
	y.awaitCounting()
	return y
}

func (y year) awaitCounting() {
	y.Reports(`{"latest":` + rig.JSON(make([]struct{}, len(y.pupils))) + `}`)
}

// medians returns the ms that each of the teachers' requests takes. They are made in turn, so that all meet the same noise.
func medians(requests map[string]func()) map[string]float64 {
	times, figures := map[string][]time.Duration{}, map[string]float64{}
	for range 301 {
		for unit, request := range requests {
			began := time.Now()
			request()
			times[unit] = append(times[unit], time.Since(began))
		}
	}
	for unit, times := range times {
		slices.Sort(times)
		figures[unit] = times[len(times)/2].Seconds() * 1000
	}
	return figures
}

// BenchmarkLessonsEnd times another room's flips while 300 pupils, with 40 lessons behind them, end one more. It also times some
// requests, there and in a class with 4. Run it with -benchtime 20x.
func BenchmarkLessonsEnd(b *testing.B) {
	node := rig.StartNode(b, "--data", b.TempDir(), "--no-rate-limits")
	young, y, requests := newYear(node, 4), newYear(node, 40), map[string]func(){}
	for lessons, class := range map[string]year{"@4": young, "@40": y} {
		for unit, path := range map[string]string{
			"own-totals-ms": "/pupils/" + class.pupils[0].Player.ID, "lesson-ms": "/report?lesson=latest", "all-lessons-ms": "/report",
			"poll-ms": "/report?seen=" + class.Reports(`{}`).Version,
		} {
			requests[unit+lessons] = func() { class.Ask("GET", path, "") }
		}
	}
	figures := medians(requests)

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
		y.awaitCounting()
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
