package limit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A school is one address. So each pupil whom a class lets in brings a share to the address that they are at, beside what a stranger
// has. The shares lie with the address and not with the class, as anybody can make another class.

const (
	// pupilLife is how long a pupil is remembered. One who is forgotten brings a new share, so it must be long.
	pupilLife = 8 * 24 * time.Hour
	// maxPupils is for one address, and allPupils bounds the table.
	maxPupils, allPupils = 2000, 200_000
	perDay               = 1 / (24.0 * 60 * 60)
)

// shares are what one pupil brings. Where a call may come with no token, anybody at the address can use them.
var shares = [kinds]struct {
	burst     int
	perSecond float64
	anybody   bool
}{
	Requests:     {20, 1, true},
	Attendances:  {4, 1.5, true},
	PictureReads: {200, 1, true},
	Keys:         {2, perDay, true},
	Rooms:        {4, 1.0 / 30, false},
	Decks:        {1, perDay, false},
	Previews:     {4, 1.0 / 60, false},
	Pictures:     {10, 1.0 / 600, false},
	PictureBytes: {128 << 10, 16 << 10 * perDay, false},
	StoredBytes:  {16 << 10, 4 << 10 * perDay, false},
}

// What each may hold open. A list is in memory while it waits, so only the first few bring an upload.
const socketsEach, connectionsEach, moreUploads = 2, 6, 48

// A school is an address's pupils, and their shares.
type school struct {
	buckets [kinds]*rate.Limiter

	mu sync.Mutex
	// seen has when each was last in a class.
	seen map[string]time.Time
}

func newSchool() *school {
	s := &school{seen: map[string]time.Time{}}
	for kind := range s.buckets {
		s.buckets[kind] = rate.NewLimiter(0, 0)
	}
	return s
}

// AddPupil notes that a class has let a player in, and returns the allowances as they have them.
func (a *Address) AddPupil(player string) *Address {
	if a == nil {
		return nil
	}
	if a.school.Load() == nil {
		a.school.CompareAndSwap(nil, newSchool())
	}
	s, now := a.school.Load(), time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	_, known := s.seen[player]
	if !known && (len(s.seen) >= maxPupils*a.table.scale || a.table.pupils.Load() >= allPupils) {
		return a
	}
	s.seen[player] = now
	if !known {
		a.table.pupils.Add(1)
		a.resize(s)
		for kind, share := range shares {
			s.buckets[kind].ReserveN(now, -share.burst)
		}
		a.buckets[Players].ReserveN(now, -1) // they had to be made before anybody could know them for a pupil
	}
	return &Address{a.allowances, true}
}

// As returns the allowances as a player has them.
func (a *Address) As(player string) *Address {
	if a == nil || a.school.Load() == nil {
		return a
	}
	s := a.school.Load()
	s.mu.Lock()
	defer s.mu.Unlock()
	_, pupil := s.seen[player]
	return &Address{a.allowances, pupil}
}

// forgetPupils drops those who haven't been seen after some time, and returns how many are left.
func (a *Address) forgetPupils(after time.Time) int {
	s := a.school.Load()
	if s == nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	before := len(s.seen)
	maps.DeleteFunc(s.seen, func(_ string, seen time.Time) bool { return !seen.After(after) })
	a.table.pupils.Add(int64(len(s.seen) - before))
	a.resize(s)
	return len(s.seen)
}

// resize runs under the school's mu.
func (a *Address) resize(s *school) {
	pupils := len(s.seen)
	for kind, share := range shares {
		s.buckets[kind].SetLimit(rate.Limit(share.perSecond * float64(pupils)))
		s.buckets[kind].SetBurst(share.burst * pupils)
	}
	a.sockets.more.Store(int64(socketsEach * pupils))
	a.connections.more.Store(int64(connectionsEach * pupils))
	a.uploads.more.Store(int64(min(pupils, moreUploads)))
}

// bucket returns the one to take so much from: the pupils' while the caller may and it lasts, and otherwise the address's own.
func (a *Address) bucket(kind Kind, n int) *rate.Limiter {
	s, share := a.school.Load(), shares[kind]
	if s != nil && share.burst > 0 && (a.pupil || share.anybody) && s.buckets[kind].Tokens() >= float64(n) {
		return s.buckets[kind]
	}
	return a.buckets[kind]
}
