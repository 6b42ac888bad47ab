package pngread

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// Signature starts every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

// ErrPointer is the error for a file that git has not fetched.
var ErrPointer = errors.New("it is a Git LFS pointer, not the image; run git lfs pull")

// A Chunk is a part of a PNG file. Its body shares the file's bytes.
type Chunk struct {
	Kind string
	Body []byte
}

// chunkOverhead is the bytes of a chunk's length, kind and checksum.
const chunkOverhead = 12

// Chunks splits a file up to its end marker, and checks every checksum.
func Chunks(data []byte) ([]Chunk, error) {
	rest, isPNG := bytes.CutPrefix(data, []byte(Signature))
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, ErrPointer
	case !isPNG:
		return nil, errors.New("it is not a PNG file")
	}
	var chunks []Chunk
	for {
		if len(rest) < chunkOverhead || uint64(binary.BigEndian.Uint32(rest)) > uint64(len(rest)-chunkOverhead) {
			return nil, damaged("it is cut short")
		}
		end := 8 + int(binary.BigEndian.Uint32(rest))
		chunk := Chunk{string(rest[4:8]), rest[8:end:end]}
		if crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]) {
			return nil, damaged("the checksum of its %q chunk is wrong", chunk.Kind)
		}
		if chunk.Kind == "IEND" {
			return chunks, nil
		}
		chunks, rest = append(chunks, chunk), rest[end+4:]
	}
}

func (c Chunk) appendTo(file []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(c.Body)))
	start := len(file)
	file = append(append(file, c.Kind...), c.Body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// Join is the reverse of Chunks.
func Join(chunks ...Chunk) []byte {
	file := []byte(Signature)
	for _, c := range chunks {
		file = c.appendTo(file)
	}
	return Chunk{Kind: "IEND"}.appendTo(file)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the PNG image is damaged: %w", fmt.Errorf(format, args...))
}
