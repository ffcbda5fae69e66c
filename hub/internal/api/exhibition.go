package api

import (
	"math/rand/v2"

	"flipside/hub/internal/exhibition"
)

func (a *API) getExhibition(*request) (any, error) {
	return exhibition.Play(a.Store.Now(), rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))), nil
}
