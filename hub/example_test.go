package hub_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"flipside/client"
	"flipside/client/web"
	"flipside/hub"
)

// A club's own site has the game under /memory/.
func ExampleHub_Handler() {
	ctx := context.Background()
	node, err := hub.New(ctx, hub.Config{Pages: web.Handler(nil)}) // set Data or Redis to keep what people make
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintln(w, `<h1>Our club</h1> <a href="/memory/">Play</a>`)
	})
	mux.Handle("/memory/", http.StripPrefix("/memory", node.Handler()))

	site := httptest.NewServer(mux) // or http.ListenAndServe(":8080", mux)
	defer site.Close()

	c := client.Client{Server: site.URL + "/memory"}
	ada, err := c.Register(ctx, "Ada")
	fmt.Println(ada.Name, err)
	// Output: Ada <nil>
}
