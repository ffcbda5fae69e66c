package hub

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"flipside/hub/internal/api"
	"flipside/hub/protocol"
	"flipside/internal/rig"
)

func TestANodeServesItsOpenAPIFile(t *testing.T) {
	t.Parallel()
	got := start(t, "").Call("GET /api/v1/openapi.yaml", "", "")
	if got.Header.Get("Content-Type") != "application/yaml" || got.Body != string(rig.Must(os.ReadFile(rig.Root("docs", "openapi.yaml")))) {
		t.Errorf("got %d %v %.200s", got.Status, got.Header, got.Body)
	}
}

func TestTheOpenAPIFileDescribesTheRealRoutes(t *testing.T) {
	t.Parallel()
	doc := rig.Must(openapi3.NewLoader().LoadFromFile(rig.Root("docs", "openapi.yaml")))
	rig.Check(t, doc.Validate(t.Context()))
	for _, schema := range doc.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false) // so that a field which it leaves out fails
	}
	described := map[string]*openapi3.Operation{}
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			described[method+" "+path] = operation
		}
	}
	n := start(t, "")
	routes := append(api.Patterns(), "GET /healthz", "GET /readyz")
	if got, want := slices.Sorted(maps.Keys(described)), slices.Sorted(slices.Values(routes)); !slices.Equal(got, want) {
		t.Fatalf("the file has\n%q, and the hub\n%q", got, want)
	}

	ada, bo := n.Player("Ada"), n.Player("Bo")
	class := rig.Ask[protocol.Class](n.Site, "POST /api/v1/classes", ada.Token, `{}`)
	var game string
	for _, search := range []string{`{}`, `{"class":"` + class.ID + `"}`} {
		game = rig.Seated(n.Join(n.Match(ada, search), ada), n.Join(n.Match(bo, search), bo)).Finish().Game
	}
	rig.Eventually(t, "the games are counted", func() bool { return rig.Get[protocol.Profile](n.Site, "players/"+ada.ID).Games == 2 })
	picture := n.Picture(ada, photo)
	saved := n.Deck(ada, `{"items":"Words:\na\nb","images":{"a":%q},"wordless":["a"],"languages":["en","de"]}`, picture)
	playing := n.Duel(n.Site, `{"public":true}`)
	playing.Play(2)

	fill := strings.NewReplacer("players/{id}", "players/"+ada.ID, "games/{id}", "games/"+game, "decks/{id}", "decks/"+saved, "pictures/{id}", "pictures/"+n.Picture(ada, photo),
		"classes/{id}", "classes/"+class.ID, "{code}", playing[0].Room.Code, "{player}", bo.ID, "{board}", "match?player="+ada.ID)
	bodies := map[string]string{
		"Naming": `{"name":"Ada"}`, "PastedList": `{"items":"a\nb\nb","name":"n","heading":false,"separator":"tab"}`, "Search": `{"deck":"food"}`,
		"Options":    `{"seats":3,"rows":2,"cols":2,"turnSeconds":5,"public":true,"deck":"food","bots":["easy"]}`,
		"KeyOptions": `{"short":true}`, "Lists": `{"decks":["a"],"classes":["b"],"rooms":["c"]}`, "SignIn": rig.JSON(newKey(n, ada, `{}`)),
		"ClassOptions": `{"deck":"food","rows":2,"cols":2,"turnSeconds":5,"name":"5b","seats":2,"phase":"playing","locked":true,"seconds":600,"until":0,"open":true,"thenMemory":false}`,
		"Merge":        `{"into":"` + ada.ID + `"}`, "Passphrase": `{"passphrase":"p"}`, "Arrival": `{"name":"Ada"}`,
	}
	last := []string{"DELETE /api/v1/classes/{id}/pupils/{player}", "DELETE /api/v1/classes/{id}", "DELETE /api/v1/decks/{id}", "DELETE /api/v1/players/{id}"} // as they end what the others need
	for _, route := range append(slices.DeleteFunc(routes, func(route string) bool { return slices.Contains(last, route) || strings.HasSuffix(route, "/ws") }), last...) {
		operation, body := described[route], ""
		if route == "POST /api/v1/pictures" {
			body = string(photo)
		} else if operation.RequestBody != nil {
			schema := operation.RequestBody.Value.Content.Get("application/json").Schema
			body = bodies[strings.TrimPrefix(schema.Ref, "#/components/schemas/")]
			rig.Check(t, schema.Value.VisitJSON(rig.Decode[any](body)))
		}
		if needsToken := n.Call(fill.Replace(route), "", body).Status == 401; needsToken != (operation.Security != nil) {
			t.Errorf("%s: needing a token is %v", route, needsToken)
		}
		device := rig.Ask[protocol.Identity](n.Site, "POST /api/v1/tokens", "", bodies["SignIn"]) // as signing out ends one
		answer := n.Call(fill.Replace(route), device.Token, body)
		response := operation.Responses.Value(fmt.Sprint(answer.Status))
		if response == nil {
			t.Errorf("%s: got %d %s", route, answer.Status, answer.Body)
		} else if content := response.Value.Content.Get("application/json"); content != nil {
			if err := content.Schema.Value.VisitJSON(rig.Decode[any](answer.Body)); err != nil {
				t.Errorf("%s: %v", route, err)
			}
		}
	}
}
