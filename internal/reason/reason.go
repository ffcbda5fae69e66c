// Package reason gives an English sentence a code and parameters, so that a page can say it in another language.
//
// A code is the name of a message in one of the sections errors, problems and notes of package language.
package reason

import "fmt"

// A Reason is what a sentence says, without its words.
type Reason struct {
	Code   string         `json:"code"`
	Params map[string]any `json:"params,omitempty"`
	// A note on a list may be about some of its Lines, and so many More. Place is what those are: line, row, item or pair.
	Place string `json:"place,omitempty"`
	Lines []int  `json:"lines,omitempty"`
	More  int    `json:"more,omitempty"`
}

// A Sentence is a Reason in English. As an error, it wraps whatever its words came from.
type Sentence struct {
	Reason
	words error
}

func (s *Sentence) Error() string { return s.words.Error() }
func (s *Sentence) Unwrap() error { return s.words }

// Give returns an error with a reason. Each parameter is a name and then its value.
func Give(err error, code string, params ...any) *Sentence {
	s := &Sentence{Reason{Code: code}, err}
	for i := 0; i < len(params); i += 2 {
		if s.Params == nil {
			s.Params = map[string]any{}
		}
		s.Params[fmt.Sprint(params[i])] = params[i+1]
	}
	return s
}

// Say is Give for a format, whose verbs take the parameters' values in order.
func Say(code, format string, params ...any) *Sentence {
	var values []any
	for i := 1; i < len(params); i += 2 {
		values = append(values, params[i])
	}
	return Give(fmt.Errorf(format, values...), code, params...)
}

// Within returns the same reason, with its words in the place of a format's one %w.
func (s *Sentence) Within(format string) *Sentence {
	return &Sentence{s.Reason, fmt.Errorf(format, s.words)}
}
