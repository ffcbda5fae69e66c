package web

import (
	"io"
	"net/http"
	"strings"

	"flipside/internal/language"
)

// languageCookie holds the choice of the page's switch. The server sets it, as Safari keeps a script's for only a week.
const languageCookie = "flipside-lang"

// tags names every language, for the switch.
var tags = func() string {
	var all []string
	for _, l := range language.All() {
		all = append(all, l.Tag)
	}
	return strings.Join(all, " ")
}()

// languageOf takes the address's word for it, then the switch's, and then the browser's.
func languageOf(req *http.Request) *language.Language {
	chosen := ""
	if cookie, err := req.Cookie(languageCookie); err == nil {
		chosen = cookie.Value
	}
	return language.Choose(req.URL.Query().Get("lang"), chosen, req.Header.Get("Accept-Language"))
}

// rememberLanguage has the browser keep the tag in the body, or with none forget it.
func (s Site) rememberLanguage(w http.ResponseWriter, req *http.Request) {
	tag, _ := io.ReadAll(io.LimitReader(req.Body, 35)) // what is cut short is no language
	// With no Path, the cookie is for this route's folder, which is the site under any sub-path.
	cookie := &http.Cookie{
		Name: languageCookie, Value: language.Choose(string(tag)).Tag, MaxAge: 400 * 24 * 60 * 60,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(s.address(req), "https:"),
	}
	if len(tag) == 0 {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
	w.WriteHeader(http.StatusNoContent)
}
