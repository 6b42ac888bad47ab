package encode

import (
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// deflateLevel is the last of klauspost/compress's fast levels. The next is several times slower.
const deflateLevel = 6

var deflaters = sync.Pool{New: func() any {
	deflater, _ := zlib.NewWriterLevel(nil, deflateLevel) // which fails only for an unknown level
	return deflater
}}

// deflate writes one zlib stream of some parts, which it asks for in order.
func deflate(w io.Writer, parts int, part func(i int) []byte) error {
	deflater, _ := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(w)
	for i := range parts {
		if _, err := deflater.Write(part(i)); err != nil {
			return err
		}
	}
	return deflater.Close()
}
