package protocol

import (
	"flipside/game/deck"
	"flipside/room"
)

// A ClassPhase is where a class stands. Its teacher can move it from any to any other.
type ClassPhase string

// The phases. Going to ClassWaiting or ClassOver counts the games in play as they stand.
const (
	ClassWaiting ClassPhase = "waiting" // pupils arrive, and nobody plays yet
	ClassPlaying ClassPhase = "playing"
	ClassPaused  ClassPhase = "paused"
	ClassOver    ClassPhase = "over"
)

// An Opponent says whether a pupil would play their last one again. With none they would, once they have waited 20 s.
type Opponent string

// The wishes. Neither counts if nobody else is in class.
const (
	NewOpponent Opponent = "new"
	AnyOpponent Opponent = "any"
)

// ClassOptions is the body that makes a class, or changes one. What it leaves out is the default, or stays as it is.
type ClassOptions struct {
	Name *string `json:"name,omitempty"`
	// With a Deck and no grid, the grid is as for a new room.
	Deck        string `json:"deck,omitempty"`
	Rows        *int   `json:"rows,omitempty"`
	Cols        *int   `json:"cols,omitempty"`
	TurnSeconds *int   `json:"turnSeconds,omitempty"`
	// Seats is 2, or 1 for homework.
	Seats  *int       `json:"seats,omitempty"`
	Phase  ClassPhase `json:"phase,omitempty"`
	Locked *bool      `json:"locked,omitempty"`
	// Seconds is a lesson's time limit, which runs while the class is playing. Until is when it ends whatever it is doing.
	// For both, 0 is none.
	Seconds *int   `json:"seconds,omitempty"`
	Until   *int64 `json:"until,omitempty"`
	// From, in a change, is the phase that the caller saw. If the class is in another, the change is refused with ClassChanged.
	From ClassPhase `json:"from,omitempty"`

	// Open has the cards lie face up. With ThenMemory, homework follows each such game with the same pairs face down.
	Open       *bool `json:"open,omitempty"`
	ThenMemory *bool `json:"thenMemory,omitempty"`
	// NextLesson ends the lesson or homework as it stands, and begins another with the settings given. It has no Until unless one is.
	NextLesson bool `json:"nextLesson,omitempty"`
	// FromLesson is as From, for the lesson that the caller saw.
	FromLesson int `json:"fromLesson,omitempty"`
}

// A Class pairs off the pupils who open its link.
type Class struct {
	ID          string `json:"id"`
	Deck        string `json:"deck"`
	Rows        int    `json:"rows"`
	Cols        int    `json:"cols"`
	TurnSeconds int    `json:"turnSeconds"`

	Code string `json:"code"`
	// Name may be empty, and so is Teacher, her name, if she no longer exists.
	Name    string     `json:"name"`
	Teacher string     `json:"teacher,omitempty"`
	Seats   int        `json:"seats"`
	Phase   ClassPhase `json:"phase"`
	// Locked keeps out all but those who are in the class already.
	Locked bool `json:"locked,omitempty"`
	// Lesson counts its lessons and homework, from 1.
	Lesson  int   `json:"lesson"`
	Seconds int   `json:"seconds,omitempty"`
	Until   int64 `json:"until,omitempty"`
	// Left is the milliseconds that are left of Seconds, as the answer was made.
	Left int64 `json:"left,omitempty"`

	Open       bool `json:"open,omitempty"`
	ThenMemory bool `json:"thenMemory,omitempty"`
}

// A Lesson is one of a class's lessons, or one homework, as it was last played.
type Lesson struct {
	Lesson int    `json:"lesson"`
	Deck   string `json:"deck"`
	// Began is when play began, or until then when its lobby opened.
	Began      int64 `json:"began"`
	Seats      int   `json:"seats"`
	Open       bool  `json:"open,omitempty"`
	ThenMemory bool  `json:"thenMemory,omitempty"`
	// Earlier is set if it stands for all the lessons before it too, which were stored as one sum.
	Earlier bool `json:"earlier,omitempty"`
}

