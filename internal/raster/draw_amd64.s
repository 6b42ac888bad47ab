// The AVX2 twins of kernel.go. This file holds their constants and steps, and
// draw_amd64.h their common body. No fused multiply-add may be used.

#include "textflag.h"
#include "go_asm.h"
#include "lanes_amd64.h"

LANES(one, 0x3f800000)
LANES(half, 0x3f000000)
LANES(quarter, 0x3e800000)
LANES(blockWidth, 4)
LANES(blockHeight, 2)
LANES(magnitude, 0x7fffffff)
LANES(flipLeft, 0x00ff00ff)  // turns the bytes f, f, f, f into 255-f, f, 255-f, f
LANES(flipUpper, 0x000000ff) // turns the words f, f into 255-f, f
LANES(bias, 0x007f0080)      // 128*255*255, which storing texels less 128 took away
LANES(perSample, 0x33818305) // 1/fullSample
LANES(rampEnd, 0x43ff8000)   // RampSize-1
LANES(lumaR, 0x3e59b3d0)
LANES(lumaG, 0x3f371759)
LANES(lumaB, 0x3d93dd98)

// The x of each lane within a block.
DATA laneX<>+0(SB)/8, $0x0000000100000000
DATA laneX<>+8(SB)/8, $0x0000000300000002
DATA laneX<>+16(SB)/8, $0x0000000100000000
DATA laneX<>+24(SB)/8, $0x0000000300000002
GLOBL laneX<>(SB), RODATA|NOPTR, $32

// The y of each lane within a block.
DATA laneY<>+0(SB)/8, $0x0000000000000000
DATA laneY<>+8(SB)/8, $0x0000000000000000
DATA laneY<>+16(SB)/8, $0x0000000100000001
DATA laneY<>+24(SB)/8, $0x0000000100000001
GLOBL laneY<>(SB), RODATA|NOPTR, $32

// Copies the top byte of a coordinate's fraction to its four bytes.
DATA acrossBytes<>+0(SB)/8, $0x0505050501010101
DATA acrossBytes<>+8(SB)/8, $0x0d0d0d0d09090909
DATA acrossBytes<>+16(SB)/8, $0x0505050501010101
DATA acrossBytes<>+24(SB)/8, $0x0d0d0d0d09090909
GLOBL acrossBytes<>(SB), RODATA|NOPTR, $32

// Copies the top byte of a coordinate's fraction to its two words.
DATA downWords<>+0(SB)/8, $0x8005800580018001
DATA downWords<>+8(SB)/8, $0x800d800d80098009
DATA downWords<>+16(SB)/8, $0x8005800580018001
DATA downWords<>+24(SB)/8, $0x800d800d80098009
GLOBL downWords<>(SB), RODATA|NOPTR, $32

// The shares of u in u, v, u+v and u-v.
DATA uShare<>+0(SB)/8, $0x000000003f800000
DATA uShare<>+8(SB)/8, $0x3f8000003f800000
GLOBL uShare<>(SB), RODATA|NOPTR, $16

// The shares of v in the same.
DATA vShare<>+0(SB)/8, $0x3f80000000000000
DATA vShare<>+8(SB)/8, $0xbf8000003f800000
GLOBL vShare<>(SB), RODATA|NOPTR, $16

// Takes pixels to blocks: a span's start in the low half, and minus its end in the high half.
DATA toBlocks<>+0(SB)/8, $0x3e8000003e800000
DATA toBlocks<>+8(SB)/8, $0x3e8000003e800000
DATA toBlocks<>+16(SB)/8, $0xbe800000be800000
DATA toBlocks<>+24(SB)/8, $0xbe800000be800000
GLOBL toBlocks<>(SB), RODATA|NOPTR, $32

// 0.9 rounds a span's start up to a pixel, and 0.1 takes in the pixel at its end.
DATA spanSlack<>+0(SB)/8, $0x3f6666663f666666
DATA spanSlack<>+8(SB)/8, $0x3f6666663f666666
DATA spanSlack<>+16(SB)/8, $0x3dcccccd3dcccccd
DATA spanSlack<>+24(SB)/8, $0x3dcccccd3dcccccd
GLOBL spanSlack<>(SB), RODATA|NOPTR, $32

// The stack frame. Vectors are at R13, which is aligned to 32 bytes.
#define INDICES 0     // twice the index of each lane's word
#define ROW_U 32      // u of the row's first block
#define ROW_V 64
#define DOWN_U 96     // the step of u from one row of blocks to the next
#define DOWN_V 128
#define SIDES 160     // where the octagon's sides cross this row, as toBlocks has them
#define SLOPES 192
#define LIMITS 224    // the quad's box, likewise
#define ROW_X 256     // x of the row's first block
#define PIXEL_X 288
#define PIXEL_Y 320
#define NEXT 384      // the next entry of the order
#define END 392
#define WIDTH 400     // of the quad's box, in blocks
#define EDGE 408

// DIRECTIONS sets into to u, v, u+v and u-v, from 16.16 integers in all lanes. It changes v.
#define DIRECTIONS(u, v, into) \
	VCVTDQ2PS u, into; \
	VCVTDQ2PS v, v; \
	VMULPS    uShare<>(SB), into, into; \
	VMULPS    vShare<>(SB), v, v; \
	VADDPS    v, into, into

