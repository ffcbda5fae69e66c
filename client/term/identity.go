package term

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"flipside/client"
	"flipside/hub/protocol"
)

const maxEarlier = 16

// An identity is who the user is on one server. Each has a file of its own, which only they can read.
type identity struct {
	protocol.Identity
	// Room is the one that they last sat in.
	Room string `json:"room,omitempty"`
	// Earlier are players that the server didn't know when it was last asked. It may have been started without its data.
	Earlier []protocol.Identity `json:"earlier,omitempty"`
	path    string
}

func loadIdentity(server string) (*identity, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep your player: %w", err)
	}
	id := &identity{path: filepath.Join(dir, "flipside", url.QueryEscape(server)+".json")}
	kept, err := os.ReadFile(id.path)
	if errors.Is(err, fs.ErrNotExist) {
		return id, nil
	}
	if err == nil {
		err = json.Unmarshal(kept, id)
	}
	if err != nil {
		return nil, fmt.Errorf("can't read your player from %s; delete it to start afresh: %w", id.path, err)
	}
	return id, nil
}

// introduce gives the client the kept token, registering or renaming the player first if need be.
func (id *identity) introduce(ctx context.Context, c *client.Client, name string) (err error) {
	switch c.Token = id.Token; {
	case id.Token == "":
		id.Identity, err = c.Register(ctx, cmp.Or(name, id.Name, "Guest"))
	case name != "" && name != id.Name:
		id.Name, err = name, c.Rename(ctx, id.ID, name)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return id.save()
}

// end is for a token that was signed out, or whose player was deleted. It says so, and the next game is a new player's.
func (id *identity) end(why error) error {
	id.Identity, id.Room = protocol.Identity{}, ""
	if err := id.save(); err != nil {
		return err
	}
	return fmt.Errorf("%w; to play as a new player, run this again, with --name if you like", why)
}

// replace is for a token that the server doesn't know. It goes back to an earlier one that it does, or else leaves none.
func (id *identity) replace(ctx context.Context, c *client.Client) error {
	unknown := id.Identity
	id.Token = ""
	for i, earlier := range id.Earlier {
		c.Token = earlier.Token
		_, err := c.Me(ctx)
		if errors.Is(err, protocol.BadToken) {
			continue
		} else if err != nil {
			return err
		}
		id.Identity, id.Earlier = earlier, slices.Delete(id.Earlier, i, i+1)
		break
	}
	if len(id.Earlier) == maxEarlier { // the first is as likely to matter as the last
		id.Earlier = slices.Delete(id.Earlier, maxEarlier/2, maxEarlier/2+1)
	}
	id.Earlier = append(id.Earlier, unknown)
	return id.save()
}

// save replaces the file in one step. CreateTemp makes it readable by its owner alone.
func (id *identity) save() error {
	dir := filepath.Dir(id.path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("can't keep your player: %w", err)
	}
	file, err := os.CreateTemp(dir, "new-*")
	if err == nil {
		defer os.Remove(file.Name())
		err = errors.Join(json.NewEncoder(file).Encode(id), file.Close())
	}
	if err == nil {
		err = os.Rename(file.Name(), id.path)
	}
	if err != nil {
		return fmt.Errorf("can't keep your player: %w", err)
	}
	return nil
}
