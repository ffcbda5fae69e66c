package list

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const saveAs = "paste the words, or save them as text, CSV or .xlsx"

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

var markupFile = regexp.MustCompile(`(?i)^\s*<(!doctype|html|\?xml|svg)`)

// refuseOtherFiles names the kinds of file that people try and that hold no list we can read.
func refuseOtherFiles(data []byte) error {
	kind := ""
	// Some pictures begin with plain letters, as a list may, so those count only with binary after them.
	sniffed, binary := http.DetectContentType(data), bytes.IndexByte(data, 0) >= 0
	switch trimmed := bytes.TrimSpace(data); {
	case sniffed == "application/pdf":
		kind = "a PDF"
	case sniffed == "image/png" || sniffed == "image/jpeg", binary && strings.HasPrefix(sniffed, "image/"),
		binary && len(data) > 8 && string(data[4:8]) == "ftyp":
		kind = "a picture"
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		kind = "an old Office file (.xls or .doc), or a workbook with a password"
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		kind = "a rich text file"
	case markupFile.Match(data):
		kind = "a web page or XML"
	case len(trimmed) > 1 && (trimmed[0] == '{' || trimmed[0] == '[') && json.Valid(trimmed):
		kind = "JSON"
	default:
		return nil
	}
	return fmt.Errorf("this is %s, not a list; %s", kind, saveAs)
}

var (
	plainSpacing = strings.NewReplacer("\u00a0", " ", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
	// No Western word has four accented letters in a row, but every word of another script has when read as one.
	notWestern = regexp.MustCompile(`[^\x00-\x7F]{4}`)
)

// decode returns a text file as UTF-8, with \n for line ends and no non-breaking spaces.
func (r *reader) decode(data []byte) (string, error) {
	var err error
	guessed := false
	switch order, wide := utf16Order(data); {
	case bytes.HasPrefix(data, []byte("\xFF\xFE\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xFE\xFF")):
		return "", errors.New("the file is in UTF-32; save it as UTF-8")
	case wide:
		data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data) && !partlyUTF8(data):
		guessed = true
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	content := plainSpacing.Replace(strings.TrimPrefix(string(data), "\uFEFF"))
	if err != nil || looksBinary(content) {
		return "", errors.New("this file isn't text; " + saveAs)
	}
	for i, line := range strings.Split(content, "\n") {
		if strings.ContainsRune(line, utf8.RuneError) || guessed && notWestern.MatchString(line) {
			return "", r.refuse(i+1, "some letters can't be read in UTF-8, UTF-16 or Windows-1252; save the list as UTF-8")
		}
	}
	if guessed {
		r.note(0, "The file isn't Unicode, so it was read as Windows-1252. Check the accents.")
	}
	return content, nil
}

// utf16Order recognises UTF-16 by its mark, or by the zero bytes that stand beside plain letters and line ends.
func utf16Order(data []byte) (order unicode.Endianness, wide bool) {
	if bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF")) {
		return unicode.LittleEndian, true // the mark overrides it
	}
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		order = unicode.BigEndian
	} else {
		order = unicode.LittleEndian
	}
	most, least := max(zeros[0], zeros[1]), min(zeros[0], zeros[1])
	return order, len(data)%2 == 0 && most > 1 && most > 4*least && most >= bytes.Count(data, []byte("\n"))
}

// partlyUTF8 reports whether most of what isn't ASCII is good UTF-8. Read as Windows-1252, that would turn to rubbish.
func partlyUTF8(data []byte) bool {
	good, bad := 0, 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			bad++
		} else if r >= utf8.RuneSelf {
			good++
		}
	}
	return 4*good >= bad
}

func looksBinary(content string) bool {
	controls := 0
	for _, r := range content {
		if r < ' ' && r != '\n' && r != '\t' {
			controls++
		}
	}
	return controls > 4 && controls > len(content)/16
}
