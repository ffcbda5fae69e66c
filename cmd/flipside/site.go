package main

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flipside/client/web"
	"flipside/hub"
	"flipside/internal/text"
)

const maxWordsFile = 1 << 20

// siteFlags say who a site is for, and how it presents itself.
type siteFlags struct {
	PublicURL      string   `placeholder:"URL" help:"The address that people use, for links. It may have a path."`
	Private        bool     `help:"Serve one family or school: no public list of rooms, and no leaderboards."`
	Passphrase     string   `placeholder:"TEXT" help:"Needed to make anything, or to meet strangers. Guests with a link or a code need none."`
	ForbiddenWords string   `placeholder:"FILE" help:"Words that names may not hold, one a line. One between stars is found inside other words too."`
	Imprint        string   `placeholder:"URL" help:"A page that says who runs this site, linked at the foot of the pages."`
	Privacy        string   `placeholder:"URL" help:"A privacy notice, linked there too."`
	AllowOrigin    []string `placeholder:"ORIGIN" help:"Other sites whose pages may use the API and the sockets, or *."`
	AllowFrame     []string `placeholder:"ORIGIN" help:"The sites that may show the pages in a frame, or *."`
}

func (f siteFlags) apply(config *hub.Config) (err error) {
	config.Private, config.Passphrase = f.Private, f.Passphrase
	if f.Passphrase != "" && !text.Visible(text.Clean(f.Passphrase)) {
		return errors.New("--passphrase must have something in it but spaces")
	}
	if f.PublicURL != "" { // the stack puts https:// before its DOMAIN, which may have that already
		if config.PublicURL, err = parseSite("--public-url", strings.Replace(f.PublicURL, "https://https://", "https://", 1)); err != nil {
			return err
		}
	}
	for flag, link := range map[string]string{"--imprint": f.Imprint, "--privacy": f.Privacy} {
		if u, err := url.Parse(link); link != "" && (err != nil || !isWeb(u)) {
			return fmt.Errorf("%s should look like https://example.org/about", flag)
		}
	}
	site := web.Site{PublicURL: config.PublicURL, Imprint: f.Imprint, Privacy: f.Privacy}
	if site.Framers, err = parseOrigins("--allow-frame", f.AllowFrame); err != nil {
		return err
	}
	if config.AllowedOrigins, err = parseOrigins("--allow-origin", f.AllowOrigin); err != nil {
		return err
	}
	config.Pages = site.Handler()
	config.ForbiddenWords, err = readWords(f.ForbiddenWords)
	return err
}

func isWeb(u *url.URL) bool { return u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") }

func parseSite(flag, address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(address, "/"))
	if strings.Count(address, "://") > 1 {
		return nil, fmt.Errorf("%s is %q, which begins twice; in the stack, DOMAIN is a name such as play.example.org", flag, address)
	} else if err != nil || !isWeb(u) || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("%s should look like https://example.org", flag)
	}
	return u, nil
}

// endsAPolicy finds what a host may hold, and would end its place in a page's policy.
var endsAPolicy = regexp.MustCompile(`[;,'"]`)

func parseOrigins(flag string, given []string) (origins []string, err error) {
	for _, origin := range given {
		origin = strings.TrimSpace(origin)
		if origin != "*" {
			site, err := parseSite(flag, origin)
			if err != nil || endsAPolicy.MatchString(site.Host) {
				return nil, fmt.Errorf("%s should look like https://example.org, not %q", flag, origin)
			}
			origin = site.Scheme + "://" + site.Host
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

// readWords returns a file's lines, but for remarks.
func readWords(name string) (words []string, err error) {
	if name == "" {
		return nil, nil
	}
	file, err := os.Open(name) //nolint:gosec // the operator's own
	if err != nil {
		return nil, fmt.Errorf("--forbidden-words: %w", err)
	}
	defer file.Close()
	content, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxWordsFile+1), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("--forbidden-words: %w", err)
	} else if len(content) > maxWordsFile || !utf8.Valid(content) {
		return nil, fmt.Errorf("--forbidden-words: %s must be UTF-8 text of at most 1 MB", name)
	}
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, "#") {
			words = append(words, line)
		}
	}
	return words, nil
}
