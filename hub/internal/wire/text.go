package wire

import (
	"encoding/binary"
	"math"
	"sync"
)

var frames = sync.Pool{New: func() any { return new([]byte) }}

// WriteText sends a text message as one frame, in one system call. A server's frames aren't masked, so that is only a
// header before the message. Going round the WebSocket library saves its two locks, and a buffer for each socket.
func (c *Conn) WriteText(message []byte) error {
	const finalText, twoByteLength, eightByteLength = 0x81, 126, 127
	buffer := frames.Get().(*[]byte)
	defer frames.Put(buffer)
	frame := append((*buffer)[:0], finalText)
	switch n := len(message); {
	case n < twoByteLength:
		frame = append(frame, byte(n))
	case n <= math.MaxUint16:
		frame = binary.BigEndian.AppendUint16(append(frame, twoByteLength), uint16(n))
	default:
		frame = binary.BigEndian.AppendUint64(append(frame, eightByteLength), uint64(n))
	}
	*buffer = append(frame, message...)
	_, err := c.Write(*buffer)
	return err
}
