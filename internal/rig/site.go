package rig

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strings"
	"testing"

	"flipside/hub/protocol"
)

// A Site calls a server's API, with nothing between the test and the wire.
type Site struct {
	URL string
	// Header goes with every request.
	Header http.Header
	HTTP   *http.Client
	t      testing.TB
}

// NewSite returns the Site at a URL.
func NewSite(t testing.TB, url string) *Site {
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	t.Cleanup(transport.CloseIdleConnections)
	return &Site{URL: url, Header: http.Header{}, HTTP: &http.Client{Transport: transport}, t: t}
}

// An Answer is a whole response. Its Status is 0 if none came.
type Answer struct {
	Status int
	Header http.Header
	Body   string
	protocol.Error
}

// Call makes a request, such as "POST /api/v1/rooms". The body is JSON unless Header says otherwise.
func (s *Site) Call(request, token, body string) Answer {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	method, path, _ := strings.Cut(request, " ")
	req := Must(http.NewRequestWithContext(ctx, method, s.URL+path, strings.NewReader(body)))
	maps.Copy(req.Header, s.Header)
	req.Header.Set("Content-Type", cmp.Or(s.Header.Get("Content-Type"), "application/json"))
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	res, err := s.HTTP.Do(req)
	if err != nil {
		return Answer{Body: err.Error()}
	}
	defer res.Body.Close()
	return readAnswer(res)
}

func readAnswer(res *http.Response) Answer {
	content, _ := io.ReadAll(res.Body) // what is cut short fails the test that reads it
	a := Answer{Status: res.StatusCode, Header: res.Header, Body: string(content)}
	if a.Status >= http.StatusBadRequest {
		_ = json.Unmarshal(content, &a.Error) // likewise
	}
	return a
}

// Ask makes a request that must succeed, and decodes its answer.
func Ask[T any](s *Site, request, token, body string) T {
	s.t.Helper()
	a := s.Call(request, token, body)
	if a.Status/100 != 2 {
		s.t.Fatalf("%s: got %d %s", request, a.Status, a.Body)
	}
	return Decode[T](a.Body)
}

// Decode reads JSON that must be good.
func Decode[T any](text string) (value T) {
	Must(0, json.Unmarshal([]byte(text), &value))
	return value
}

// Get reads a path below /api/v1/.
func Get[T any](s *Site, path string) T {
	s.t.Helper()
	return Ask[T](s, "GET /api/v1/"+path, "", "")
}

// JSON encodes a value.
func JSON(value any) string { return string(Must(json.Marshal(value))) }

// AwaitReady waits until readyz is 200.
func (s *Site) AwaitReady() {
	s.t.Helper()
	Eventually(s.t, s.URL+" is ready", func() bool { return s.Call("GET /readyz", "", "").Status == http.StatusOK })
}

// Player registers one.
func (s *Site) Player(name string) protocol.Identity {
	s.t.Helper()
	return Ask[protocol.Identity](s, "POST /api/v1/players", "", JSON(protocol.Naming{Name: name}))
}

// Room opens one, and returns its code.
func (s *Site) Room(creator protocol.Identity, options string) string {
	s.t.Helper()
	return Ask[protocol.Assignment](s, "POST /api/v1/rooms", creator.Token, options).Code
}

// Match asks for a quick match, and returns the room's code.
func (s *Site) Match(player protocol.Identity, search string) string {
	s.t.Helper()
	return Ask[protocol.Assignment](s, "POST /api/v1/match", player.Token, search).Code
}

// Duel seats Ada here and Bo at another site, or the same, and returns once both know that their game has begun.
func (s *Site) Duel(other *Site, options string) Table {
	s.t.Helper()
	ada := s.Player("Ada")
	code := s.Room(ada, options)
	return Seated(s.Join(code, ada), other.Join(code, other.Player("Bo")))
}

// Picture sends a photo, and returns its id.
func (s *Site) Picture(sender protocol.Identity, file []byte) string {
	s.t.Helper()
	return Ask[protocol.Picture](s, "POST /api/v1/pictures", sender.Token, string(file)).ID
}

// Deck saves one, and returns its id.
func (s *Site) Deck(maker protocol.Identity, format string, args ...any) string {
	s.t.Helper()
	return Ask[protocol.ReadList](s, "POST /api/v1/decks", maker.Token, fmt.Sprintf(format, args...)).ID
}

// Dialling returns an HTTP client that makes its connections with dial, whatever the URL.
func Dialling(t testing.TB, dial func() (net.Conn, error)) *http.Client {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return dial() }}
	t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}
