package list

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"flipside/game/deck"
	"flipside/internal/rig"
	"flipside/internal/text"
)

// spell writes pairs as "dog/perro|owl", twins once.
func spell(pairs []deck.Pair) string {
	var spelt []string
	for _, pair := range pairs {
		spelt = append(spelt, strings.Join(slices.Compact(pair[:]), "/"))
	}
	return strings.Join(spelt, "|")
}

func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		rig.Must(book.NewSheet(name))
		for j, row := range rows {
			rig.Must(0, book.SetSheetRow(name, fmt.Sprint("A", j+1), &row))
		}
	}
	return rig.Must(book.WriteToBuffer()).String()
}

func TestTheCommasOfOtherKeyboardsPartSidesIfNothingElseDoes(t *testing.T) {
	for content, want := range map[string]string{
		"كلب، dog\nقطة، cat": "كلب/dog|قطة/cat", "كلب؛dog\nقطة؛cat": "كلب/dog|قطة/cat", "犬、dog\n猫、cat": "犬/dog|猫/cat", "狗；dog\n猫；cat": "狗/dog|猫/cat",
		"dog,犬、いぬ\ncat,猫、ねこ": "dog/犬、いぬ|cat/猫、ねこ",
	} {
		if got := spell(rig.Must(Read([]byte(content), Options{})).Pairs); got != want {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestAListIsTheSameHoweverItWasSaved(t *testing.T) {
	pairs := []deck.Pair{{"dog", "perro"}, {"bird", "pájaro"}, {"7×8", "56"}, {"ice cream", "helado"}, {"year", "año"}}
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for _, between := range []string{"", ",", ", ", ";", "\t", " - ", " – ", " = ", ": ", `","`, " => "} {
		for _, bullet := range []string{"", "- ", "• ", "* ", "#. ", "#) "} {
			for _, top := range []string{"", "\n\n", "Week 3\n\n", "# Week 3\n"} {
				var want []deck.Pair
				content := top
				for i, pair := range pairs {
					line := pair[0] + between + pair[1]
					switch between {
					case "":
						line, pair[1] = pair[0], pair[0]
					case `","`:
						line = `"` + line + `"`
					}
					content, want = content+strings.ReplaceAll(bullet, "#", fmt.Sprint(i+1))+line+"\n", append(want, pair)
				}
				for _, end := range []string{"\n", "\r\n", "\r"} {
					for _, e := range encodings {
						got, err := Read(rig.Must(e.NewEncoder().Bytes([]byte(strings.ReplaceAll(content, "\n", end)))), Options{})
						guessed := bullet != "" || strings.Contains(top, "Week") || e == charmap.Windows1252
						if err != nil || !slices.Equal(got.Pairs, want) || guessed != (len(got.Notes) > 0) {
							t.Fatalf("%q with %q in %v: got %s, notes %q, error %v", content, end, e, spell(got.Pairs), got.Notes, err)
						}
					}
				}
			}
		}
	}
}

var readable = []struct{ content, want, note string }{
	{"كلب,dog\nשלום,👋🏽\n", "كلب/dog|שלום/👋🏽", ""},
	{"sep=;\r\n1,5;a,b\r\n2,5;c,d", "1,5/a,b|2,5/c,d", ""},
	{"\"big, red\",grande\n\"say \"\"hi\"\"\",hola", `big, red/grande|say "hi"/hola`, ""},
	{"\"Hi\" said Jo,a\n5\" nail,b", `"Hi" said Jo/a|5" nail/b`, ""},
	{"dog,perro,\ncat,gato,\n,,\n", "dog/perro|cat/gato", ""},
	{"3. Mai\ndog\ncat", "3. Mai|dog|cat", ""},
	{"1,one\n2,two", "1/one|2/two", ""},
	{"BMW,car\nGIF89a,picture", "BMW/car|GIF89a/picture", ""},
	{"#separator:tab\n#html:false\ndog\tperro\ncat\tgato", "dog/perro|cat/gato", ""},
	{"dog\tperro, can\ncat\tgato, minino", "dog/perro, can|cat/gato, minino", ""},
	{"face\nhand\nfoot", "face|hand|foot", "may be a heading"},
	{"word\nhand\nfoot", "hand|foot", "as a heading"},
	{"# Exported: today\n# Source: a book\ndog,perro\n#,hash", "dog/perro|#/hash", "Lines 1, 2: left out"},
	{"dog,perro\nowl", "dog/perro|owl", "Line 2: there is only one side"},
	{"\"ice\ncream\",helado\ncat,gato", "ice cream/helado|cat/gato", "Line 1: a line break"},
	{"English,Spanish\ndog,perro\ncat,gato", "dog/perro|cat/gato", `Line 1: "English, Spanish" was left out`},
	{"Beast,Bestia\ndog,perro\ncat,gato", "Beast/Bestia|dog/perro|cat/gato", "may be a heading"},
	{"Report\nExported: today\n\nTerm,Definition\ndog,perro\ncat,gato", "dog/perro|cat/gato", "Lines 1, 2: left out"},
	{"dog,perro,noun\nrun,correr,verb", "dog/perro|run/correr", "Only columns 1 and 2 were read"},
	{"1,dog,perro\n2,cat,gato", "dog/perro|cat/gato", "only numbers the lines"},
	{"dog,perro\ncat,gato\nperro,dog", "dog/perro|cat/gato", "Line 3: left out, as a repeat"},
	{"Paris\nRome\nWashington, D.C.", "Paris|Rome|Washington, D.C.", "Line 3: the comma was kept"},
	{"dog - perro\ncat = gato\nowl - búho", "dog/perro|cat/gato|owl/búho", "Line 2: split at the equals"},
	{"7 - 3 = 4\n9 - 2 = 7", "7 - 3/4|9 - 2/7", "split at the equals"},
	{"1,5;3/2\n2,5;5/2", "1,5/3/2|2,5/5/2", "split at the semicolon"},
	{"dog, cat, owl", "dog|cat|owl", "on one line"},
	{"dog,perro;cat,gato", "dog/perro|cat/gato", "on one line"},
	{"dog,perro\nBirds:\nowl,búho", "dog/perro|owl/búho", "Line 2: left out, as the heading of a section"},
	{"| Term | Meaning |\n|---|---|\n| dog | perro |\n| cat | gato |", "dog/perro|cat/gato", "as a heading"},
	{"d\u202eog\x00\n\x1b[1mcat\x1b[0m\nowl", "dog|cat|owl", "Lines 1, 2: invisible"},
	{"#separator:tab\n#html:true\n#deck column:1\nSpanish\t<b>dog</b>\tperro[sound:a.mp3]\nSpanish\tR&amp;D\tI+D", "dog/perro|R&D/I+D", "formatting, pictures and sounds"},

	// No line refuses a list.
	{"a\nb\n" + strings.Repeat("é", 121), "a|b", "Line 3: left out, as a face has more than 120"},
	{"dog,perro\nbig, large,grande\na,b", "dog/perro|a/b", "Line 2: left out, as it has more parts"},
	{"dog,perro\n,gato\na,b", "dog/perro|a/b", "Line 2: left out, as its first side is empty"},
	{"dog,perro\ncat,\na,b", "dog/perro|a/b", "Line 2: left out, as its second side is empty"},
	{"dog,perro\ncaf\ufffd,x\na,b", "dog/perro|a/b", "Line 2: left out, as some of its letters"},
	{"#html:true\na\tb\n<img src=x>\tc\nd\te", "a/b|d/e", "Line 3: left out, as its first side"},
	{"#separator:tab\na\tb\nRome is in {{c1::Italy}}\t\nd\te", "a/b|d/e", "Line 3: left out, as a cloze"},
	{workbook([][]any{{"cat"}, {"#DIV/0!"}, {"dog"}}), "cat|dog", "Row 2: left out, as a formula has failed"},
	{"7 - 3,4\n9 - 2,7", "7 - 3/4|9 - 2/7", "at the comma, and not at the dash"},

	// A face may be in several pairs.
	{"3×4,12\n2×6,12\n5×5,25", "3×4/12|2×6/12|5×5/25", "at most 2 pairs"},
	{"gift,Geschenk\npoison,gift\ndog,Hund", "gift/Geschenk|poison/gift|dog/Hund", "share a face"},

	// Quotation marks.
	{"dog,perro\n\"cat,gato\na,b", `dog/perro|"cat/gato|a/b`, ""},
	{"\"open\ta\nb\tc\nnail\t3\"", `"open/a|b/c|nail/3"`, ""},
	{"Go,\"a note\n# - and more\n---\"\nC,x", "Go/a note # - and more ---|C/x", "a line break"},
	{"dog, \"perro, can\"\n\"cat\" ,gato", "dog/perro, can|cat/gato", ""},

	// Separators that nobody has named.
	{"big -> small\nup -> down", "big/small|up/down", ""},
	{"big=>small\nup=>down", "big/small|up/down", "at the arrow"},
	{"2+2=4\n3+4=7\n9-1=8", "2+2/4|3+4/7|9-1/8", "at the equals sign"},
	{"New Zealand   Wellington\nChile         Santiago", "New Zealand/Wellington|Chile/Santiago", "run of spaces"},
	{"dog - perro\ncat -gato\nowl - búho", "dog/perro|cat/gato|owl/búho", "Line 2: split at the dash"},
	{"dog-perro\ncat-gato", "dog-perro|cat-gato", `Every line has "-" in it`},
	{"犬 dog\n猫 cat", "犬 dog|猫 cat", `Every line has " " in it`},
	{"dog - perro\nyo-yo\nowl - búho", "dog/perro|yo-yo|owl/búho", "a pair of twins"},
	{"dog,perro\n\"well, well\"\nowl,búho", "dog/perro|well, well|owl/búho", "a pair of twins"},
	{"T-shirt\nhat\nE=mc2", "T-shirt|hat|E=mc2", ""},

	// Documents.
	{"Read these.\n\n|Tier|Beast|\n|-|--|\n|Hund|dog|\n\n|Obst|Fruit|\n|:--|--:|\n|Birne|pear|\nThe end, at last.", "Hund/dog|Birne/pear", "Lines 1, 10: left out, as it is in no table"},
	{"Term;Meaning\na;b\nTerm;Meaning\nc;d", "a/b|c/d", "Line 3: left out, as another heading"},
	{"**ja:** yes\n*nein*: `no`\n[doch](https://example.org): but", "ja/yes|nein/no|doch/but", "the marks for bold"},
	{"2*3*4,24\n**kwargs,named\n__init__,start", "2*3*4/24|**kwargs/named|__init__/start", ""},
	{"PETS\ndog - Hund\ncat - Katze\nWILD ANIMALS\nfox - Fuchs\n\nBirds\nowl - Eule", "dog/Hund|cat/Katze|fox/Fuchs|owl/Eule", "Lines 4, 7: left out, as the heading of a section"},
	{"dog - Hund\ntaxi\ncat - Katze", "dog/Hund|taxi|cat/Katze", "a pair of twins"},
	{"#html:true\nx<sup>n+1</sup>\tCO<sub>2</sub>\ne<sup>π</sup>\ta&lt;b", "xⁿ⁺¹/CO₂|e^(π)/a<b", ""},

	// A line's separator is the list's, wherever it stands and however it is spaced.
	{"kind => gentil\nshy = timide\nlazy=mou\nsad == triste\nproud = fier", "kind/gentil|shy/timide|lazy/mou|sad/triste|proud/fier", "Lines 1, 3, 4: split at the equals"},
	{"roof:tejado\nwall: pared\nstairs:escalera, escalones\ndoor :puerta\nkey: llave", "roof/tejado|wall/pared|stairs/escalera, escalones|door/puerta|key/llave", "Lines 1, 3, 4"},
	{"dog - perro\nowl-búho\ncat - gato", "dog/perro|owl/búho|cat/gato", "Line 2: split at the dash"},
	{"Unit 3: Animals\ndog - Hund\ncat - Katze\nowl - Eule", "dog/Hund|cat/Katze|owl/Eule", "as a heading"},
	{"roof:tejado\nwall:pared", "roof/tejado|wall/pared", "at the colon"},
	{"noon : at 12 : 00\ndawn : first light\ndusk : last light", "noon/at 12 : 00|dawn/first light|dusk/last light", "Line 1: the separator is there again"},
	{"a - b\nc - d - e\nf -- g\nh - i", "a/b|c/d - e|f/g|h/i", "Line 2: the separator is there again"},
	{"Brot // chlieb\nMilch//mlieko\nKäse // syr, tvaroh", "Brot/chlieb|Milch/mlieko|Käse/syr, tvaroh", "at the //"},
	{"he/she / él\nwe / nosotros\nyou / tú", "he/she/él|we/nosotros|you/tú", "at the /"},
	{"dog:Hund, Köter\ncat:Katze, Mieze", "dog/Hund, Köter|cat/Katze, Mieze", "at the colon, and not at the comma"},
	{"dog, perro (a pet)\nox, buey (a beast)", "dog/perro (a pet)|ox/buey (a beast)", ""},
	{"gehen, ging = go\nsehen, sah = see\nlaufen, lief=run", "gehen, ging/go|sehen, sah/see|laufen, lief/run", "at the equals, and not at the comma"},
	{"pes = dog\nkočka - cat\nsova - owl", "pes/dog|kočka/cat|sova/owl", "Line 1: split at the equals"},
	{"Hund → dog\nKatze = cat\nEule = owl", "Hund/dog|Katze/cat|Eule/owl", "Line 1: split at the"},
	{"dog~perro\ncat~gato", "dog/perro|cat/gato", "at the ~"},
	{"12 : 4 = 3\n15 : 5 = 3\n18 : 6 = 3\n8 : 2 = 4", "12 : 4/3|15 : 5/3|18 : 6/3|8 : 2/4", "share a face"},
	{"casa (house, home)\n(to) go (ir)\n犬（dog, hound）\nponte [bridge, deck]", "casa/house, home|(to) go/ir|犬/dog, hound|ponte/bridge, deck", "at the brackets"},
	{"dog - Hund (m)\ncat - Katze (f)", "dog/Hund (m)|cat/Katze (f)", ""},
	{"* **candle** `vela`\n* **to sweep** barrer\n* door bell *timbre*", "candle/vela|to sweep/barrer|door bell/timbre", "the marks for bold"},
	{"CPU\nit does sums\n\nRAM\nit forgets\n\nUSB\na plug", "CPU/it does sums|RAM/it forgets|USB/a plug", "Each two lines"},

	// Twins stay whole, with a note if they look like pairs.
	{"10:30\n11:45\n1914–1918", "10:30|11:45|1914–1918", `Most lines have ":"`},
	{"7 × 8\n6 × 9", "7 × 8|6 × 9", "Every line has"},
	{"The ____ barks\nThe ____ purrs", "The ____ barks|The ____ purrs", "Every line has"},
	{"Hund (m)\nHase (m)\nKatze (f)\nMaus (f)", "Hund (m)|Hase (m)|Katze (f)|Maus (f)", "Every line has"},
	{"der Hund (m)\ndie Katze (f)\ndas Haus (n)", "der Hund (m)|die Katze (f)|das Haus (n)", "Every line has"},
	{"12 / 4\n15 / 5", "12 / 4|15 / 5", "Every line has"},
	{"Lehrer:in\nSchüler:in\nAutor:in", "Lehrer:in|Schüler:in|Autor:in", "Every line has"},
	{"I **like** cats\nWe **love** dogs", "I like cats|We love dogs", "Every line has"},
	{"owl\ndog-perro\ncat-gato", "owl|dog-perro|cat-gato", `Most lines have "-"`},
	{"a\nb\nc\nd\n\ne\nf\ng\nh", "a|b|c|d|e|f|g|h", ""},
	{workbook([][]any{{"dog, perro"}, {"cat, gato"}}), "dog, perro|cat, gato", `Every line has ","`},

	// What Anki leaves in, with no header to say so. A list about HTML keeps its tags.
	{"a\t<i>spoon</i>\nb\tplate&nbsp;\nc\tcup [sound:c.mp3]", "a/spoon|b/plate|c/cup", "formatting"},
	{"Red?\t\"Red?\n\n<hr id=answer>\n\nMars\"\nBig?\tBig?<hr id=\"answer\">Jupiter", "Red?/Mars|Big?/Jupiter", "formatting"},
	{"<b>word</b>\tbold\n<i>word</i>\titalic\n<p>\tparagraph", "<b>word</b>/bold|<i>word</i>/italic|<p>/paragraph", ""},
	{"a\t<font color=red>spoon</font>\nb\tplate<hr>dish", "a/spoon|b/plate dish", "formatting"},
	{"<b></b>\tbold\n<br>\ta break\n&nbsp;\ta space", "<b></b>/bold|<br>/a break|&nbsp;/a space", ""},

	// Columns.
	{"semana,palabra,inglés\n1,vaso,glass\n1,olla,pot\n2,horno,oven\n2,taza,cup", "vaso/glass|olla/pot|horno/oven|taza/cup", "Only columns 2 and 3"},
	{"ławka,die,Bank\nokno,das,Fenster\nstół,der,Tisch\nlampa,die,Lampe", "ławka/Bank|okno/Fenster|stół/Tisch|lampa/Lampe", "Only columns 1 and 3"},
	{"番号\t英\t訳\n101\tladder\tはしご\n102\tkettle\tやかん", "ladder/はしご|kettle/やかん", "as a heading"},
	{"Values\n訳\t英\t番\nはしご\tladder\t1.0\nやかん\tkettle\t2.0", "はしご/ladder|やかん/kettle", "Line 2: \"訳, 英, 番\" was left out"},
	{workbook([][]any{{"Read me"}, {"Made in May"}}, [][]any{{"a"}, {"b"}, {"c"}}), "a|b|c", `Only "Sheet2" was read`},
	{"cat\t/kæt/\tgato\nowl\t[aʊl]\tbúho", "cat/gato|owl/búho", "Only columns 1 and 3"},
	{"week,Woche\nday,Tag", "week/Woche|day/Tag", ""},
	{"none,nil\none,1\ntwo,2", "none/nil|one/1|two/2", ""},
	{"kat,7,cat\nuil,8,owl", "kat/cat|uil/owl", "Only columns 1 and 3"},
	{"No.,Spanish\n1,uno\n2,dos", "1/uno|2/dos", "as a heading"},
	{"Date,Event,Place\n1066,Hastings,England\n1815,Waterloo,Belgium", "1066/Hastings|1815/Waterloo", "Only columns 1 and 2"},
	{"ten,diez\n11,once\n12,doce", "ten/diez|11/once|12/doce", ""},
	{"lekce,česky,anglicky\n1,pes,dog\n1,kočka,cat", "pes/dog|kočka/cat", "as a heading"},
	{"Question,Answer,Why\n1×6,6,once\n2×3,6,twice\n3×2,6,thrice\n2×2,4,square", "1×6/6|2×3/6|3×2/6|2×2/4", "Only columns 1 and 2"},
	{"big,groß,a big dog\nlarge,groß,a large box\nsmall,klein,a small cup", "big/groß|large/groß|small/klein", "Only columns 1 and 2"},
	{"Sentence,Translation,Source\nEs regnet,It rains,p2\nEs schneit,It snows,p3", "Es regnet/It rains|Es schneit/It snows", "Only columns 1 and 2"},
	{"English,German (with article),Kind\ndog,der Hund,pet\nox,der Ochse,beast", "English/German (with article)|dog/der Hund|ox/der Ochse", "Only columns 1 and 2"},
	{"Hanzi,Pinyin,HSK\n你,nǐ,1\n好,hǎo,1\n水,shuǐ,1", "你/nǐ|好/hǎo|水/shuǐ", "Only columns 1 and 2"},
	{"Hanzi,Pinyin,English\n水,shuǐ,water\n火,huǒ,fire", "水/water|火/fire", "Only columns 1 and 3"},
	{"Word,Pronunciation\nknee,nee\nwrap,rap", "knee/nee|wrap/rap", "as a heading"},
	{"a,x,s\nb,x,t\nc,y,u\nd,z,v\ne,w,q\nf,p,r", "a/x|b/x|c/y|d/z|e/w|f/p", "Only columns 1 and 2"},
	{workbook([][]any{{"dog", "#N/A", "perro"}, {"cat", "#REF!", "gato"}}), "dog/perro|cat/gato", "Only columns 1 and 3"},
	{workbook([][]any{{"Dieses Dokument wurde aus Numbers exportiert, jede Tabelle als Excel-Arbeitsblatt."}, {"Blatt 1", "Tabelle 1"}}, [][]any{{"a"}, {"b"}}), "a|b", `Only "Sheet2" was read`},
	{"ID,Dutch,English\n40,kat,cat\n17,uil,owl", "kat/cat|uil/owl", "only numbers the lines"},
	{"1,kat,cat\n2,vos,\n4,uil,owl\n5,das,badger", "kat/cat|uil/owl|das/badger", "Line 2: left out"},
	{"10,ten,dix\n20,twenty,vingt", "10/ten|20/twenty", "Only columns 1 and 2"},
	{"Pets,dog,Hund\n,cat,Katze\n,fish,Fisch", "dog/Hund|cat/Katze|fish/Fisch", "Only columns 2 and 3"},
	{"Term,Meaning,Notes\na,b\nc,d,a remark\ne,f", "a/b|c/d|e/f", "Only columns 1 and 2"},

	{workbook([][]any{{"Term", "Answer"}, {"7×8", 56}, {}, {"كلب", "dog, hound"}}), "7×8/56|كلب/dog, hound", "Row 1:"},
	{workbook([][]any{{"See the next sheet"}}, [][]any{{nil, "dog"}, {nil, "cat"}}), "dog|cat", `Only "Sheet2" was read`},
}

func TestWhatIsSkippedOrGuessedIsTold(t *testing.T) {
	for _, c := range readable {
		got, err := Read([]byte(c.content), Options{})
		notes := strings.Join(got.Notes, "\n")
		if err != nil || spell(got.Pairs) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%.80q: got %s, notes %q, error %v; want %s, note %q", c.content, spell(got.Pairs), notes, err, c.want, c.note)
		}
	}
}

func zipOf(name string, size int) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	rig.Must(rig.Must(archive.Create(name)).Write(make([]byte, size)))
	rig.Must(0, archive.Close())
	return file.String()
}

func numberedLines(n int) string {
	var lines strings.Builder
	for i := range n {
		fmt.Fprintf(&lines, "w%d\n", i)
	}
	return lines.String()
}

func TestOnlyAFileThatIsNoListOrFillsNoGridIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                                   "empty",
		"dog,perro":                             "at least 2 pairs",
		"dog,perro\n,gato":                      "the list has 1. Line 2: left out, as its first side is empty",
		"dog,perro\nhound,perro":                "all share faces",
		"%PDF-1.7\n":                            "a PDF",
		"\x89PNG\r\n\x1a\n\x00":                 "a picture",
		"\xff\xd8\xff\xe0":                      "a picture",
		"\xd0\xcf\x11\xe0":                      ".xls",
		`{"items":"a\nb"}`:                      "JSON",
		"\x01\x02\x03\x04\x05\x06\x07":          "isn't text",
		"d\x00o\x00g\x00\n\x00c\x00a\x00t\x00":  "choose its encoding",
		"PK\x03\x04 cut short":                  "damaged",
		zipOf("word/document.xml", 10):          "not an .xlsx workbook",
		numberedLines(10_001):                   "line 10001: the list has more than 10000 pairs",
		strings.Repeat("a\n", MaxBytes/2) + "b": "1 MB",
	} {
		if got, err := Read([]byte(content), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.60s and the error %v, want %q", content, spell(got.Pairs), err, want)
		}
	}
}

