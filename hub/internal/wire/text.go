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
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	*frame = append(appendHeader((*frame)[:0], len(message)), message...)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.saidClose { // a browser takes any later frame for an error
		return nil
	}
	_, err := c.write(*frame)
	return err
}

func appendHeader(b []byte, length int) []byte {
	const finalText, twoByteLength, eightByteLength = 0x81, 126, 127
	switch {
	case length < twoByteLength:
		return append(b, finalText, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(b, finalText, twoByteLength), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(b, finalText, eightByteLength), uint64(length))
}
