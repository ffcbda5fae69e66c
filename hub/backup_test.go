package hub

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flipside/internal/rig"
)

// pictured gives a node a deck with a picture, and a game in the files.
func pictured(t *testing.T, n *node) (picture, game string) {
	table := n.Duel(n.Site, `{}`)
	picture, game = n.Picture(table[0].Player, photo), table.Finish().Game
	n.Deck(table[0].Player, `{"items":"cat\ndog","images":{"cat":%q}}`, picture)
	rig.Eventually(t, "the game is filed", func() bool { return len(n.redis("KEYS", "*:game:*").Texts()) == 0 })
	return picture, game
}

func TestABackupHasTheFilesWhereverTheyAre(t *testing.T) {
	t.Parallel()
	for name, arrange := range map[string]func(data, elsewhere string) (files string, err error){
		"elsewhere":     func(_, elsewhere string) (string, error) { return elsewhere, nil },
		"behind a link": func(data, elsewhere string) (string, error) { return "", os.Symlink(elsewhere, data+"/files") },
		"pictures behind a link": func(data, elsewhere string) (string, error) {
			return "", errors.Join(os.Mkdir(data+"/files", 0o700), os.Symlink(elsewhere, data+"/files/pictures"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup")
			n := startWith(t, Config{Data: data, Files: rig.Must(arrange(data, t.TempDir()))})
			picture, game := pictured(t, n)
			for _, to := range []Config{{Data: t.TempDir()}, {Data: t.TempDir(), Files: t.TempDir()}} { // running, and then stopped
				rig.Check(t, Backup(t.Context(), data, backup))
				n.stop()
				rig.Must(RestoreWith(t.Context(), to, bytes.NewReader(rig.Must(os.ReadFile(backup)))))
				restored := startWith(t, to)
				holds(t, []any{restored.shows(picture), restored.Call("GET /api/v1/games/"+game, "", "").Status}, "[true,200]")
			}
		})
	}
}

func TestMissingPicturesAreLoggedAndFailABackupWithoutSpoilingTheLast(t *testing.T) {
	t.Parallel()
	data, stick, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup")
	rig.Check(t, errors.Join(os.Mkdir(data+"/files", 0o700), os.Symlink(stick, data+"/files/pictures")))
	n := startWith(t, Config{Data: data})
	picture, game := pictured(t, n)
	rig.Check(t, errors.Join(Backup(t.Context(), data, backup), os.RemoveAll(stick)))
	good := rig.Must(os.ReadFile(backup))
	holds(t, n.shows(picture), "false")
	for _, state := range []string{"running", "stopped"} {
		err := Backup(t.Context(), data, backup)
		for _, want := range []string{"1 of the decks' pictures", picture, "a link that leads nowhere", backup + ".incomplete"} {
			if err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(rig.Must(os.ReadFile(backup)), good) {
				t.Errorf("%s: got %v, want %q and the last backup as it was", state, err, want)
			}
		}
		n.stop()
	}
	rest := t.TempDir()
	rig.Must(Restore(rest, backup+".incomplete"))
	restored := startWith(t, Config{Data: rest})
	holds(t, restored.Call("GET /api/v1/games/"+game, "", "").Status, "200")
	for _, log := range []*rig.Output{n.log, restored.log} { // the first has been asked for it, and the second hasn't
		rig.Eventually(t, "the log names the picture", func() bool { return strings.Contains(log.String(), picture) })
	}
}

func TestABackupThatIsNotToldWhereTheGamesAreSaysSo(t *testing.T) {
	t.Parallel()
	config, backup := Config{Data: t.TempDir(), Files: t.TempDir()}, filepath.Join(t.TempDir(), "backup")
	n := startWith(t, config)
	n.Duel(n.Site, `{}`).Finish()
	rig.Eventually(t, "the game is counted", func() bool { return len(n.redis("KEYS", "*:played:*").Texts()) > 0 })
	n.stop()
	rig.Check(t, os.Remove(config.Data+"/flipside.files")) // which earlier releases didn't write
	if err := Backup(t.Context(), config.Data, backup); err == nil || !strings.Contains(err.Error(), "the finished games can't be found") {
		t.Errorf("got %v", err)
	}
	rig.Check(t, BackupWith(t.Context(), config, backup, io.Discard))
}
