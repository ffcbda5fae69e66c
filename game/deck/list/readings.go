package list

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"flipside/game/deck"
)

// Each way to read a list is tried, and measured by the pairs that it gives. The best is proposed, and the next are
// offered. A line is worth one of these to a separator, by how surely that parts it in two. So a sure one beats whole
// lines once it parts half of them, a likely one two in three, and a doubtful one never.
const sure, likely, whole, doubtful = 8, 6, 4, 3

// A Reading is another way to read a list: the options that ask for it, and its first pairs.
type Reading struct {
	Separator, Columns string
	Pairs              []deck.Pair
}

// A candidate is a separator or two columns, tried on a sample of the rows.
type candidate struct {
	separator
	columns []int
	rows    []row
	score   float64
	// parted counts the rows that the separator parts, and plainly those that have its usual signs.
	// lead is the bytes of their first cells.
	parted, plainly, lead int
}

func bestFirst(a, b candidate) int { return cmp.Compare(b.score, a.score) }

// sample returns a copy of the start, the middle and the end of a list.
func sample[T any](all []T) []T {
	const part = 100
	middle := all[min(max(part, len(all)/2), len(all)):]
	return slices.Concat(all[:min(part, len(all))], middle[:min(part, len(middle))], middle[min(max(part, len(middle)-part), len(middle)):])
}

// newPairs counts the rows in which two columns give a pair of faces that no row above has given. A week's number or a word's
// gender gives few. A partner counts half if it is one letter, or holds its word as an example does.
func (r *reader) newPairs(rows []row, first, second int) (n float64) {
	seen := map[string]bool{}
	for _, w := range rows {
		pair := deck.Pair{strings.TrimSpace(w.cell(first)), strings.TrimSpace(w.cell(second))}
		switch {
		case seen[pair[0]] || seen[pair[1]] || r.flawOfPair(pair) != nil:
		case len(pair[1]) == 1 && !hasDigit(pair[1]), slices.Contains(strings.Fields(pair[1]), pair[0]):
			n += 0.5
		default:
			n++
		}
		seen[pair[0]], seen[pair[1]] = true, true
	}
	return n
}

// trySeparators returns those that part a line, the best first. Repeats count only against one that is never
// written plainly, nor against an equals sign: the answers in "12 : 4 = 3" repeat the most.
func (r *reader) trySeparators(lines []string) (tried []candidate) {
	lines = sample(lines)
	for i, line := range lines {
		lines[i] = line[:min(len(line), 5*maxFace)]
	}
	for _, s := range slices.Insert(slices.Clone(separators), slices.Index(separators, none)+1, ownSeparator(lines)) {
		c := candidate{separator: s, rows: r.cut(s, lines, false)}
		c.parted = count(c.rows, func(w row) bool { return len(w.cells) > 1 })
		c.plainly = count(c.rows, func(w row) bool { return w.worth >= sure && w.by == "" })
		if c.parted == 0 && s.name != "none" {
			continue
		}
		for _, w := range r.cut(s, lines, s.worth > whole) {
			c.score += float64(w.worth)
			c.lead += len(w.cells[0])
		}
		unsure := c.plainly == 0 && s.name != "equals" && s.worth > whole && c.score > float64(whole*len(c.rows))
		if unsure && 2*r.newPairs(c.rows, 0, 1) <= float64(c.parted) {
			c.score /= 2
		}
		tried = append(tried, c)
	}
	slices.SortStableFunc(tried, bestFirst)
	return tried
}

// punctuation reports whether a comma or a semicolon has a space after it. With none, a program has most likely written it.
func (c candidate) punctuation() bool {
	return (c.name == "comma" || c.name == "semicolon") && 2*count(c.rows, func(w row) bool { return strings.HasPrefix(w.cell(1), " ") }) > c.parted
}

// propose returns the best separator, and tells if it wasn't plain to see.
func (r *reader) propose(tried []candidate) separator {
	best, rival := tried[0], tried[min(1, len(tried)-1)]
	tie := rival.worth > whole && rival.parted >= best.parted && best.name != "tab" && best.plainly > 0
	usual := 2*rival.plainly > len(rival.rows)
	switch {
	case tie && (usual || best.punctuation() && rival.lead < best.lead):
		if best.punctuation() && rival.typed || best.typed && !rival.typed && !rival.punctuation() {
			best, rival = rival, best
		}
		r.note(0, "split_tie", "The sides were split at the %s, and not at the %s. If that is wrong, choose the separator.", "separator", best.name, "other", rival.name)
	case best.name == "lines":
		r.note(0, "two_lines", "Each two lines were read as a pair.")
	case best.plainly == 0 && best.name != "none" && best.name != "tab":
		called := map[string]string{"equals": "equals sign", "spaces": "run of spaces"}
		r.note(0, "split_at", "The sides were split at the %s.", "separator", cmp.Or(called[best.name], strings.TrimSpace(best.name)))
	}
	if best.name == "dash" && best.plainly > 0 { // among those, a bare hyphen is one too
		best.separator, _ = named(best.name)
	}
	return best.separator
}

// noteUnsplit tells of twins that look like pairs, as another separator would part half of them.
func (r *reader) noteUnsplit(rows []row, tried []candidate) {
	at := slices.IndexFunc(tried, func(c candidate) bool { return c.sign != "" && c.sign != "\t" && 2*c.parted >= len(c.rows) })
	if at >= 0 && r.Separator != "none" && r.Separator != "words" && 2*count(rows, row.wide) < len(rows) {
		which := map[bool]string{true: "Every line has %q in it, and was", false: "Most lines have %q in them, and were"}[tried[at].parted == len(tried[at].rows)]
		r.note(0, "unsplit", which+" read as one face. If the lines have two sides, choose the separator.", "sign", tried[at].sign)
	}
}

// others returns the next two readings that give other pairs.
func (r *reader) others() (others []Reading) {
	start := func(l List) []deck.Pair { return l.Pairs[:min(len(l.Pairs), 3)] }
	given := map[string]bool{fmt.Sprintf("%q", start(r.list)): true}
	for _, c := range r.offers {
		trial := newReader(Options{Separator: c.name, Heading: r.Heading})
		if c.columns != nil { // their rows are those below the heading
			trial.Options = Options{Separator: r.Separator, Columns: fmt.Sprintf("%d,%d", c.columns[0]+1, c.columns[1]+1), Heading: new(false)}
		}
		trial.html, trial.metadata, trial.grid = r.html, r.metadata, r.grid
		if len(others) < 2 && trial.interpret(c.rows, nil) == nil && !given[fmt.Sprintf("%q", start(trial.list))] {
			given[fmt.Sprintf("%q", start(trial.list))] = true
			others = append(others, Reading{trial.Separator, trial.Columns, start(trial.list)})
		}
	}
	return others
}
