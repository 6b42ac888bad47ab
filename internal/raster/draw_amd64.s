//go:build !noasm

// The AVX2 twins of kernel.go. This file holds their constants and steps, and
// draw_amd64.h, with the files that it includes, their common body.
// No fused multiply-add may be used.

#include "textflag.h"
#include "go_asm.h"
#include "lanes_amd64.h"

LANES(one, 0x3f800000)
LANES(half, 0x3f000000)
LANES(quarter, 0x3e800000)
LANES(eight, 8)
LANES(lowHalf, 0x0000ffff)
LANES(magnitude, 0x7fffffff)
LANES(flipLeft, 0x00ff00ff)  // turns the bytes f, f, f, f into 255-f, f, 255-f, f
LANES(flipUpper, 0x000000ff) // turns the words f, f into 255-f, f
LANES(bias, 0x007f0080)      // 128*255*255, which storing texels less 128 took away
LANES(farBlock, 0x43ff8000)   // 511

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

// A patch is the words at (0, 0), (0, 2), (2, 0) and (2, 2), which hold 4x4 texels. Where a word's
// four bytes lie in it is the sum of an entry for the word's column and one for its row.
DATA patchColumns<>+0(SB)/8, $0x0801080101000100
DATA patchColumns<>+8(SB)/8, $0x0000000009080908
DATA patchColumns<>+16(SB)/8, $0x0801080101000100
DATA patchColumns<>+24(SB)/8, $0x0000000009080908
GLOBL patchColumns<>(SB), RODATA|NOPTR, $32

// The entries for rows.
DATA patchRows<>+0(SB)/8, $0x0404020202020000
DATA patchRows<>+8(SB)/8, $0x0000000006060404
DATA patchRows<>+16(SB)/8, $0x0404020202020000
DATA patchRows<>+24(SB)/8, $0x0000000006060404
GLOBL patchRows<>(SB), RODATA|NOPTR, $32

// 0 to 7.
DATA counting<>+0(SB)/8, $0x0000000100000000
DATA counting<>+8(SB)/8, $0x0000000300000002
DATA counting<>+16(SB)/8, $0x0000000500000004
DATA counting<>+24(SB)/8, $0x0000000700000006
GLOBL counting<>(SB), RODATA|NOPTR, $32

// The stack frame, from R13, which is aligned to 32 bytes.
#define INDICES 0  // twice the index of each lane's word
#define NEXT 128   // the next entry of the order
#define END 136

// The list of blocks is five arrays, each with room for a tile and then some. An entry holds
// what to add to the box's first block: bytes, u and v. The last two are the words of its patches.
#define LIST_BYTES (4*const_listLength)
#define LIST_BLOCK 160
#define LIST_U (LIST_BLOCK+LIST_BYTES)
#define LIST_V (LIST_U+LIST_BYTES)
#define LIST_LEFT (LIST_V+LIST_BYTES)
#define LIST_RIGHT (LIST_LEFT+LIST_BYTES)

// ADD_STEPS adds to u and v their change over x and y pixels, with the steps in Y4-Y7. It changes Y10 and Y11.
#define ADD_STEPS(x, y, u, v, toU, toV) \
	VPMULLD x, Y4, Y10; \
	VPMULLD y, Y6, Y11; \
	VPADDD  u, Y10, Y10; \
	VPADDD  Y11, Y10, toU; \
	VPMULLD x, Y5, Y10; \
	VPMULLD y, Y7, Y11; \
	VPADDD  v, Y10, Y10; \
	VPADDD  Y11, Y10, toV

// LIST_SMALL lists eight blocks of the smallBox at AX. Y12 holds the bytes of half a row.
#define LIST_SMALL(offset) \
	VMOVDQU (smallBox_x+offset)(AX), Y8; \
	VMOVDQU (smallBox_y+offset)(AX), Y9; \
	VPMULLD Y8, Y4, Y2; \
	VPMULLD Y9, Y6, Y10; \
	VPMULLD Y8, Y5, Y3; \
	VPMULLD Y9, Y7, Y11; \
	VPADDD  Y10, Y2, Y2; \
	VPADDD  Y11, Y3, Y3; \
	VMOVDQA Y2, (LIST_U+offset)(R13); \
	VMOVDQA Y3, (LIST_V+offset)(R13); \
	VPMULLD Y9, Y12, Y10; \
	VPSLLD  $5, Y8, Y11; \
	VPADDD  Y11, Y10, Y10; \
	VMOVDQA Y10, (LIST_BLOCK+offset)(R13)

