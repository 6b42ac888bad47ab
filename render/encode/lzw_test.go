package encode

import (
	"bytes"
	stdlzw "compress/lzw"
	"io"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// The input ends just as the table has reached each size at which the width of a code changes, or it is cleared.
func TestLZWAtTheLimitsOfItsTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		depth := rapid.IntRange(2, 8).Draw(t, "depth")
		stop := min(1<<rapid.IntRange(depth+1, lzwBits).Draw(t, "width")+rapid.IntRange(-2, 2).Draw(t, "offset"), lzwCodes)
		turnsAfter, values := rapid.IntRange(0, 3).Draw(t, "turns after"), rapid.IntRange(2, 1<<depth).Draw(t, "values")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var (
			z       lzw
			indices []byte
		)
		z.begin(uint(depth))
		code := noString
		for reached := false; len(indices) == 0 || !reached || turnsAfter > 0; reached = reached || z.next >= stop {
			before := z.next
			indices = append(indices, byte(random.IntN(values)))
			if code = z.push(code, int(indices[len(indices)-1])); reached && z.next != before {
				turnsAfter--
			}
		}
		var codes []byte
		for blocks := z.end(nil, code)[1:]; blocks[0] > 0; blocks = blocks[1+int(blocks[0]):] {
			codes = append(codes, blocks[1:1+int(blocks[0])]...)
		}
		got, err := io.ReadAll(stdlzw.NewReader(bytes.NewReader(codes), stdlzw.LSB, depth))
		if err != nil || !bytes.Equal(got, indices) {
			t.Fatalf("compress/lzw reads %d other indices for %d: %v", len(got), len(indices), err)
		}
	})
}
