package main

import (
	"testing"

	"flipside/internal/rig"
	"flipside/room"
)

var fewRooms = rig.Scale(3, 12)

func playOn(t *testing.T, rooms int, flags ...string) *troupe {
	flags = append(flags, "--no-rate-limits")
	tr := newTroupe(t, []*rig.Node{rig.StartNode(t, flags...), rig.StartNode(t, flags...)}, rooms, func(int) room.Options { return room.Options{} })
	tr.advance()
	return tr
}

func TestMatchesFinishThroughASentinelFailover(t *testing.T) {
	t.Parallel()
	redis := rig.StartSentinels(t)
	tr := playOn(t, fewRooms, "--redis", redis.URL)
	redis.Master.Kill()
	tr.advance()
	tr.finish()
	tr.checkTotals()
}

// failOver starts a planned failover, and returns once one sentinel has announced the switch.
func failOver(t testing.TB, redis rig.Sentinels) {
	switched := redis.First.Subscribe("+switch-master")
	rig.Eventually(t, "the failover begins", func() bool { return redis.First.Says("OK", "SENTINEL", "FAILOVER", "game") })
	switched()
}

func awaitSubscribers(t testing.TB, redis *rig.Redis, n int) {
	rig.Eventually(t, "the nodes listen to the new master", func() bool { return len(redis.Texts("PUBSUB", "CHANNELS", "fs:node:*")) == n })
}

func TestAPlannedFailoverIsFollowedWhileTheOldMasterStillAnswers(t *testing.T) {
	t.Parallel()
	redis := rig.StartSentinels(t)
	tr := playOn(t, fewRooms, "--redis", redis.URL)
	redis.Master.Do("ACL", "SETUSER", "default", "-replicaof", "-slaveof") // so it is never told, and keeps its subscribers
	failOver(t, redis)
	awaitSubscribers(t, redis.Replica, 2)
	if !redis.Master.Says("role:master", "INFO") {
		t.Error("the old master has stepped down, so the test shows nothing")
	}
	tr.advance()
	tr.finish()
	tr.checkTotals()
}

// BenchmarkSentinelSwitch times two nodes from the first announcement of a planned failover until both listen to the
// new master. Run it with -benchtime 1x.
func BenchmarkSentinelSwitch(b *testing.B) {
	redis := rig.StartSentinels(b)
	rig.StartNode(b, "--redis", redis.URL)
	rig.StartNode(b, "--redis", redis.URL)
	failOver(b, redis)
	for b.Loop() {
		awaitSubscribers(b, redis.Replica, 2)
	}
}

func TestMatchesFinishOnAClusterThatLosesAMaster(t *testing.T) {
	t.Parallel()
	masters, _ := rig.StartCluster(t)
	tr := playOn(t, 12, "--redis", masters[0].URL) // enough for every master to have some
	for _, master := range masters {
		if len(master.Keys("fs:*")) == 0 || !master.Says("node:", "PUBSUB", "SHARDCHANNELS") || master.Says("node:", "PUBSUB", "CHANNELS") {
			t.Errorf("%s has no keys, or its pub/sub isn't sharded", master.Addr)
		}
	}
	rig.PlayClass(t, tr.site, 6)
	masters[0].Kill()
	tr.advance()
	tr.finish()
	tr.checkTotals()
	for _, path := range []string{"rooms", "leaderboards/match", "players/" + tr.rooms[0].players[0].ID} {
		rig.Eventually(t, path+" can be read", func() bool { return tr.site.Call("GET /api/v1/"+path, "", "").Status == 200 })
	}
}

func TestMatchesFinishOnValkey(t *testing.T) {
	t.Parallel()
	playOn(t, fewRooms, "--redis", rig.StartServer(t, "valkey-server", "").URL).finish()
}

func TestMatchesFinishOverTLSWithAUserAndAPassword(t *testing.T) {
	t.Parallel()
	cert, key := rig.Certificate(t)
	port := rig.FreePort()
	redis := rig.StartRedis(t, "--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no", "--requirepass", "other")
	redis.Do("ACL", "SETUSER", "game", "on", ">p@ss", "~fs:*", "&fs:*", "+@all")
	url := "rediss://game:p%40ss@127.0.0.1:" + port
	out, _ := run(t, "", "serve", "--listen", "127.0.0.1:0", "--redis", url)
	mentions(t, out, "certificate")
	playOn(t, fewRooms, "--redis", url, "--redis-ca", cert).finish()
}