func TestAListAtItsLimitsIsRead(t *testing.T) {
	got, err := Read([]byte(numberedLines(9999)+strings.Repeat("👩🏽\u200d🚀", 120)), Options{})
	if err != nil || len(got.Pairs) != 10_000 {
		t.Errorf("got %d pairs and the error %v", len(got.Pairs), err)
	}
}

func TestOptionsOverrideTheGuesses(t *testing.T) {
	for _, c := range []struct {
		content string
		options Options
		want    string
	}{
		{"English,Spanish\ndog,perro", Options{Heading: new(false)}, "English/Spanish|dog/perro"},
		{"Beast,Bestia\ndog,perro\ncat,gato", Options{Heading: new(true)}, "dog/perro|cat/gato"},
		{"Dog\n\nCat\nOwl", Options{Heading: new(false)}, "Dog|Cat|Owl"},
		{"7 - 3,4\n9 - 2,7", Options{Separator: "comma"}, "7 - 3/4|9 - 2/7"},
		{"Doe, Jo\nRoe, Al", Options{Separator: "none"}, "Doe, Jo|Roe, Al"},
		{"ice-cream - Eis\nowl-Eule\nT-shirt -Hemd", Options{Separator: "dash"}, "ice-cream/Eis|owl/Eule|T-shirt/Hemd"},
		{"犬 a dog\n猫 a cat", Options{Separator: "space"}, "犬/a dog|猫/a cat"},
		{"word, was  they\nsaid", Options{Separator: "words"}, "word|was|they|said"},
		{"a///b, c\nd///e", Options{Separator: "///"}, "a/b, c|d/e"},
		{"水,shuǐ,water\n火,,fire", Options{Columns: "3, 1"}, "water/水|fire/火"},
		{"1. CPU\nsums, fast\n2. RAM\nit forgets", Options{Separator: "lines"}, "CPU/sums, fast|RAM/it forgets"},
		{"<b>a</b>\tbold\n<i>a</i>\titalic", Options{Separator: "tab"}, "<b>a</b>/bold|<i>a</i>/italic"},
		{"dog, perro", Options{Part: true}, "dog/perro"},
		{"a\n\nb\n\nc\n\nd", Options{Separator: "lines"}, "a/b|c/d"},
		{"a\nb\n\nc\n\nd\ne", Options{Separator: "lines"}, "a/b|c|d/e"},
		{"Hund (m)\nHase (m)\nKatze (f)", Options{Separator: "brackets"}, "Hund/m|Hase/m|Katze/f"},
		{workbook([][]any{{"dog, perro"}, {"cat, gato"}}), Options{Separator: "comma"}, "dog/perro|cat/gato"},
		{"dog,perro\ncat,gato", Options{Columns: "2"}, "perro|gato"},
		{"\xea\xee\xf2,cat\n\xe4\xee\xec,house", Options{Encoding: "windows-1251"}, "кот/cat|дом/house"},
		{"\xef\xbb\xbfкот,cat\nдом,house", Options{Encoding: "windows-1251"}, "кот/cat|дом/house"},
		{"d\x00o\x00g\x00\n\x00c\x00a\x00t\x00", Options{Encoding: "UTF-16LE"}, "dog|cat"},
		{workbook([][]any{{"a"}, {"b"}}, [][]any{{"c"}, {"d"}}), Options{Sheet: "sheet2"}, "c|d"},
	} {
		if got, err := Read([]byte(c.content), c.options); err != nil || spell(got.Pairs) != c.want {
			t.Errorf("%q: got %s and the error %v, want %s", c.content, spell(got.Pairs), err, c.want)
		}
	}
}

