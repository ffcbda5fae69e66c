package list

import (
	"regexp"
	"slices"
	"strings"
)

var (
	tableRule = regexp.MustCompile(`^\s*(\|\s*:?-+:?\s*\|?|\|?(\s*:?-+:?\s*\|)+\s*:?-+:?\s*\|?)\s*$`)
	// emphasis is bold, italic, code or a link that stands apart, as the signs in 2*3*4 or **kwargs don't.
	emphasis = regexp.MustCompile(`(^|[\s|,;(])(?:\*{1,3}([\pL\pN¿¡][^*]{0,200}?[^*\s]|[\pL\pN])\*{1,3}|` + "`([^`]{1,200})`" + `|\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\))($|[\s|,;:)])`)
)

// keepTables takes a document with Markdown tables down to their rows, and its titles.
func (r *reader) keepTables(lines []string) {
	isRule := func(line string) bool {
		return strings.Contains(line, "|") && strings.Contains(line, "--") && tableRule.MatchString(line)
	}
	if !slices.ContainsFunc(lines, isRule) {
		return
	}
	if r.Separator == "" {
		r.Separator = "pipe"
	}
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case isRule(line):
			lines[i], r.heads[i] = "", true // which is the line above, counted from 1
		case strings.Contains(line, "|"):
			lines[i] = strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|")
		case line != "" && !remark.MatchString(line):
			lines[i] = ""
			r.note(i+1, "no_table", "left out, as it is in no table.")
		}
	}
}

// dropMarkup takes Markdown's emphasis off the lines that aren't CSV.
func (r *reader) dropMarkup(lines []string) {
	for i, line := range lines {
		if !strings.ContainsAny(line, "*`[") || strings.HasPrefix(line, `"`) || len(line) > 10*maxFace || r.html {
			continue
		}
		// Marks round the start or the end of a line may be all that parts its sides, so a wider gap is left there.
		if at := emphasis.FindStringIndex(line); at != nil && at[0] == 0 && line[at[1]-1] == ' ' {
			lines[i] = line[:at[1]] + " " + line[at[1]:]
		} else if at != nil && at[1] == len(line) && line[at[0]] == ' ' {
			lines[i] = line[:at[0]] + " " + line[at[0]:]
		}
		for range 2 { // two that are side by side share the sign between them
			lines[i] = emphasis.ReplaceAllString(lines[i], "$1$2$3$4$5")
		}
		if lines[i] != line {
			r.note(i+1, "markdown", "the marks for bold, italics, code or a link were left out.")
		}
	}
}