// Progress is how far a pupil has got with a lesson.
type Progress string

// A pupil is Done once they have played a game to its last pair: with ThenMemory, one of each kind.
const (
	NotBegun Progress = "notBegun"
	Begun    Progress = "begun"
	Done     Progress = "done"
)

// Attendance answers a pupil who has come to a class, or is still there.
type Attendance struct {
	// Name is theirs in the class.
	Name  string `json:"name"`
	Class Class  `json:"class"`
}

// Roster names some of a class's pupils.
type Roster struct {
	Pupils []Attendee `json:"pupils"`
}

// An Attendee is somebody who is in a class.
type Attendee struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Status is "playing", "waiting" or "away". Only the teacher is told it.
	Status string `json:"status,omitempty"`
	// Progress is in a report. It is for the lesson that was asked for, or else the latest.
	Progress Progress `json:"progress,omitempty"`
}

// Merge is the body that says which other pupil one is.
type Merge struct {
	Into string `json:"into"`
}

// A ClassReport is what only the teacher sees. Pupils, Slips and Grid are for one lesson, or for all.
type ClassReport struct {
	Class
	// Rooms are those in which somebody is playing, or waiting for a partner.
	Rooms []room.View `json:"rooms"`
	// Pupils are those with a game that has ended. They are ranked by wins; then those who are done by turns per pair, and the rest by pairs.
	Pupils []Pupil `json:"pupils"`
	// Slips lists the pairs most often missed face up, if FaceUp is set, and otherwise those most often slipped on.
	Slips []SlippedPair `json:"slips"`

	// Roster is everybody in the class, in the order in which they first came.
	Roster []Attendee `json:"roster"`
	// Latest is Pupils for the latest lesson alone.
	Latest []Pupil `json:"latest"`
	// Grid holds a pupil's slips on each pair of Slips, by their id.
	Grid map[string][]int `json:"grid"`

	// FaceUp is set if any of this play was.
	FaceUp  bool     `json:"faceUp,omitempty"`
	Lessons []Lesson `json:"lessons"`
	// Version changes with all else but Left. Asked with it as seen, the server answers 204 until it does.
	Version string `json:"version"`
}

// A ClassBoard is what a teacher shows to the whole class.
type ClassBoard struct {
	Class
	// Rooms are the games in play.
	Rooms []room.View `json:"rooms"`
	// Present are the names of those who aren't away.
	Present []string `json:"present"`
	// Leaders are the first few of the latest lesson, with whoever ties with one, and never those in its last place.
	Leaders []Pupil `json:"leaders"`
	// Version is as in a ClassReport.
	Version string `json:"version"`
}

// A Pupil is a player's totals within one class.
type Pupil struct {
	Rank  int    `json:"rank"`
	ID    string `json:"id"`
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Wins and Draws are against people.
	Wins     int `json:"wins"`
	Draws    int `json:"draws"`
	Pairs    int `json:"pairs"`
	Turns    int `json:"turns"`
	Recalled int `json:"recalled"`
	Slips    int `json:"slips"`
	BotWins  int `json:"botWins,omitempty"`
	// Unfinished counts those of the games that ended before their last pair.
	Unfinished int `json:"unfinished,omitempty"`
	// Right and Wrong count the turns that found a pair, and didn't, with the cards face up. Recalled and Slips leave those out.
	Right    int      `json:"right,omitempty"`
	Wrong    int      `json:"wrong,omitempty"`
	Progress Progress `json:"progress,omitempty"`
}

// A SlippedPair is a pair that pupils had seen and failed to take.
type SlippedPair struct {
	Pair  deck.Pair `json:"pair"`
	Slips int       `json:"slips"`
	// Deck is one that it was dealt from.
	Deck string `json:"deck,omitempty"`
}
