package list

import (
	"regexp"
	"strconv"
	"strings"

	"flipside/internal/reason"
	"flipside/internal/text"
)

var (
	excelSeparator = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*$`)
	ankiHeader     = regexp.MustCompile(`(?i)^#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)$`)
	// decoration is a code fence, a rule, or the line under a Markdown table's heading.
	decoration = regexp.MustCompile("^\\s*(```\\w*|-{3,}|={3,}|_{3,}|\\|?(\\s*:?-{3,}:?\\s*\\|)+(\\s*:?-{3,}:?)?)\\s*$")
	remark     = regexp.MustCompile(`^#+ +[\pL\pN]`)
	quotedCell = regexp.MustCompile(`(?m)(?:^|[,;\t])"(?:[^"\t]|"")*"`)
	// marker is a bullet or a number. Its first group is the first letter of an item that follows with no space.
	marker = regexp.MustCompile(`^\s*(?:[•◦▪‣●○■·\x{F0B7}]\s*|(?:[-*+–—]|\d{1,4}[.)]|\(\d{1,4}\)|[a-z][.)]|[A-Z]\))\s+|\d{1,4}[.)](\pL))`)
)

// prepare cuts a text into lines, and takes out of them what is no part of any cell.
func (r *reader) prepare(content string) ([]string, error) {
	if strings.Count(content, "\n") > maxLines {
		return nil, errTooLong
	}
	lines, quoted := strings.Split(content, "\n"), quotedLines(content)
	opening := content[:min(len(content), 1<<16)]
	r.html = r.Separator == "" && htmlInUse.MatchString(opening) && !htmlAsWord.MatchString(opening) // unless a header says
	r.keepTables(lines)
	filled, marked := 0, 0
	for i, line := range lines {
		switch {
		case strings.TrimSpace(line) == "" || quoted[i]:
		case filled == 0 && r.directive(strings.TrimRight(line, " ")):
			lines[i] = ""
		case decoration.MatchString(line):
			lines[i] = ""
			r.note(i+1, "rule", "left out, as a rule or a fence.")
		case remark.MatchString(line):
			if lines[i] = ""; filled == 0 && r.list.Title == "" {
				r.list.Title = text.Clean(strings.Trim(line, "#,; "))
			}
			r.leaveOut(i+1, reason.Say("title", "a title or a remark"), line)
		default:
			if filled++; filled > maxRows {
				return nil, errTooLong
			}
			if marker.MatchString(line) {
				marked++
			}
		}
	}
	if marked >= 2 && (2*marked > filled || 2*marked == filled && r.Separator == "lines") { // otherwise "3. Mai" is a face
		r.note(0, "bullets", "The bullets or numbers that begin the lines were left out.")
		for i, line := range lines {
			if !quoted[i] && line != "" {
				lines[i] = marker.ReplaceAllString(line, "$1")
				r.plain[i+1] = lines[i] == line
			}
		}
	}
	r.dropMarkup(lines)
	return lines, nil
}

// quotedLines returns the lines, from 0, that go on with a cell of CSV.
func quotedLines(content string) map[int]bool {
	inside, line, counted := map[int]bool{}, 0, 0
	if !strings.Contains(content, `"`) {
		return inside
	}
	for _, cell := range quotedCell.FindAllStringIndex(content, 4*maxRows) {
		line += strings.Count(content[counted:cell[0]], "\n")
		for range strings.Count(content[cell[0]:cell[1]], "\n") {
			line++
			inside[line] = true
		}
		counted = cell[1]
	}
	return inside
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
