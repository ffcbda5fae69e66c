package xlsx

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
)

// A budget is what may still be spent on a workbook.
type budget struct {
	// bytes and tokens are of XML.
	bytes, tokens int
	// text is the bytes of the cells that are handed out, and a few more for each, empty or not.
	text int
	// formats is some 20 for each number that is shown by one, and more if that is long.
	formats int
}

// fullBudget is enough for a list of 10,000 rows and 5 columns, or of 2,000 and 20.
var fullBudget = budget{bytes: 20 << 20, tokens: 1_000_000, text: 2 << 20, formats: 400_000}

const (
	// maxToken is the bytes of one tag, or of one text. A cell of Excel's holds 32,767 letters.
	maxToken = 256 << 10
	maxDepth = 100
)

// spent reports whether one kind is used up, or so much of several that their time would add up to more than one and a half.
func (b *budget) spent() bool {
	full := fullBudget
	percentLeft := b.bytes/(full.bytes/100) + b.tokens/(full.tokens/100) + b.text/(full.text/100) + b.formats/(full.formats/100)
	return min(b.bytes, b.tokens, b.text, b.formats) < 0 || percentLeft < 250
}

// A meter charges each byte to the budget, and to the token that is being read.
type meter struct {
	*bufio.Reader
	budget *budget
	token  int
}

func (m *meter) ReadByte() (byte, error) {
	m.budget.bytes--
	m.token++
	if m.budget.bytes < 0 || m.token > maxToken {
		return 0, ErrTooLarge
	}
	return m.Reader.ReadByte()
}

// An event is a tag that opens, one that closes, or the text between two, which is good until the next event.
type event struct {
	start xml.StartElement
	end   string
	text  []byte
}

func (e event) opens(tag string) bool  { return e.start.Name.Local == tag }
func (e event) closes(tag string) bool { return e.end == tag }
func (e event) is(flag string) bool    { return e.attr(flag) == "1" || e.attr(flag) == "true" }

func (e event) attr(name string) string {
	for _, a := range e.start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// walk tells of all that is in a part, until the budget is spent. A part that isn't there is empty.
func (b *Book) walk(part string, hear func(event)) error {
	if b.files[part] == nil {
		return nil
	}
	file, err := b.files[part].Open()
	if err != nil {
		return ErrDamaged
	}
	defer file.Close()
	m := &meter{Reader: bufio.NewReader(file), budget: &b.budget}
	decoder := xml.NewDecoder(m)
	for depth := 0; !b.budget.spent() && depth < maxDepth; b.budget.tokens-- {
		m.token = 0
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case errors.Is(err, ErrTooLarge):
			return err
		case err != nil:
			return ErrDamaged
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			b.budget.tokens -= len(token.Attr) / 2
			hear(event{start: token})
		case xml.EndElement:
			depth--
			hear(event{end: token.Name.Local})
		case xml.CharData:
			hear(event{text: token})
		}
	}
	return ErrTooLarge
}
