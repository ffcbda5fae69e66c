package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"flipside/hub/protocol"
)

// A class is named by its id or its code.
func classPath(parts ...string) string {
	path := "classes"
	for _, part := range parts {
		path += "/" + url.PathEscape(part)
	}
	return path
}

// CreateClass opens one, with the client's player as its teacher.
func (c *Client) CreateClass(ctx context.Context, options protocol.ClassOptions) (protocol.Class, error) {
	return call[protocol.Class](ctx, c, http.MethodPost, classPath(), options)
}

// Class returns one, by its id or its code.
func (c *Client) Class(ctx context.Context, class string) (protocol.Class, error) {
	return call[protocol.Class](ctx, c, http.MethodGet, classPath(class), nil)
}

// ChangeClass starts, pauses, ends or changes one.
func (c *Client) ChangeClass(ctx context.Context, class string, options protocol.ClassOptions) (protocol.Class, error) {
	return call[protocol.Class](ctx, c, http.MethodPatch, classPath(class), options)
}

// DeleteClass deletes one, with its results.
func (c *Client) DeleteClass(ctx context.Context, class string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, classPath(class), nil)
	return err
}

// Attend puts the player in a class, or says that they are still there. Once it is playing, Match finds their game.
func (c *Client) Attend(ctx context.Context, class string) (protocol.Attendance, error) {
	return call[protocol.Attendance](ctx, c, http.MethodPost, classPath(class, "pupils"), nil)
}

// Pupils returns those of some players who are in a class.
func (c *Client) Pupils(ctx context.Context, class string, players ...string) (protocol.Roster, error) {
	return call[protocol.Roster](ctx, c, http.MethodGet, classPath(class, "pupils")+"?players="+url.QueryEscape(strings.Join(players, ",")), nil)
}

// Pupil returns one's totals in the latest lesson, to them or their teacher.
func (c *Client) Pupil(ctx context.Context, class, player string) (protocol.Pupil, error) {
	return call[protocol.Pupil](ctx, c, http.MethodGet, classPath(class, "pupils", player), nil)
}

// RenamePupil changes a name in one class.
func (c *Client) RenamePupil(ctx context.Context, class, player, name string) (protocol.Attendee, error) {
	return call[protocol.Attendee](ctx, c, http.MethodPatch, classPath(class, "pupils", player), protocol.Naming{Name: name})
}

// MergePupil says that one is the same as another, and returns that one.
func (c *Client) MergePupil(ctx context.Context, class, player, into string) (protocol.Attendee, error) {
	return call[protocol.Attendee](ctx, c, http.MethodPost, classPath(class, "pupils", player, "merge"), protocol.Merge{Into: into})
}

// RemovePupil takes one out of a class, and keeps them out.
func (c *Client) RemovePupil(ctx context.Context, class, player string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, classPath(class, "pupils", player), nil)
	return err
}

// ClassBoard returns what a teacher shows to the whole class.
func (c *Client) ClassBoard(ctx context.Context, class string) (protocol.ClassBoard, error) {
	return call[protocol.ClassBoard](ctx, c, http.MethodGet, classPath(class, "board"), nil)
}

// ClassReport returns what only the teacher sees.
func (c *Client) ClassReport(ctx context.Context, class string) (protocol.ClassReport, error) {
	return call[protocol.ClassReport](ctx, c, http.MethodGet, classPath(class, "report"), nil)
}

// LessonReport is ClassReport for one lesson.
func (c *Client) LessonReport(ctx context.Context, class string, lesson int) (protocol.ClassReport, error) {
	return call[protocol.ClassReport](ctx, c, http.MethodGet, classPath(class, "report")+"?lesson="+strconv.Itoa(lesson), nil)
}

// ClassResults returns a class's ranking as a CSV.
func (c *Client) ClassResults(ctx context.Context, class string) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, classPath(class, "results.csv"), nil)
}

// ClassWorkbook returns a class's results as an .xlsx file, by lesson and by word.
func (c *Client) ClassWorkbook(ctx context.Context, class string) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, classPath(class, "results.xlsx"), nil)
}
