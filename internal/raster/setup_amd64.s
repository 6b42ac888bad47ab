//go:build !noasm

// The AVX2 twin of Chunk.setUp, for eight sprites at once. Change both or neither.

#include "textflag.h"
#include "go_asm.h"
#include "lanes_amd64.h"

LANES(one, 0x3f800000)
LANES(two, 0x40000000)
LANES(half, 0x3f000000)
LANES(magnitude, 0x7fffffff)
LANES(sign, 0x80000000)
LANES(unit, 1)
LANES(firstLevel, 255)
LANES(leastSide, 0x358637bd) // 1e-6
LANES(giantSide, 0x45800000) // 4096
LANES(nearlyOne, 0x3f7fbe77) // 0.999
LANES(speck, 0x400020c5) // 2.002
LANES(hundredth, 0x3c23d70a) // 0.01
LANES(perSample, 0x33818305) // 1/fullSample
LANES(faintest, 0x1f8e6654) // faintest/fullSample

// The stack frame, from R13, which is aligned to 32 bytes.
#define SLOTS 0
#define SHARE 32
#define PER_U 64
#define PER_V 96
#define MIDDLE_U 128
#define MIDDLE_V 160
#define PLACES 192 // where each lane's quad goes, in bytes

#define WIDEN(side) \
	VADDPS     nearlyOne<>(SB), side, Y10; \
	VCVTTPS2DQ Y10, Y10; \
	VPMAXSD    unit<>(SB), Y10, Y10; \
	VCVTDQ2PS  Y10, Y10; \
	VPMINUD    Y11, Y10, Y10; \
	VPMAXUD    Y10, side, side

// LEVEL_INDEX is levelIndex, limited to a count. It leaves the count in Y12.
#define LEVEL_INDEX(side, count, into) \
	VPSRLD       $21, side, into; \
	VPADDD       unit<>(SB), into, into; \
	VPSRLD       $1, into, into; \
	VPSUBUSW     firstLevel<>(SB), into, into; \
	VPBROADCASTD count(R8), Y12; \
	VPSUBD       unit<>(SB), Y12, Y13; \
	VPMINUD      Y13, into, into

// LEVELS loads the eight figures of the levels of two lanes: the first four into low, and the rest into high.
#define LEVELS(lane, lowX, low, highX, high) \
	MOVL        (SLOTS+4*lane)(R13), AX; \
	MOVL        (SLOTS+4*lane+16)(R13), BX; \
	MOVQ        (R10)(AX*8), AX; \
	MOVQ        (R10)(BX*8), BX; \
	TESTQ       AX, AX; \
	JZ          done; \
	TESTQ       BX, BX; \
	JZ          done; \
	VMOVUPS     level_spanU(AX), lowX; \
	VMOVUPS     level_reachU(AX), highX; \
	VINSERTF128 $1, level_spanU(BX), low, low; \
	VINSERTF128 $1, level_reachU(BX), high, high

// TRANSPOSE swaps the rows and columns within each half of four registers. It changes Y14 and Y15.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ  b, a, Y14; \
	VPUNPCKHDQ  b, a, Y15; \
	VPUNPCKLDQ  d, c, b; \
	VPUNPCKHDQ  d, c, d; \
	VPUNPCKLQDQ b, Y14, a; \
	VPUNPCKHQDQ b, Y14, b; \
	VPUNPCKLQDQ d, Y15, c; \
	VPUNPCKHQDQ d, Y15, d

// PLACE gives a lane the next quad, and keeps it only if the lane is visible.
#define PLACE(lane) \
	MOVL BX, (PLACES+4*lane)(R13); \
	MOVL AX, CX; \
	ANDL $(1<<lane), CX; \
	SHLL $(7-lane), CX; \
	SHRL $1, CX; \
	ADDL CX, BX

#define STORE_LANE(lane, side, from, field) \
	MOVL         (PLACES+4*lane)(R13), AX; \
	VEXTRACTI128 $side, from, field(DI)(AX*1)

// STORE writes the four fields in Y10-Y13 to each lane's quad, in order, so that the next visible one overwrites any other.
#define STORE(field) \
	TRANSPOSE(Y10, Y11, Y12, Y13); \
	STORE_LANE(0, 0, Y10, field); \
	STORE_LANE(1, 0, Y11, field); \
	STORE_LANE(2, 0, Y12, field); \
	STORE_LANE(3, 0, Y13, field); \
	STORE_LANE(4, 1, Y10, field); \
	STORE_LANE(5, 1, Y11, field); \
	STORE_LANE(6, 1, Y12, field); \
	STORE_LANE(7, 1, Y13, field)