// LIST_RUN lists the eight blocks of a row whose columns are in Y8, and moves Y8 on.
#define LIST_RUN(offset) \
	VPMULLD Y8, Y4, Y9; \
	VPMULLD Y8, Y5, Y10; \
	VPSLLD  $7, Y8, Y11; \
	VPADDD  Y12, Y9, Y9; \
	VPADDD  Y13, Y10, Y10; \
	VPADDD  Y14, Y11, Y11; \
	VMOVDQU Y9, (LIST_U+offset)(DI); \
	VMOVDQU Y10, (LIST_V+offset)(DI); \
	VMOVDQU Y11, (LIST_BLOCK+offset)(DI); \
	VPADDD  eight<>(SB), Y8, Y8

// DIRECTIONS sets into to u, v, u+v and u-v, from 16.16 integers in all lanes. It changes X11.
#define DIRECTIONS(u, v, into) \
	VCVTDQ2PS u, into; \
	VCVTDQ2PS v, X11; \
	VMULPS    uShare<>(SB), into, into; \
	VMULPS    vShare<>(SB), X11, X11; \
	VADDPS    X11, into, into

// COORDINATES finds the block of the entry at BX, and its u and v.
#define COORDINATES \
	MOVL         LIST_BLOCK(BX), DI; \
	ADDQ         SI, DI; \
	VPBROADCASTD LIST_U(BX), Y8; \
	VPBROADCASTD LIST_V(BX), Y9; \
	VPADDD       Y0, Y8, Y8; \
	VPADDD       Y1, Y9, Y9

// LOCATE finds each lane's word. It changes Y12.
#define LOCATE(last, strides) \
	VPSRLD   $16, Y8, Y12; \
	VPBLENDW $0xaa, Y9, Y12, Y12; \
	VPMINUW  last, Y12, Y12; \
	VPMADDWD strides, Y12, Y12; \
	VMOVDQA  Y12, INDICES(R13)

#define WEIGHTS(across, down, flip) \
	VPSHUFB across, Y8, Y8; \
	VPSHUFB down, Y9, Y9; \
	VPXOR   flip, Y8, Y8; \
	VPXOR   flipUpper<>(SB), Y9, Y9

// SPREAD compares with two texels how far a coordinate ranges over some steps across and one down.
#define SPREAD(perX, perY, steps) \
	MOVL    perX(R9), AX; \
	NEGL    AX; \
	CMOVLLT perX(R9), AX; \
	MOVL    perY(R9), CX; \
	NEGL    CX; \
	CMOVLLT perY(R9), CX; \
	IMUL3L  $steps, AX, AX; \
	ADDL    CX, AX; \
	CMPL    AX, $(2*const_texelOne)

// LEAST moves the least of a coordinate's lanes, which may have wrapped, to another register. It changes Y10 and Y11.
#define LEAST(lanes, least) \
	VPXOR      Y10, Y10, Y10; \
	VPERMD     lanes, Y10, least; \
	VPSUBD     least, lanes, lanes; \
	VPERM2I128 $1, lanes, lanes, Y10; \
	VPMINSD    lanes, Y10, Y10; \
	VPSHUFD    $0x1b, Y10, Y11; \
	VPMINSD    Y11, Y10, Y10; \
	VPSHUFD    $0, Y10, Y10; \
	VPADDD     Y10, least, least; \
	VPSUBD     Y10, lanes, lanes

// LEAST_OF_HALVES puts a coordinate's lanes in the order of 2x2 halves, and is then LEAST for each half.
#define LEAST_OF_HALVES(lanes, least) \
	VPERMQ  $0xd8, lanes, lanes; \
	VPSHUFD $0, lanes, least; \
	VPSUBD  least, lanes, lanes; \
	VPSHUFD $0x4e, lanes, Y10; \
	VPMINSD lanes, Y10, Y10; \
	VPSHUFD $0xb1, Y10, Y11; \
	VPMINSD Y11, Y10, Y10; \
	VPADDD  Y10, least, least; \
	VPSUBD  Y10, lanes, lanes