// LOAD_LANE puts the word of one lane into Y10. It changes Y11.
#define LOAD_LANE(words, lane) \
	MOVL         (INDICES+4*lane)(R13), AX; \
	VPBROADCASTD (words)(AX*2), Y11; \
	VPBLENDD     $(1<<lane), Y11, Y10, Y10

// LOAD_WORDS loads one word for each lane into Y10. A gather is slower on most CPUs.
#define LOAD_WORDS(words) \
	MOVL         INDICES(R13), AX; \
	VPBROADCASTD (words)(AX*2), Y10; \
	LOAD_LANE(words, 1); \
	LOAD_LANE(words, 2); \
	LOAD_LANE(words, 3); \
	LOAD_LANE(words, 4); \
	LOAD_LANE(words, 5); \
	LOAD_LANE(words, 6); \
	LOAD_LANE(words, 7)

#define LOAD_PAIR(table, lane, low, whole) \
	MOVL        (INDICES+4*lane)(R13), AX; \
	VMOVDQU     (table)(AX*8), low; \
	MOVL        (INDICES+4*lane+16)(R13), AX; \
	VINSERTI128 $1, (table)(AX*8), whole, whole

// LOAD_COLORS loads four values for each lane, and sorts them into
// red in Y13, green in Y14, blue in Y11 and alpha in Y10. It changes Y12.
#define LOAD_COLORS(table) \
	LOAD_PAIR(table, 0, X10, Y10); \
	LOAD_PAIR(table, 1, X11, Y11); \
	LOAD_PAIR(table, 2, X12, Y12); \
	LOAD_PAIR(table, 3, X13, Y13); \
	VPUNPCKLDQ  Y11, Y10, Y14; \
	VPUNPCKHDQ  Y11, Y10, Y10; \
	VPUNPCKLDQ  Y13, Y12, Y11; \
	VPUNPCKHDQ  Y13, Y12, Y12; \
	VPUNPCKLQDQ Y11, Y14, Y13; \
	VPUNPCKHQDQ Y11, Y14, Y14; \
	VPUNPCKLQDQ Y12, Y10, Y11; \
	VPUNPCKHQDQ Y12, Y10, Y10

// FILTER is filter, with the weights in Y8 and Y9.
#define FILTER(word) \
	VPMADDUBSW word, Y8, word; \
	VPMADDWD   Y9, word, word; \
	VPADDD     bias<>(SB), word, word; \
	VCVTDQ2PS  word, word

// ADD_LIGHT adds value times tint to a channel of the block. It changes Y12.
#define ADD_LIGHT(value, tint, channel) \
	VMULPS  value, tint, Y12; \
	VADDPS  channel(DI), Y12, Y12; \
	VMOVUPS Y12, channel(DI)

// OVER leaves in Y12 value times tint, plus a channel of the block times Y9. It changes Y8.
#define OVER(value, tint, channel) \
	VMULPS value, tint, Y12; \
	VMULPS channel(DI), Y9, Y8; \
	VADDPS Y8, Y12, Y12

// OVER_ALPHA blends the alpha in Y10, and leaves in Y9 how much of the block is kept. It changes Y8 and Y12.
#define OVER_ALPHA \
	VMULPS  Y10, Y7, Y12; \
	VMOVUPS one<>(SB), Y9; \
	VSUBPS  Y12, Y9, Y9; \
	VMULPS  Block_A(DI), Y9, Y8; \
	VADDPS  Y8, Y12, Y12; \
	VMOVUPS Y12, Block_A(DI)

#define SATURATE(value, zero) \
	VMAXPS zero, value, value; \
	VMINPS one<>(SB), value, value

// func drawMonoLightAVX2(job *drawJob)
TEXT ·drawMonoLightAVX2(SB), 0, $448-8
	MOVQ job+0(FP), R8

#define MONO
#define LIGHT
#include "draw_amd64.h"
#undef MONO
#undef LIGHT

	RET

// func drawMonoOverAVX2(job *drawJob)
TEXT ·drawMonoOverAVX2(SB), 0, $448-8
	MOVQ job+0(FP), R8

#define MONO
#include "draw_amd64.h"
#undef MONO

	RET

// func drawColorLightAVX2(job *drawJob)
TEXT ·drawColorLightAVX2(SB), 0, $448-8
	MOVQ job+0(FP), R8

#define COLOR
#define LIGHT
#include "draw_amd64.h"
#undef COLOR
#undef LIGHT

	RET

// func drawColorOverAVX2(job *drawJob)
TEXT ·drawColorOverAVX2(SB), 0, $448-8
	MOVQ job+0(FP), R8

#define COLOR
#include "draw_amd64.h"
#undef COLOR

	RET

// func drawShadedAVX2(job *drawJob)
TEXT ·drawShadedAVX2(SB), 0, $448-8
	MOVQ job+0(FP), R8

#define SHADED
#include "draw_amd64.h"
#undef SHADED

	RET
