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

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flipside/internal/reason"
)

const saveAs = "paste the words, or save them as text, CSV or .xlsx"

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

var markupFile = regexp.MustCompile(`(?i)^\s*<(!doctype|html|\?xml|svg)`)

// refuseOtherFiles names the kinds of file that people try and that hold no list we can read.
func refuseOtherFiles(data []byte) error {
	var kind, format string
	// Some pictures begin with plain letters, as a list may, so those count only with binary after them.
	sniffed, binary := http.DetectContentType(data), bytes.IndexByte(data, 0) >= 0
	switch trimmed := bytes.TrimSpace(data); {
	case sniffed == "application/pdf":
		kind, format = "a PDF", "PDF"
	case sniffed == "image/png" || sniffed == "image/jpeg", binary && strings.HasPrefix(sniffed, "image/"),
		binary && len(data) > 8 && string(data[4:8]) == "ftyp":
		kind, format = "a picture", "JPEG, PNG…"
	case bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")):
		kind, format = "an old Office file (.xls or .doc), or a workbook with a password", "XLS, DOC"
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		kind, format = "a rich text file", "RTF"
	case markupFile.Match(data):
		kind, format = "a web page or XML", "HTML, XML"
	case len(trimmed) > 1 && (trimmed[0] == '{' || trimmed[0] == '[') && json.Valid(trimmed):
		kind, format = "JSON", "JSON"
	default:
		return nil
	}
	return reason.Give(fmt.Errorf("this is %s, not a list; %s", kind, saveAs), "not_a_list", "kind", format)
}

var plainSpacing = strings.NewReplacer("\u00a0", " ", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// decode returns a text file as UTF-8, with \n for line ends and no non-breaking spaces.
func (r *reader) decode(data []byte) (string, error) {
	chosen, err := htmlindex.Get(r.Encoding)
	if r.Encoding == "" {
		chosen = encoding.Nop
	} else if err != nil {
		return "", fmt.Errorf("encoding must be a name such as utf-8, windows-1250 or shift_jis, not %.20q", r.Encoding)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(chosen.NewDecoder()), data)
	if err == nil && !utf8.Valid(data) {
		r.note(0, "not_unicode", "The file isn't Unicode, so it was read as Windows-1252. If its letters look wrong, choose its encoding.")
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	content := plainSpacing.Replace(string(data))
	if err != nil || looksBinary(content) {
		return "", reason.Give(errors.New("this file isn't text in the encoding that was tried; choose its encoding, or "+saveAs), "not_text")
	}
	return content, nil
}

func looksBinary(content string) bool {
	controls := count([]byte(content), func(b byte) bool { return b < ' ' && b != '\n' && b != '\t' })
	return controls > 4 && controls > len(content)/16
}