// LIST_INDICES lists the words of eight entries, at an offset u, v from each. It changes Y12 and Y13.
#define LIST_INDICES(u, v, to) \
	VPADDD   LIST_U(BX), u, Y12; \
	VPADDD   LIST_V(BX), v, Y13; \
	VPSRLD   $16, Y12, Y12; \
	VPBLENDW $0xaa, Y13, Y12, Y12; \
	VPMINUW  level_last(R10), Y12, Y12; \
	VPMADDWD level_strides(R10), Y12, Y12; \
	VMOVDQA  Y12, to(BX)

// INDEX_PAIR loads the indices of two lanes into R14 and AX.
#define INDEX_PAIR(lane) \
	MOVQ (INDICES+4*lane)(R13), AX; \
	MOVL AX, R14; \
	SHRQ $32, AX

#define LOAD_FOUR(words, lane, into) \
	INDEX_PAIR(lane); \
	VMOVD   (words)(R14*2), into; \
	VPINSRD $1, (words)(AX*2), into, into; \
	INDEX_PAIR((lane+2)); \
	VPINSRD $2, (words)(R14*2), into, into; \
	VPINSRD $3, (words)(AX*2), into, into

// LOAD_WORDS loads one word for each lane into Y10, and changes Y11. A gather is slower on most CPUs.
#define LOAD_WORDS(words) \
	LOAD_FOUR(words, 0, X10); \
	LOAD_FOUR(words, 4, X11); \
	VINSERTI128 $1, X11, Y10, Y10

// LOAD_COLORS loads four values for each lane, and sorts them into
// red in Y13, green in Y14, blue in Y11 and alpha in Y10. It changes Y12.
#define LOAD_COLORS(table) \
	INDEX_PAIR(0); \
	VMOVDQU     (table)(R14*8), X10; \
	VMOVDQU     (table)(AX*8), X11; \
	INDEX_PAIR(2); \
	VMOVDQU     (table)(R14*8), X12; \
	VMOVDQU     (table)(AX*8), X13; \
	INDEX_PAIR(4); \
	VINSERTI128 $1, (table)(R14*8), Y10, Y10; \
	VINSERTI128 $1, (table)(AX*8), Y11, Y11; \
	INDEX_PAIR(6); \
	VINSERTI128 $1, (table)(R14*8), Y12, Y12; \
	VINSERTI128 $1, (table)(AX*8), Y13, Y13; \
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
	VPADDD     BIAS, word, word; \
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

#define OVER_ALL(red, green, blue) \
	OVER_ALPHA; \
	OVER(red, Y4, Block_R); \
	VMOVUPS Y12, Block_R(DI); \
	OVER(green, Y5, Block_G); \
	VMOVUPS Y12, Block_G(DI); \
	OVER(blue, Y6, Block_B); \
	VMOVUPS Y12, Block_B(DI)

// func drawMonoLightAVX2(job *drawJob)
TEXT ·drawMonoLightAVX2(SB), 0, $41856-8
	MOVQ job+0(FP), R8

#define MONO
#define LIGHT
#include "draw_amd64.h"
#undef MONO
#undef LIGHT

	RET

// func drawMonoOverAVX2(job *drawJob)
TEXT ·drawMonoOverAVX2(SB), 0, $41856-8
	MOVQ job+0(FP), R8

#define MONO
#include "draw_amd64.h"
#undef MONO

	RET

// func drawColorLightAVX2(job *drawJob)
TEXT ·drawColorLightAVX2(SB), 0, $41856-8
	MOVQ job+0(FP), R8

#define COLOR
#define LIGHT
#include "draw_amd64.h"
#undef COLOR
#undef LIGHT

	RET

// func drawColorOverAVX2(job *drawJob)
TEXT ·drawColorOverAVX2(SB), 0, $41856-8
	MOVQ job+0(FP), R8

#define COLOR
#include "draw_amd64.h"
#undef COLOR

	RET
