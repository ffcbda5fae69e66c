package list

import (
	"regexp"
	"strconv"
	"strings"

	"flipside/internal/text"
)

var (
	excelSeparator = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*$`)
	ankiHeader     = regexp.MustCompile(`(?i)^#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)$`)
	// decoration is a code fence, a rule, or the line under a Markdown table's heading.
	decoration = regexp.MustCompile("^\\s*(```\\w*|-{3,}|={3,}|_{3,}|\\|?(\\s*:?-{3,}:?\\s*\\|)+(\\s*:?-{3,}:?)?)\\s*$")
	remark     = regexp.MustCompile(`^#+ +[\pL\pN]`)
	// marker is a bullet or a number. Its first group is the first letter of an item that follows with no space.
	marker = regexp.MustCompile(`^\s*(?:[•◦▪‣●○■·\x{F0B7}]\s*|(?:[-*+–—]|\d{1,4}[.)]|\(\d{1,4}\)|[a-z][.)]|[A-Z]\))\s+|\d{1,4}[.)](\pL))`)
)

// prepare takes out of a text what is no part of any cell, and leaves every line where it was. It returns the lines
// that had no bullet, if the rest had.
func (r *reader) prepare(content string) (prepared string, plain map[int]bool, err error) {
	lines := strings.Split(content, "\n")
	filled, marked := 0, 0
	for i, line := range lines {
		switch {
		case strings.TrimSpace(line) == "":
		case filled == 0 && r.directive(strings.TrimRight(line, " ")):
			lines[i] = ""
		case decoration.MatchString(line):
			lines[i] = ""
			r.note(i+1, "left out, as a rule or a fence.")
		case remark.MatchString(line):
			if lines[i] = ""; filled == 0 && r.list.Title == "" {
				r.list.Title = text.Clean(strings.Trim(line, "#,; "))
			}
			r.note(i+1, "left out, as a title or a remark.")
		default:
			if filled++; filled > maxRows {
				return "", nil, errTooLong
			}
			if marker.MatchString(line) {
				marked++
			}
		}
	}
	if marked >= 2 && 2*marked > filled { // otherwise "3. Mai" is a face
		r.note(0, "The bullets or numbers that begin the lines were left out.")
		plain = map[int]bool{}
		for i, line := range lines {
			if lines[i] = marker.ReplaceAllString(line, "$1"); lines[i] == line && line != "" {
				plain[i+1] = true
			}
		}
	}
	return strings.Join(lines, "\n"), plain, nil
}

// directive takes in a line in which Excel or Anki says how the rest is written, and reports whether it was one.
func (r *reader) directive(line string) bool {
	name, value := "separator", ""
	if m := excelSeparator.FindStringSubmatch(line); m != nil {
		value = m[1]
	} else if m := ankiHeader.FindStringSubmatch(line); m != nil {
		name, value = strings.ToLower(m[1]), strings.ToLower(m[2])
	} else {
		return false
	}
	switch column, _ := strconv.Atoi(strings.TrimSpace(value)); {
	case name == "separator" && r.Separator == "":
		r.Separator = value
	case name == "html":
		r.html = strings.TrimSpace(value) == "true"
	case strings.HasSuffix(name, " column"):
		r.metadata[column-1] = true
	}
	return true
}
