package cocos

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"
	"unicode/utf16"
)

// A binary plist can refer to one object many times, so a general decoder can
// be made to expand a small file without end. This one never leaves the top dictionary.

func isBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("bplist0")) }

// The kinds of object, from the high half of an object's first byte.
const (
	binarySimple  = 0x0
	binaryInteger = 0x1
	binaryReal    = 0x2
	binaryData    = 0x4
	binaryASCII   = 0x5
	binaryUTF16   = 0x6
	binaryDict    = 0xd
)

type binaryPlist struct {
	data                       []byte
	table, offsetSize, refSize uint64
	budget                     uint64 // bytes that may still be read, which bounds repeated references
	damaged                    bool
}

func (f *fields) parseBinary(data []byte) error {
	const trailerSize = 32
	p := &binaryPlist{data: data, budget: 4*uint64(len(data)) + 1<<16}
	trailer := uint64(max(len(data)-trailerSize, 0))
	p.offsetSize, p.refSize, p.table = p.number(trailer+6, 1), p.number(trailer+7, 1), p.number(trailer+24, 8)
	kind, count, at := p.object(p.number(trailer+16, 8))
	if kind != binaryDict && !p.damaged {
		return errors.New("this plist is not a particle effect: it does not hold a dictionary")
	}
	for i := uint64(0); i < min(count, mostFields) && !p.damaged; i++ {
		key, value := p.number(at+i*p.refSize, p.refSize), p.number(at+(count+i)*p.refSize, p.refSize)
		f.set(p.text(key), p.text(value), -1)
	}
	if p.damaged {
		return errors.New("the binary plist is damaged or cut short")
	}
	return nil
}

func (p *binaryPlist) bytes(at, length uint64) []byte {
	if size := uint64(len(p.data)); at > size || length > size-at || length > p.budget {
		p.damaged = true
		return nil
	}
	p.budget -= length
	return p.data[at : at+length]
}

func (p *binaryPlist) number(at, length uint64) (n uint64) {
	for _, b := range p.bytes(at, length) {
		n = n<<8 | uint64(b)
	}
	return n
}

// object returns an object's kind, its count or size code, and where its content starts.
func (p *binaryPlist) object(ref uint64) (kind, count, at uint64) {
	at = p.number(p.table+ref*p.offsetSize, p.offsetSize)
	marker := p.number(at, 1)
	kind, count, at = marker>>4, marker&15, at+1
	if kind >= binaryData && count == 15 {
		size := uint64(1) << (p.number(at, 1) & 3)
		count, at = p.number(at+1, size), at+1+size
	}
	return kind, count, at
}

// text returns a plain value as XML would write it, and "" for a container.
func (p *binaryPlist) text(ref uint64) string {
	switch kind, count, at := p.object(ref); kind {
	case binarySimple:
		return strconv.FormatBool(count == 9)
	case binaryInteger:
		return strconv.FormatInt(int64(p.number(at, 1<<count)), 10)
	case binaryReal:
		if count == 2 {
			return strconv.FormatFloat(float64(math.Float32frombits(uint32(p.number(at, 4)))), 'g', -1, 64)
		}
		return strconv.FormatFloat(math.Float64frombits(p.number(at, 8)), 'g', -1, 64)
	case binaryData:
		return base64.StdEncoding.EncodeToString(p.bytes(at, count))
	case binaryASCII:
		return string(p.bytes(at, count))
	case binaryUTF16:
		var units []uint16
		for pair := range slices.Chunk(p.bytes(at, 2*count), 2) {
			units = append(units, binary.BigEndian.Uint16(pair))
		}
		return string(utf16.Decode(units))
	}
	return ""
}
