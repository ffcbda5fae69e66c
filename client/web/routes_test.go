package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"
)

func TestEachPageIsExportedByItsBundle(t *testing.T) {
	for _, p := range pages {
		if !regexp.MustCompile(`export{[^}]*\b` + p.Opener + `\b`).Match(assets()[p.Bundle]) {
			t.Errorf("%s doesn't export %s", p.Bundle, p.Opener)
		}
	}
}

func TestALinkWithASlashAtItsEndLeadsToItsPageUnderAnySubPath(t *testing.T) {
	site := httptest.NewServer(http.StripPrefix("/memory", Handler(nil)))
	defer site.Close()
	for link, want := range map[string]string{
		"/r/K7QX2M/": "200 OK /r/K7QX2M", "/c/K7QX2M/?lang=de": "200 OK /c/K7QX2M?lang=de", "/d/food/edit/": "200 OK /d/food/edit", "/tv/": "200 OK /tv",
		"/r/a%2Fb/": "200 OK /r/a%2Fb", "/r/": "404 Not Found /r/", "/": "200 OK /",
	} {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, site.URL+"/memory"+link, nil)
		res, err := site.Client().Do(req)
		if err != nil {
			t.Fatal(err)
		}
		_ = res.Body.Close()
		if got := res.Status + " " + res.Request.URL.RequestURI()[len("/memory"):]; got != want {
			t.Errorf("%s: got %s, want %s", link, got, want)
		}
	}
}
