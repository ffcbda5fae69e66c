package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"flipside/hub/protocol"
	"flipside/internal/rig"
	"flipside/room"
)

// Redis as hosts sell it. A + in a password is in every test with sentinels.

// allow makes the user of the manual's ACL line, with some more rules, and returns their URL.
func allow(servers []*rig.Redis, more ...any) string {
	var command []any
	for word := range strings.FieldsSeq(regexp.MustCompile(`ACL SETUSER .*`).FindString(string(rig.Must(os.ReadFile(rig.Root("docs", "redis.md")))))) {
		command = append(command, word)
	}
	for _, server := range servers {
		server.Do(append(command, more...)...)
	}
	return "redis://flipside:PASSWORD@" + servers[0].Addr
}

// doesItAll starts two nodes and plays on them. It returns one.
func doesItAll(t *testing.T, flags ...string) *rig.Node {
	flags = append(flags, "--files", t.TempDir())
	a := rig.StartNode(t, flags...)
	playsAcross(t, a, rig.StartNode(t, flags...))
	return a
}

// playsAcross plays across two nodes, against a bot and in a class, and waits for the results.
func playsAcross(t *testing.T, a, b *rig.Node) {
	table := a.Duel(b.Site, `{"public":true}`)
	table.Finish()
	ada := table[0].Player
	withBot := a.Join(a.Room(ada, `{"bots":["easy"],"turnSeconds":1,"deck":"`+a.Deck(ada, `{"items":"a\nb\nc\nd"}`)+`"}`), ada)
	withBot.Until(func(v room.View) bool { return v.Step >= 3 }) // the clock and the bot have both moved
	rig.PlayClass(t, b.Site, 2)
	rig.Eventually(t, "the game is counted", func() bool { return rig.Get[protocol.Profile](b.Site, "players/"+ada.ID).Games > 0 })
	if got := b.Call("DELETE /api/v1/players/"+ada.ID+"?things=true", ada.Token, ""); got.Status != 204 || strings.Contains(a.Output.String()+b.Output.String(), "NOPERM") {
		t.Errorf("deleting a player gives %s, and the nodes say\n%s%s", got.Body, &a.Output, &b.Output)
	}
}

func TestTheManualsUserCanDoAllThatANodeNeeds(t *testing.T) {
	t.Parallel()
	if log := doesItAll(t, "--redis", allow([]*rig.Redis{rig.StartRedis(t)})).Output.String(); strings.Contains(log, "WARN") {
		t.Errorf("the node says %s", log)
	}
}

func TestAClusterIsKnownWithoutINFOAndAskedLittleWhileIdle(t *testing.T) {
	t.Parallel()
	masters, replicas := rig.StartCluster(t)
	url := allow(slices.Concat(masters, replicas), "-info")
	calls := func() (n int) {
		for _, master := range masters {
			n += master.Commands()
		}
		return n
	}
	idle := rig.StartNode(t, "--redis", url, "--files", t.TempDir())
	mentions(t, idle.Output.String(), "Redis forbids INFO")
	rate := 0.0
	rig.Eventually(t, "an idle node makes under 50 calls a second", func() bool { // once the first day's chores are done
		began, before := time.Now(), calls()
		time.Sleep(rig.Scale(2*time.Second, 9*time.Second)) // the span that is counted
		rate = float64(calls()-before) / time.Since(began).Seconds()
		return rate < 50
	})
	t.Logf("%.1f calls a second", rate)

	if rig.Long { // What a dead node had set for later is found by one that never heard of it, and that looks only now and then.
		doomed := rig.StartNode(t, "--redis", url)
		table := doomed.Duel(doomed.Site, `{"bots":["perfect"],"seats":3,"turnSeconds":2}`)
		doomed.Kill()
		rig.Eventually(t, "the deadline is dealt with", func() bool {
			return !slices.ContainsFunc(masters, func(m *rig.Redis) bool { return len(m.Keys("*:due")) > 0 })
		})
		rig.Get[room.View](idle.Site, "rooms/"+table[0].Room.Code)
	}
	idle.Kill()
	doesItAll(t, "--redis", url)
}

func TestANodeThatCouldNotWorkStopsWithTheCauseAndTheMend(t *testing.T) {
	t.Parallel()
	redis := []*rig.Redis{rig.StartRedis(t)}
	for rule, cause := range map[string]string{"resetchannels": "may not use PUBLISH, SUBSCRIBE", "-@scripting": "can't run a script", "-hincrby": "may not use HINCRBY", "resetkeys": "NOPERM"} {
		out, _ := run(t, "", "serve", "--listen", "127.0.0.1:0", "--redis", allow(redis, rule))
		mentions(t, out, cause, "~fs:* &fs:* +@all -@dangerous +info")
	}
}

func TestAnEvictionPolicyGetsAWarning(t *testing.T) {
	t.Parallel()
	node := rig.StartNode(t, "--redis", rig.StartRedis(t, "--maxmemory", "64mb", "--maxmemory-policy", "volatile-lru").URL)
	mentions(t, node.Output.String(), "volatile-lru", "noeviction")
}

func TestAClusterOverTLSWorksWithACertificateThatHoldsOnlyAName(t *testing.T) {
	t.Parallel()
	cert, key := rig.Certificate(t, "localhost")
	port := rig.FreePort()
	redis := rig.StartRedis(t, "--cluster-enabled", "yes", "--cluster-port", rig.FreePort(), "--cluster-announce-ip", "127.0.0.1", "--tls-cluster", "yes",
		"--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert, "--tls-auth-clients", "no")
	redis.Do("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
	rig.Eventually(t, "the cluster is up", func() bool { return redis.Says("cluster_state:ok", "CLUSTER", "INFO") })
	for cause, flags := range map[string][]string{"--redis-ca": {"--redis", "rediss://localhost:" + port}, "IP SANs": {"--redis", "rediss://127.0.0.1:" + port, "--redis-ca", cert}} {
		out, _ := run(t, "", append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
		mentions(t, out, cause)
	}
	// A node on a Cluster opens some 80 connections as it starts. On a busy machine their handshakes outlast a call's time.
	const shards = 64
	var nodes []*rig.Node
	for files := t.TempDir(); len(nodes) < 2; {
		node := rig.StartNode(t, "--redis", "rediss://localhost:"+port, "--redis-ca", cert, "--files", files)
		nodes = append(nodes, node)
		rig.Eventually(t, "the node has made its connections", func() bool {
			return len(redis.Texts("PUBSUB", "SHARDCHANNELS")) == shards*len(nodes) && node.Call("GET /api/v1/rooms", "", "").Status == 200
		})
	}
	playsAcross(t, nodes[0], nodes[1])
}
