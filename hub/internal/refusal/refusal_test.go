package refusal

import (
	"strings"
	"testing"

	"flipside/hub/internal/redis"
	"flipside/hub/protocol"
)

func TestANodeThatIsOverloadedSaysSoAndDoesNotBlameRedis(t *testing.T) {
	if told, redisFailed := Of(redis.ErrOverloaded); told.Code != protocol.Unavailable || !strings.Contains(told.Message, "overloaded") || redisFailed {
		t.Errorf("got %+v, and Redis is blamed: %v", told, redisFailed)
	}
}
