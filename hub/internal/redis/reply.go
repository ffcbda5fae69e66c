package redis

import (
	"fmt"
	"strconv"
)

// A Reply is what Redis said to one command. Each way of reading it gives the zero value if the key is missing, or if
// there is an Err.
type Reply struct {
	// value is nil, a string, an int64, or a list of those.
	value any
	Err   error
}

// Missing reports whether Redis has no such key, field or member.
func (r *Reply) Missing() bool { return r.value == nil && r.Err == nil }

// Text returns a string, or a number's digits.
func (r *Reply) Text() string {
	switch value := r.value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	return fmt.Sprint(r.value)
}

// Int returns a number, or a string that holds one. Of a score, it returns the whole part.
func (r *Reply) Int() int64 {
	if n, ok := r.value.(int64); ok {
		return n
	}
	n, _ := strconv.ParseFloat(r.Text(), 64)
	return int64(n)
}

// List returns the items of a list.
func (r *Reply) List() []Reply {
	values, _ := r.value.([]any)
	items := make([]Reply, len(values))
	for i, value := range values {
		items[i].value = value
	}
	return items
}

// Texts returns the Text of each item of a list.
func (r *Reply) Texts() []string {
	values, _ := r.value.([]any)
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = (&Reply{value: value}).Text()
	}
	return texts
}

// Fields returns a whole hash.
func (r *Reply) Fields() map[string]string {
	fields := map[string]string{}
	for texts := r.Texts(); len(texts) >= 2; texts = texts[2:] {
		fields[texts[0]] = texts[1]
	}
	return fields
}

// Scored is a member of a sorted set.
type Scored struct {
	Member string
	Score  int64
}

// Scores returns a range that was asked for WITHSCORES.
func (r *Reply) Scores() (scores []Scored) {
	for items := r.List(); len(items) >= 2; items = items[2:] {
		scores = append(scores, Scored{items[0].Text(), items[1].Int()})
	}
	return scores
}
