package encode

import "encoding/binary"

// littleEndian appends values of 16 bits.
func littleEndian(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.LittleEndian.AppendUint16(to, uint16(v))
	}
	return to
}

// triples appends values of 24 bits.
func triples(to []byte, values ...int) []byte {
	for _, v := range values {
		to = append(to, byte(v), byte(v>>8), byte(v>>16))
	}
	return to
}

// bigEndian returns values of 32 bits.
func bigEndian(values ...int) (words []byte) {
	for _, v := range values {
		words = binary.BigEndian.AppendUint32(words, uint32(v))
	}
	return words
}
