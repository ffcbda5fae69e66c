package store

import "context"

var classScript = LoadScript(scripts, "class")

// A Gate is a token that changes with each of a class's changes that its rooms have to follow. A room's commit that names
// it is made only while it stands, so no game slips in behind a pause or an end.
type Gate struct{ Class, Token string }

// A ClassCommit is one change of a class.
type ClassCommit struct {
	ID, Code string
	// From is the version that it replaces, which a class of the release before lacks. To is its own.
	From, To string
	Document []byte
	// Gate is a new token, or empty to leave the one that stands. With one, the class is due to be steered at once.
	Gate string
	// New is set if there is no such class yet, and Grows if a full Redis should refuse the change.
	New, Grows bool
}

// NewClassCode returns a random code in a class's shard.
func NewClassCode(id string) string { return NewCode(ClassQueue(id)) }

// ClassKeys are those that last as long as a class does. The first is the class itself.
func ClassKeys(id, code string) []string {
	keys := []string{ClassKey(id, ""), ClassKey(id, ":version"), ClassKey(id, ":gate"), ClassKey(id, ":games"), ClassKey(id, ":tally")}
	if code != "" {
		keys = append(keys, ClassCodeKey(code))
	}
	return keys
}

// CommitClass makes a change, and reports whether it did. It doesn't if another came first, or if the code is taken.
func (s *Store) CommitClass(ctx context.Context, c ClassCommit) (bool, error) {
	keys := append(ClassKeys(c.ID, c.Code), roomKey(c.Code), ShardOf(c.Code).dueKey())
	defer s.partition(ShardOf(c.Code)).expect(s.Now())
	run := s.RunEvenIfFull
	if c.Grows {
		run = s.Run
	}
	return run(ctx, classScript, keys, c.ID, c.New, c.From, c.To, c.Document, c.Gate, millis(ClassLife), s.Now(), dueClass+c.ID).Bool()
}

// RescheduleClass moves a class's entry among the deadlines, or with 0 removes it. It does nothing once the gate has changed.
func (s *Store) RescheduleClass(ctx context.Context, g Gate, due int64) error {
	keys := []string{ClassKey(g.Class, ":gate"), ShardOf(ClassQueue(g.Class)).dueKey()}
	proof := g.Token[min(1, len(g.Token)):min(9, len(g.Token))] // the script reads the bytes in which a room has its version
	return s.RunEvenIfFull(ctx, rescheduleScript, keys, proof, dueClass+g.Class, due).Err()
}

// UnscheduleClass removes the entry of a class that is gone or damaged.
func (s *Store) UnscheduleClass(ctx context.Context, id string) error {
	return s.client.ZRem(ctx, ShardOf(ClassQueue(id)).dueKey(), dueClass+id).Err()
}
