package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"rsc.io/qr"
)

const maxLink = 300

// A drawing is a QR code as an SVG path, in a square that has its margin.
type drawing struct {
	Size int    `json:"size"`
	Path string `json:"path"`
}

func draw(link string) (drawing, error) {
	if len(link) > maxLink || !strings.HasPrefix(link, "http://") && !strings.HasPrefix(link, "https://") {
		return drawing{}, fmt.Errorf("link must be a web address of at most %d characters", maxLink)
	}
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		return drawing{}, err
	}
	const quietZone = 4
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return drawing{code.Size + 2*quietZone, path.String()}, nil
}

// serveQR draws the QR code of a link. The page names the link, as only it knows the address that it was opened at.
func serveQR(w http.ResponseWriter, req *http.Request) {
	d, err := draw(req.URL.Query().Get("link"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "public, max-age=86400")
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path d="%s"/></svg>`, d.Size, d.Path)
}

// serveSecretQR is for a link that holds a key. That comes as the body, as logs and caches keep addresses.
func serveSecretQR(w http.ResponseWriter, req *http.Request) {
	link, err := io.ReadAll(io.LimitReader(req.Body, maxLink+1))
	d, refused := draw(string(link))
	if err := cmp.Or(err, refused); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(d) // the browser has gone
}
