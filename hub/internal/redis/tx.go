package redis

import "context"

var txScript = LoadScript(scripts, "tx")

// A Tx is the way to commit a small record: some checks and writes of one shard, which nothing comes between. Each step is a
// command, its one key, and arguments as for [Conn.Do]. Steps run in order, until a check ends them.
type Tx struct {
	// EvenIfFull is as for [Conn.RunEvenIfFull].
	EvenIfFull bool

	keys []string
	args []any
}

// Expect ends the transaction, as not made, unless a command's reply has this [Reply.Text].
func (tx *Tx) Expect(text, command, key string, args ...any) *Tx {
	return tx.step("expect", text, command, key, args)
}

// DoneIf ends the transaction, as made, if a command's reply has this text. Any call may be sent twice, and the second
// must not take the first one's writes for somebody else's.
func (tx *Tx) DoneIf(text, command, key string, args ...any) *Tx {
	return tx.step("done", text, command, key, args)
}

// Do adds a write.
func (tx *Tx) Do(command, key string, args ...any) *Tx { return tx.step("do", "", command, key, args) }

func (tx *Tx) step(kind, text, command, key string, args []any) *Tx {
	args = words(args)
	tx.keys = append(tx.keys, key)
	tx.args = append(append(tx.args, kind, text, command, len(args)), args...)
	return tx
}

// Commit runs a transaction, and reports whether it was made.
func (c *Conn) Commit(ctx context.Context, tx *Tx) (bool, error) {
	run := c.Run
	if tx.EvenIfFull {
		run = c.RunEvenIfFull
	}
	reply := run(ctx, txScript, tx.keys, tx.args...)
	return reply.Int() == 1, reply.Err
}

// Force makes the writes of a batch that a full Redis has refused, each in a call of its own. Each must have one key.
func (c *Conn) Force(ctx context.Context, fill func(*Batch)) error {
	var b Batch
	fill(&b)
	for _, write := range b.commands {
		tx := Tx{EvenIfFull: true}
		if _, err := c.Commit(ctx, tx.Do(write[0].(string), write[1].(string), write[2:]...)); err != nil {
			return err
		}
	}
	return nil
}
