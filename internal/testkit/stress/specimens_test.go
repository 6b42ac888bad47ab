package stress

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

const (
	unityEffect     = "unity/Assets/Main.prefab"
	godotEffect     = "godot/solid.tscn"
	flatGodotEffect = "godot/flat.tscn"
)

// specimens returns small files that use as much as they can of each reader: the text in testdata, and some that are binary.
func specimens(t testing.TB) fstest.MapFS {
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(255 - 3*i)
	}
	var dot bytes.Buffer
	if err := png.Encode(&dot, picture); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"godot/dot.png": {Data: dot.Bytes()}, "unity/Assets/Dot.png": {Data: dot.Bytes()}, "native/dot.png": {Data: dot.Bytes()},
		"native/dot.tga": {Data: []byte(mappedTGA)}, "native/dot.psd": {Data: []byte(packedPSD)},
		"native/font.ttf": {Data: font()}, "native/colors.ase": {Data: []byte(swatches)},
	}
	folder := os.DirFS("testdata/specimens")
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

const (
	// 2x2 pixels in runs, from two colours.
	mappedTGA = "\x00\x01\x09\x00\x00\x02\x00\x20\x00\x00\x00\x00\x02\x00\x02\x00\x08\x08" + "\xff\x80\x00\xff\x00\x80\xff\x80" + "\x81\x00\x01\x01\x00"
	// 2x1 pixels of RGBA in runs, with a layer.
	packedPSD = "8BPS\x00\x01\x00\x00\x00\x00\x00\x00\x00\x04\x00\x00\x00\x01\x00\x00\x00\x02\x00\x08\x00\x03" +
		"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x06\x00\x00\x00\x02\xff\xff" +
		"\x00\x01\x00\x02\x00\x02\x00\x02\x00\x03" + "\xff\xff\xff\xcc\xff\xaa\x01\xff\x99"
	// One orange.
	swatches = "ASEF\x00\x01\x00\x00\x00\x00\x00\x01" + "\x00\x01\x00\x00\x00\x16\x00\x01\x00\x00RGB \x3f\x80\x00\x00\x3f\x00\x00\x00\x00\x00\x00\x00\x00\x02"
)

// font returns a TrueType font in which A has a curve, B is A at half its size, and the two are kerned.
// It is so small that most changes to it matter.
func font() []byte {
	tables := map[string][]int16{
		"cmap": {0, 1, 3, 1, 0, 12, 6, 14, 0, 'A', 2, 1, 2},
		"glyf": {
			1, 0, 0, 800, 900, 3, 0, 0x0101, 0x0001, 0, 800, 0, -400, 0, 0, 900, 0,
			-1, 0, 0, 800, 900, 0x000b, 1, 100, 0, 0x2000,
		},
		"head": {1, 9: 1000, 20: 800, 900, 26: 0},
		"hhea": {1, 0, 900, 17: 3},
		"hmtx": {500, 0, 900, 0, 600, 0},
		"kern": {0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -50},
		"loca": {0, 0, 17, 27},
		"maxp": {1, 0, 3, 15: 0},
		"post": {3, 15: 0},
	}
	const headerBytes, entryBytes = 12, 16
	directory, body := []byte{0, 1, 0, 0, 0, byte(len(tables)), 0, 0, 0, 0, 0, 0}, []byte{}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		directory = append(directory, tag+"\x00\x00\x00\x00"...)
		directory = binary.BigEndian.AppendUint32(directory, uint32(headerBytes+entryBytes*len(tables)+len(body)))
		directory = binary.BigEndian.AppendUint32(directory, uint32(2*len(tables[tag])))
		for _, word := range tables[tag] {
			body = binary.BigEndian.AppendUint16(body, uint16(word))
		}
		body = append(body, make([]byte, len(body)%4)...)
	}
	return append(directory, body...)
}
