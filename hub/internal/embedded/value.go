package embedded

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"time"
)

// The kinds of value, as the file has them.
const (
	kindString    = 's'
	kindHash      = 'h'
	kindSet       = 'e'
	kindSortedSet = 'z'
	// apart is added to the kind of a record that stands for a large value. See parts.go.
	apart = 0x80
)

// A value is all that a key holds.
type value struct {
	kind   byte
	expiry int64
	// items are a string; a hash's fields, each followed by its value; a set's members; or a sorted set's, each followed
	// by its score in decimal. Fields and members are in the order of their bytes.
	items []string
}

// A change is a key's new value, or nil if it is gone.
type change struct {
	key   string
	value *value
}

// footprint is roughly what a key with this value takes of the heap, which a test holds it to. Its bytes count two
// thirds as much again, for the file's pages in memory.
func (v *value) footprint() int64 {
	size := 420
	if v.kind != kindString {
		size += 300 + 40*len(v.items)
	}
	for _, item := range v.items {
		size += len(item) + 2*len(item)/3
	}
	return int64(size)
}

// read returns a key's value, or nil. Having asked for the type, it can meet no error. No command makes any other type.
func (s *Server) read(key string) *value {
	v := &value{expiry: s.expiry(key)}
	if text, isText := s.tables.texts[key]; isText {
		v.kind, v.items = kindString, []string{text}
		return v
	}
	switch s.keys.Type(key) {
	case "hash":
		fields, _ := s.keys.HKeys(key)
		v.kind = kindHash
		for _, field := range fields {
			v.items = append(v.items, field, s.keys.HGet(key, field))
		}
	case "set":
		v.kind = kindSet
		v.items, _ = s.keys.Members(key)
	case "zset":
		scores, _ := s.keys.SortedSet(key)
		v.kind = kindSortedSet
		for _, member := range slices.Sorted(maps.Keys(scores)) {
			v.items = append(v.items, member, strconv.FormatFloat(scores[member], 'f', -1, 64))
		}
	default:
		return nil
	}
	return v
}

// write gives a new key its value. Only a key of another type could fail it.
func (s *Server) write(key string, v *value) {
	switch v.kind {
	case kindString:
		_ = s.keys.Set(key, v.items[0])
	case kindHash:
		s.keys.HSet(key, v.items...)
	case kindSet:
		_, _ = s.keys.SetAdd(key, v.items...)
	case kindSortedSet:
		for i := 0; i < len(v.items); i += 2 {
			score, _ := strconv.ParseFloat(v.items[i+1], 64)
			_, _ = s.keys.ZAdd(key, score, v.items[i])
		}
	}
	s.tables.lives[key] = time.Duration(v.expiry)
}

// A value's bytes are a checksum (4), the kind (1), the expiry (8), and the items, each after its length as a uvarint.
// The checksum covers the key and the rest, because bbolt has none for what its pages hold.
const headerSize = 13

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, rest []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, rest)
}

func (v *value) encode(key []byte) []byte {
	data := append(make([]byte, 0, headerSize+v.size()), 0, 0, 0, 0, v.kind)
	data = v.appendItems(binary.BigEndian.AppendUint64(data, uint64(v.expiry)))
	binary.BigEndian.PutUint32(data, checksum(key, data[4:]))
	return data
}

func (v *value) appendItems(data []byte) []byte {
	for _, item := range v.items {
		data = append(binary.AppendUvarint(data, uint64(len(item))), item...)
	}
	return data
}

// size is about how many bytes the items take.
func (v *value) size() (size int) {
	for _, item := range v.items {
		size += 2 + len(item)
	}
	return size
}

// decode returns nil for bytes that encode didn't write.
func decode(key, data []byte) *value {
	if len(data) < headerSize || binary.BigEndian.Uint32(data) != checksum(key, data[4:]) {
		return nil
	}
	v := &value{kind: data[4], expiry: int64(binary.BigEndian.Uint64(data[5:]))}
	v.items = make([]string, 0, min(len(data)/8, 16))
	for at, text := headerSize, string(data); at < len(data); { // the items share one copy
		length, width := binary.Uvarint(data[at:])
		at += width
		if width <= 0 || length > uint64(len(data)-at) {
			return nil
		}
		v.items = append(v.items, text[at:at+int(length)])
		at += int(length)
	}
	switch {
	case (v.kind == kindString || v.kind&apart != 0) && len(v.items) == 1, v.kind == kindSet:
	case (v.kind == kindHash || v.kind == kindSortedSet) && len(v.items)%2 == 0:
	default:
		return nil
	}
	return v
}
