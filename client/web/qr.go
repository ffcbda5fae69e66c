package web

import (
	"fmt"
	"net/http"
	"strings"

	"rsc.io/qr"
)

const maxLink = 300

// serveQR draws the QR code of a link. The page names the link, as only it knows the address that it was opened at.
func serveQR(w http.ResponseWriter, req *http.Request) {
	link := req.URL.Query().Get("link")
	if len(link) > maxLink || !strings.HasPrefix(link, "http://") && !strings.HasPrefix(link, "https://") {
		http.Error(w, fmt.Sprintf("link must be a web address of at most %d characters", maxLink), http.StatusBadRequest)
		return
	}
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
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
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "public, max-age=86400")
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0z"/><path d="%s"/></svg>`, code.Size+2*quietZone, path.String())
}
