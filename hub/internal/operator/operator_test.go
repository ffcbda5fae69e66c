package operator

import "testing"

func TestALinkNamesWhatItLeadsTo(t *testing.T) {
	const id = "7hq2mxk4c9zt3b"
	for link, want := range map[string]string{
		"https://example.org/r/K7QX2M": "room K7QX2M", "example.org/memory/w/k7qx2m/?lang=de": "room k7qx2m", "/p/" + id: "player " + id,
		" d/" + id + "/edit#top\n": "deck " + id, "https://example.org/d/" + id + "/class": "deck " + id, "/c/" + id + "/teacher": "class " + id,
		"/c/QQ4PF8/screen": "class QQ4PF8", "/g/" + id + "?next=/r/K7QX2M": "game " + id, "http://pi.local:8080/api/v1/pictures/" + id: "picture " + id,
		"https://example.org/p/memory/r/K7QX2M": "room K7QX2M",
		"https://example.org/":                  " ", "K7QX2M": " ", "player": " ", "/key#" + id + ".SECRET": " ", "/help/" + id: " ", "/p/" + id + "x": " ", "": " ",
	} {
		if kind, id, err := ParseLink(link); kind+" "+id != want || (err != nil) != (want == " ") {
			t.Errorf("%q gives %s %s and %v, want %s", link, kind, id, err, want)
		}
	}
}
