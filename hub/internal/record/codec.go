package record

import "encoding/binary"

// A codec moves values between Go and a record's bytes, in one direction or the other. While it writes, it only reads
// the values that it is pointed to, so a record can be encoded as others view it.
type codec struct {
	reading bool
	out     []byte
	in      string
	// failed is set by the first read past the end. Later reads give zeros.
	failed bool
}

func (c *codec) byte(b byte) byte {
	switch {
	case !c.reading:
		c.out = append(c.out, b)
	case c.in == "":
		b, c.failed = 0, true
	default:
		b, c.in = c.in[0], c.in[1:]
	}
	return b
}

// small is one signed byte.
func (c *codec) small(n *int8) {
	if b := c.byte(byte(*n)); c.reading {
		*n = int8(b)
	}
}

// flags are the bits of one byte, the first lowest.
func (c *codec) flags(flags ...*bool) {
	var bits byte
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	bits = c.byte(bits)
	if c.reading {
		for i, flag := range flags {
			*flag = bits&(1<<i) != 0
		}
	}
}

// number is a zigzag varint.
func number[T ~int | ~int64 | ~uint64](c *codec, n *T) {
	if !c.reading {
		c.out = binary.AppendVarint(c.out, int64(*n))
		return
	}
	var zigzag uint64
	for shift := 0; shift < 64; shift += 7 {
		b := c.byte(0)
		zigzag |= uint64(b&0x7f) << shift
		if b < 0x80 {
			*n = T(int64(zigzag>>1) ^ -int64(zigzag&1))
			return
		}
	}
	c.failed = true
}

func numbers(c *codec, ns ...*int) {
	for _, n := range ns {
		number(c, n)
	}
}

// length is a number. Each thing counted takes a byte at least, so a damaged one can't ask for much memory.
func (c *codec) length(n int) int {
	number(c, &n)
	if c.reading && (n < 0 || n > len(c.in)) {
		n, c.failed = 0, true
	}
	return n
}

// text is a length and that many bytes.
func text[T ~string](c *codec, s *T) {
	if n := c.length(len(*s)); c.reading {
		*s, c.in = T(c.in[:n]), c.in[n:]
	} else {
		c.out = append(c.out, *s...)
	}
}

// list is a length, which it returns. The caller then goes through the items.
func list[T any](c *codec, items *[]T) int {
	n := c.length(len(*items))
	if c.reading {
		*items = nil
		if n > 0 {
			*items = make([]T, n)
		}
	}
	return n
}
