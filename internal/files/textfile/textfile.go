// Package textfile reads text as people's editors save it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns a file as UTF-8 with "\n" line ends and no byte-order mark.
// It knows UTF-16, and takes bytes that are not UTF-8 for Windows-1252.
func Decode(data []byte) string {
	var from encoding.Encoding
	head := [2]byte{1, 1} // neither a mark nor half of an ASCII letter, where the file is shorter
	copy(head[:], data)
	switch {
	case (head[0] == 0xff && head[1] == 0xfe) || (head[0] != 0 && head[1] == 0):
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case (head[0] == 0xfe && head[1] == 0xff) || (head[0] == 0 && head[1] != 0):
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !utf8.Valid(data):
		from = charmap.Windows1252
	}
	if from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	text := string(bytes.TrimPrefix(data, []byte("\ufeff")))
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
