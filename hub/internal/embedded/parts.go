package embedded

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"go.etcd.io/bbolt"
)

// bbolt rewrites a whole page to change one key, and a page grows to hold its values. A large value among the keys would
// be rewritten whenever its life was renewed, or a neighbour changed. So it lies apart, in a bucket of its own, and a save
// writes only the parts that differ: a string's pieces by their number, and any other's fields or members by name.
// Its record among the keys has the kind, the expiry and a digest of the items.

const (
	// apartOver lets four records share a page.
	apartOver = 900
	// pieceSize lets four pieces share one.
	pieceSize = 1000
)

func (v *value) liesApart() bool {
	if v == nil || v.size() <= apartOver {
		return false
	}
	for i := 0; v.kind != kindString && i < len(v.items); i += v.stride() {
		if len(v.items[i]) >= bbolt.MaxKeySize { // so it can't name a part
			return false
		}
	}
	return true
}

// stride is how many items a field or a member has.
func (v *value) stride() int {
	if v.kind == kindSet {
		return 1
	}
	return 2
}

// record returns what stands for a value among the keys, or nil for none.
func (v *value) record(key []byte) []byte {
	switch {
	case v == nil:
		return nil
	case v.liesApart():
		return (&value{kind: v.kind | apart, expiry: v.expiry, items: []string{v.digest()}}).encode(key)
	}
	return v.encode(key)
}

// digest tells a save that nothing has changed, so unlike a checksum it must never be the same by chance.
func (v *value) digest() string {
	sum := sha256.Sum256(v.appendItems(make([]byte, 0, v.size())))
	return string(sum[:16])
}

// A part's name is never empty: it is a piece's number, or a dot and the field or member.
type part struct{ name, content string }

// parts returns them in the order of their names.
func (v *value) parts() (parts []part) {
	if v.kind == kindString {
		for text := v.items[0]; text != ""; text = text[min(pieceSize, len(text)):] {
			parts = append(parts, part{string(binary.BigEndian.AppendUint32(nil, uint32(len(parts)))), text[:min(pieceSize, len(text))]})
		}
		return parts
	}
	for items := range slices.Chunk(v.items, v.stride()) {
		parts = append(parts, part{"." + items[0], strings.Join(items[1:], "")})
	}
	return parts
}

// writeParts brings a key's parts into line with its value, which may be small or nil.
func writeParts(all *bbolt.Bucket, key []byte, v *value) (err error) {
	own := all.Bucket(key)
	switch large := v.liesApart(); {
	case !large && own == nil:
		return nil
	case !large:
		return all.DeleteBucket(key)
	case own == nil:
		own, err = all.CreateBucket(key)
	}
	if err != nil {
		return err
	}
	if v.kind == kindString {
		own.FillPercent = 1 // nothing is ever put between two pieces
	}
	put, gone := difference(own.Cursor(), v.parts())
	for _, name := range gone {
		if err := own.Delete(name); err != nil {
			return err
		}
	}
	for _, p := range put {
		if err := own.Put([]byte(p.name), []byte(p.content)); err != nil {
			return err
		}
	}
	return nil
}

// difference returns the parts that a bucket lacks, and the names of those that it shouldn't have.
func difference(stored *bbolt.Cursor, wanted []part) (put []part, gone [][]byte) {
	for name, content := stored.First(); name != nil || len(wanted) > 0; {
		switch {
		case len(wanted) == 0 || name != nil && string(name) < wanted[0].name:
			gone = append(gone, bytes.Clone(name))
			name, content = stored.Next()
		case string(name) != wanted[0].name:
			put, wanted = append(put, wanted[0]), wanted[1:]
		default:
			if string(content) != wanted[0].content {
				put = append(put, wanted[0])
			}
			wanted = wanted[1:]
			name, content = stored.Next()
		}
	}
	return put, gone
}

// readParts returns the value that a record stands for, or nil if its parts aren't all as they were written.
func readParts(all *bbolt.Bucket, key []byte, record *value) *value {
	if all == nil || all.Bucket(key) == nil {
		return nil
	}
	v, own := &value{kind: record.kind &^ apart, expiry: record.expiry}, all.Bucket(key)
	var pieces [][]byte
	walk := own.Cursor()
	for name, content := walk.First(); name != nil; name, content = walk.Next() {
		if v.kind == kindString {
			pieces = append(pieces, content)
		} else {
			v.items = append(v.items, []string{string(name[1:]), string(content)}[:v.stride()]...)
		}
	}
	if v.kind == kindString {
		v.items = []string{string(bytes.Join(pieces, nil))}
	}
	if v.digest() != record.items[0] {
		return nil
	}
	return v
}