func TestTheNextBestReadingsAreOfferedAsTheirOptionsWouldGiveThem(t *testing.T) {
	for content, want := range map[string]string{
		"dog\tperro\ncat\tgato": "",
		"Doe, Jo\nRoe, Al":      "none: Doe, Jo|Roe, Al",
		"7 - 3,4\n9 - 2,7":      "dash: 7/3,4|9/2,7",
		"dog-perro\ncat-gato":   "-: dog/perro|cat/gato",
		"a\nb\nc\nd":            "lines: a/b|c/d",
		"Word,Pinyin,Meaning\n水,shuǐ,water\n火,huǒ,fire": "1,2: 水/shuǐ|火/huǒ; 2,3: shuǐ/water|huǒ/fire",
	} {
		var offered []string
		for _, other := range rig.Must(Read([]byte(content), Options{})).Others {
			offered = append(offered, other.Separator+other.Columns+": "+spell(other.Pairs))
		}
		if got := strings.Join(offered, "; "); got != want {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
	for _, c := range readable {
		for _, other := range rig.Must(Read([]byte(c.content), Options{})).Others {
			got, err := Read([]byte(c.content), Options{Separator: other.Separator, Columns: other.Columns})
			if err != nil || !slices.Equal(got.Pairs[:min(len(got.Pairs), 3)], other.Pairs) {
				t.Errorf("%.80q: %+v was offered, and gives %s and the error %v", c.content, other, spell(got.Pairs), err)
			}
		}
	}
}

func TestAHeadingComesBackAsThePairThatItWouldMake(t *testing.T) {
	got := rig.Must(Read([]byte("Word,Pinyin,Meaning\n水,shuǐ,water\n火,huǒ,fire"), Options{}))
	if faces := got.LeftOut[0].Faces; faces != (deck.Pair{"Word", "Meaning"}) {
		t.Errorf("got %q", faces)
	}
}

func TestABadOptionIsNamed(t *testing.T) {
	for want, options := range map[string]Options{
		"columns must be one or two of the list's 2": {Columns: "1,3"}, `not "1,2,1"`: {Columns: "1,2,1"}, `not "B"`: {Columns: "B"},
		"encoding must be": {Encoding: "ansi"}, "separator must be": {Separator: "\n"}, `sheet must be one of ["Sheet1"]`: {Sheet: "Birds"},
	} {
		content := "dog,perro\ncat,gato"
		if options.Sheet != "" {
			content = workbook([][]any{{"a"}, {"b"}})
		}
		if _, err := Read([]byte(content), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.content))
	}
	f.Fuzz(checkPlayable)
}

// checkPlayable fails if a file is read as a deck that can't be played.
func checkPlayable(t *testing.T, data []byte) {
	got, err := Read(data, Options{})
	if err != nil {
		return
	}
	for _, pair := range got.Pairs {
		for _, face := range pair {
			if !text.Visible(face) || text.Length(face) > maxFace || strings.ContainsAny(face, "\t\n\x1b") {
				t.Fatalf("the face %q is unplayable in %q", face, got.Pairs)
			}
		}
	}
	if deck.Playable(got.Pairs) < minPairs || len(got.Pairs) > maxPairs {
		t.Fatalf("%d pairs", len(got.Pairs))
	}
}