// PIXELS turns a centre and a reach into the pixels from first to end, within a frame's size, and ands into Y15 whether there are any.
#define PIXELS(center, reach, size, first, end) \
	VMOVUPS      center(SI), Y14; \
	VADDPS       half<>(SB), Y14, Y14; \
	VADDPS       reach, Y14, end; \
	VSUBPS       reach, Y14, first; \
	VCMPPS       $0x1d, one<>(SB), end, Y14; \
	VPAND        Y14, Y15, Y15; \
	VPBROADCASTD size(R8), reach; \
	VCVTDQ2PS    reach, Y14; \
	VCMPPS       $0x11, Y14, first, Y14; \
	VPAND        Y14, Y15, Y15; \
	VCVTTPS2DQ   first, first; \
	VCVTTPS2DQ   end, end; \
	VPXOR        Y14, Y14, Y14; \
	VPMAXSD      Y14, first, first; \
	VPMINSD      reach, end, end; \
	VPCMPGTD     first, end, Y14; \
	VPAND        Y14, Y15, Y15

// MIDDLE leaves the middle pixel in first, and its offset from the centre in offset.
#define MIDDLE(center, first, end, offset) \
	VPADDD    end, first, first; \
	VPSRAD    $1, first, first; \
	VCVTDQ2PS first, offset; \
	VADDPS    half<>(SB), offset, offset; \
	VSUBPS    center(SI), offset, offset

// AT_ORIGIN steps a coordinate back from the middle pixel, in Y4 and Y5.
#define AT_ORIGIN(coordinate, perX, perY) \
	VPMULLD perX, Y4, Y14; \
	VPMULLD perY, Y5, Y15; \
	VPSUBD  Y14, coordinate, coordinate; \
	VPSUBD  Y15, coordinate, coordinate

#define TINT(channel, into) \
	VMULPS channel(SI), Y0, into; \
	VADDPS faintest<>(SB), into, into

// func setUpAVX2(job *setUpJob)
TEXT ·setUpAVX2(SB), NOSPLIT, $256-8
	MOVQ job+0(FP), R8
	LEAQ 31(SP), R13
	ANDQ $-32, R13
	MOVQ setUpJob_levels(R8), R10

