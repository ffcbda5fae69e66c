package results

import (
	"fmt"
	"strings"
	"testing"

	"flipside/hub/internal/store/storetest"
	"flipside/internal/rig"
	"flipside/room"
)

func TestOnAClusterAGameCountsOnlyOnceAReplicaHasIt(t *testing.T) {
	t.Parallel()
	masters, replicas := rig.StartCluster(t)
	for _, master := range masters {
		master.Do("PUBLISH", "any", "") // a replica is listed once it has been sent something
		rig.Eventually(t, "the replicas are listed", func() bool {
			return strings.Count(fmt.Sprint(master.Do("CLUSTER", "SLOTS")), "127.0.0.1") == len(masters)+len(replicas)
		})
	}
	s := storetest.Open(t, masters[0].URL)
	ada := player(t, s, "Ada")
	m := s.NewMatch(room.Settings{SeatCount: 1}, ada)
	for _, replica := range replicas {
		replica.Do("CLIENT", "PAUSE", rig.Patience.Milliseconds(), "WRITE")
	}
	game := m.Sweep()
	count(t, s, game)
	if totals(t, s, ada).Games != 0 || !queued(s, game) {
		t.Error("a game that only its master has was counted")
	}
	for _, replica := range replicas {
		replica.Do("CLIENT", "UNPAUSE")
	}
	rig.Eventually(t, "the game counts", func() bool {
		count(t, s, game)
		return totals(t, s, ada).Games == 1
	})
}
