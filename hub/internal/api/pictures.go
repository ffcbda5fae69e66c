package api

import (
	"crypto/sha256"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"flipside/hub/internal/limit"
	"flipside/hub/internal/picture"
	"flipside/hub/protocol"
)

// pictureSize is roughly the bytes in Redis of a picture that is in the files.
const pictureSize = 200

func (a *API) postPicture(req *request) (any, error) {
	if _, err := a.caller(req); err != nil {
		return nil, err
	}
	content, err := a.readPicture(req)
	if err != nil {
		return nil, err
	}
	req.digest = sha256.Sum256(content)
	id, err := makeOnce(a, req, func(string) (string, error) { return a.addPicture(req, content) })
	return protocol.Picture{ID: id}, err
}

func (a *API) addPicture(req *request, content []byte) (id string, err error) {
	inRedis, inFiles := pictureSize, len(content)
	if a.Album.Files == nil {
		inRedis, inFiles = pictureSize+len(content), 0
	}
	if err := req.from.Take(limit.PictureBytes, inFiles); err != nil {
		return "", err
	}
	if err := req.from.Take(limit.StoredBytes, inRedis); err != nil {
		req.from.Charge(limit.PictureBytes, -inFiles)
		return "", err
	}
	return a.Album.Add(req.redis(), content)
}

func (a *API) readPicture(req *request) ([]byte, error) {
	if strings.HasPrefix(req.Header.Get("Content-Type"), formType) {
		return nil, errForm
	}
	if err := a.Health.Space(); err != nil {
		return nil, err
	}
	if err := req.beginUpload(limit.Pictures); err != nil {
		return nil, err
	}
	defer req.from.Uploads().Close()
	// The wait for its turn is not the sender's fault. These fail only on a connection that has no deadlines.
	connection := http.NewResponseController(req.w)
	_ = connection.SetWriteDeadline(time.Now().Add(2*picture.Patience + bodyWait))
	return a.pictures.Read(req.Context(), req.ContentLength, func() io.Reader {
		_ = connection.SetReadDeadline(time.Now().Add(bodyWait))
		return req.Body
	})
}

func (a *API) getPicture(req *request) (any, error) {
	content, err := a.Album.Picture(req.redis(), req.PathValue("id"))
	// No proxy may keep it, or it couldn't be taken down. A browser may: a deck no longer names one that has gone.
	return download{map[string]string{
		"Content-Type": "image/jpeg", "Content-Length": strconv.Itoa(len(content)), "Cache-Control": "private, max-age=86400", "X-Robots-Tag": "noindex",
	}, content}, err
}