group:
	MOVQ setUpJob_next(R8), AX
	LEAQ 8(AX), BX
	CMPQ BX, setUpJob_end(R8)
	JG   done
	MOVQ setUpJob_sprites(R8), SI
	LEAQ (SI)(AX*4), SI

	// Y0 and Y1 are the width and height, and Y2 and Y3 the cosine and sine.
	VMOVUPS   magnitude<>(SB), Y10
	VANDPS    spriteRun_width(SI), Y10, Y0
	VANDPS    spriteRun_height(SI), Y10, Y1
	VMINPS    Y0, Y1, Y10
	VADDPS    Y0, Y1, Y11
	VCMPPS    $0x1e, leastSide<>(SB), Y10, Y10
	VCMPPS    $0x11, giantSide<>(SB), Y11, Y11
	VPAND     Y10, Y11, Y10
	VMOVMSKPS Y10, AX
	CMPL      AX, $0xff
	JNE       done

	VMULPS       Y0, Y1, Y4
	VBROADCASTSS setUpJob_widens(R8), Y11
	WIDEN(Y0)
	WIDEN(Y1)
	VADDPS       Y0, Y1, Y10
	VCMPPS       $0x12, speck<>(SB), Y10, Y10
	VMOVUPS      spriteRun_cos(SI), Y2
	VBLENDVPS    Y10, one<>(SB), Y2, Y2
	VANDNPS      spriteRun_sin(SI), Y10, Y3
	VMULPS       Y0, Y1, Y10
	VMOVUPS      one<>(SB), Y11
	VDIVPS       Y10, Y11, Y5
	VMULPS       Y5, Y4, Y4
	VMULPS       perSample<>(SB), Y4, Y4
	VMOVAPS      Y4, SHARE(R13)

	LEVEL_INDEX(Y1, setUpJob_rows, Y10)
	VPMULLD spriteRun_frame(SI), Y12, Y12
	VPADDD  Y12, Y10, Y10
	LEVEL_INDEX(Y0, setUpJob_columns, Y11)
	VPMULLD Y12, Y10, Y10
	VPADDD  Y11, Y10, Y10
	VMOVDQA Y10, SLOTS(R13)
	LEVELS(0, X10, Y10, X6, Y6)
	LEVELS(1, X11, Y11, X7, Y7)
	LEVELS(2, X12, Y12, X8, Y8)
	LEVELS(3, X13, Y13, X9, Y9)
	TRANSPOSE(Y10, Y11, Y12, Y13)
	TRANSPOSE(Y6, Y7, Y8, Y9)
	VMOVAPS Y12, MIDDLE_U(R13)
	VMOVAPS Y13, MIDDLE_V(R13)
	VMULPS  Y1, Y10, Y10
	VMULPS  Y0, Y11, Y11
	VMULPS  Y5, Y10, Y10
	VMULPS  Y5, Y11, Y11
	VMOVUPS sign<>(SB), Y13
	VANDPS  spriteRun_width(SI), Y13, Y12
	VANDPS  spriteRun_height(SI), Y13, Y13
	VORPS   Y12, Y10, Y10
	VORPS   Y13, Y11, Y11
	VMOVAPS Y10, PER_U(R13)
	VMOVAPS Y11, PER_V(R13)

	// The reach along x and y, into Y12 and Y13.
	VMULPS  Y0, Y6, Y6
	VMULPS  Y1, Y7, Y7
	VPMAXUD Y0, Y1, Y10
	VMULPS  Y10, Y8, Y8
	VADDPS  Y6, Y7, Y10
	VADDPS  Y0, Y1, Y11
	VMULPS  Y11, Y10, Y10
	VMULPS  Y9, Y10, Y9
	VADDPS  hundredth<>(SB), Y9, Y9
	VANDPS  magnitude<>(SB), Y2, Y0
	VANDPS  magnitude<>(SB), Y3, Y1
	VMULPS  Y0, Y6, Y12
	VMULPS  Y1, Y7, Y10
	VMULPS  Y1, Y6, Y13
	VMULPS  Y0, Y7, Y11
	VADDPS  Y10, Y12, Y12
	VADDPS  Y11, Y13, Y13
	VPMINUD Y8, Y12, Y12
	VPMINUD Y8, Y13, Y13
	VADDPS  Y9, Y12, Y12
	VADDPS  Y9, Y13, Y13

	// The box, into Y4, Y5, Y6 and Y7, and then as words into Y10 and Y11.
	VADDPS    Y0, Y1, Y15
	VCMPPS    $0x11, two<>(SB), Y15, Y15
	PIXELS(spriteRun_x, Y12, setUpJob_width, Y4, Y6)
	PIXELS(spriteRun_y, Y13, setUpJob_height, Y5, Y7)
	VMOVMSKPS Y15, AX
	XORL      BX, BX
	PLACE(0)
	PLACE(1)
	PLACE(2)
	PLACE(3)
	PLACE(4)
	PLACE(5)
	PLACE(6)
	PLACE(7)
	MOVQ      setUpJob_quads(R8), DI
	ADDQ      setUpJob_written(R8), DI
	ADDQ      BX, setUpJob_written(R8)
	VPSLLD    $16, Y5, Y10
	VPSLLD    $16, Y7, Y11
	VPOR      Y4, Y10, Y10
	VPOR      Y6, Y11, Y11

	// u and v into Y12 and Y13, and their steps into Y6-Y9.
	MIDDLE(spriteRun_x, Y4, Y6, Y0)
	MIDDLE(spriteRun_y, Y5, Y7, Y1)
	VMULPS     Y2, Y0, Y12
	VMULPS     Y3, Y1, Y14
	VMULPS     Y2, Y1, Y13
	VMULPS     Y3, Y0, Y15
	VADDPS     Y14, Y12, Y12
	VSUBPS     Y15, Y13, Y13
	VMULPS     PER_U(R13), Y12, Y12
	VMULPS     PER_V(R13), Y13, Y13
	VADDPS     MIDDLE_U(R13), Y12, Y12
	VADDPS     MIDDLE_V(R13), Y13, Y13
	VCVTTPS2DQ Y12, Y12
	VCVTTPS2DQ Y13, Y13
	VMULPS     PER_U(R13), Y2, Y6
	VMULPS     PER_V(R13), Y3, Y7
	VMULPS     PER_U(R13), Y3, Y8
	VMULPS     PER_V(R13), Y2, Y9
	VXORPS     sign<>(SB), Y7, Y7
	VCVTTPS2DQ Y6, Y6
	VCVTTPS2DQ Y7, Y7
	VCVTTPS2DQ Y8, Y8
	VCVTTPS2DQ Y9, Y9
	AT_ORIGIN(Y12, Y6, Y8)
	AT_ORIGIN(Y13, Y7, Y9)
	STORE(quad_left)

	VMOVDQA Y6, Y10
	VMOVDQA Y7, Y11
	VMOVDQA Y8, Y12
	VMOVDQA Y9, Y13
	STORE(quad_uPerX)

	VMOVAPS SHARE(R13), Y0
	TINT(spriteRun_r, Y10)
	TINT(spriteRun_g, Y11)
	TINT(spriteRun_b, Y12)
	VMULPS  spriteRun_a(SI), Y0, Y13
	STORE(quad_tint)

	VMOVDQA      SLOTS(R13), Y10
	VPBROADCASTD setUpJob_paint(R8), Y11
	VMOVUPS      spriteRun_heat(SI), Y12
	VMOVUPS      spriteRun_threshold(SI), Y13
	STORE(quad_level)

	ADDQ $8, setUpJob_next(R8)
	JMP  group

done:
	VZEROUPPER
	RET
