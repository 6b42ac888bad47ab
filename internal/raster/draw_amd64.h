// The body of the drawing kernels. One of MONO, COLOR and SHADED is defined,
// and LIGHT where alpha is always 0.
//
//	R8  the job        R9  the quad          R10 its level       R11 the level's words
//	R12 rows left      R13 the stack frame   SI  the row's first block
//	DI  the block      BX  blocks left
//	Y0, Y1 u and v     Y2, Y3 their steps a block                Y4-Y7 the tint
//	Y8, Y9 the bilinear weights

	LEAQ 31(SP), R13
	ANDQ $-32, R13
	MOVQ drawJob_order(R8), AX
	MOVQ drawJob_count(R8), BX
	LEAQ (AX)(BX*4), BX
	MOVQ AX, NEXT(R13)
	MOVQ BX, END(R13)

quad:
	MOVQ       NEXT(R13), AX
	CMPQ       AX, END(R13)
	JAE        done
	MOVL       (AX), R9
	MOVL       (4*const_prefetchAhead)(AX), BX
	ADDQ       $4, AX
	MOVQ       AX, NEXT(R13)
	MOVQ       drawJob_quads(R8), AX
	SHLQ       $6, BX
	PREFETCHT0 (AX)(BX*1)

#ifdef SHADED
	IMUL3Q $edge__size, R9, BX
	ADDQ   drawJob_edges(R8), BX
	MOVQ   BX, EDGE(R13)
#endif

	SHLQ $6, R9
	ADDQ AX, R9
	MOVL quad_level(R9), AX
	MOVQ drawJob_levels(R8), R10
	MOVQ (R10)(AX*8), R10
	MOVQ level_words(R10), R11

	// Clip the box to the tile and round it out to blocks: CX, DX is its corner, and BX by R12 its size.
	MOVWQSX quad_left(R9), CX
	MOVWQSX quad_top(R9), DX
	MOVWQSX quad_right(R9), BX
	MOVWQSX quad_bottom(R9), R12
	CMPQ    CX, drawJob_left(R8)
	CMOVQLT drawJob_left(R8), CX
	CMPQ    DX, drawJob_top(R8)
	CMOVQLT drawJob_top(R8), DX
	CMPQ    BX, drawJob_right(R8)
	CMOVQGT drawJob_right(R8), BX
	CMPQ    R12, drawJob_bottom(R8)
	CMOVQGT drawJob_bottom(R8), R12
	ANDQ    $-4, CX
	ANDQ    $-2, DX
	SUBQ    CX, BX
	SUBQ    DX, R12
	ADDQ    $3, BX
	INCQ    R12
	SARQ    $2, BX
	SARQ    $1, R12
	MOVQ    BX, WIDTH(R13)

	MOVQ  DX, SI
	SUBQ  drawJob_top(R8), SI
	SHRQ  $1, SI
	IMULQ drawJob_rowBytes(R8), SI
	MOVQ  CX, AX
	SUBQ  drawJob_left(R8), AX
	SHLQ  $5, AX
	ADDQ  AX, SI
	ADDQ  drawJob_blocks(R8), SI

	// The coordinates of the first block's lanes.
	VMOVD        CX, X8
	VMOVD        DX, X9
	VPBROADCASTD X8, Y8
	VPBROADCASTD X9, Y9
	VPADDD       laneX<>(SB), Y8, Y8
	VPADDD       laneY<>(SB), Y9, Y9

#ifdef SHADED
	VMOVDQA Y8, ROW_X(R13)
	VMOVDQA Y9, PIXEL_Y(R13)
#endif

	VPBROADCASTD quad_uPerX(R9), Y10
	VPBROADCASTD quad_vPerX(R9), Y11
	VPBROADCASTD quad_uPerY(R9), Y12
	VPBROADCASTD quad_vPerY(R9), Y13
	VPBROADCASTD quad_u(R9), Y0
	VPBROADCASTD quad_v(R9), Y1
	VPMULLD      Y8, Y10, Y2
	VPMULLD      Y8, Y11, Y3
	VPMULLD      Y9, Y12, Y8
	VPMULLD      Y9, Y13, Y9
	VPADDD       Y2, Y0, Y0
	VPADDD       Y3, Y1, Y1
	VPADDD       Y8, Y0, Y0
	VPADDD       Y9, Y1, Y1
	VMOVDQA      Y0, ROW_U(R13)
	VMOVDQA      Y1, ROW_V(R13)
	VPSLLD       $2, Y10, Y2
	VPSLLD       $2, Y11, Y3
	VPADDD       Y12, Y12, Y8
	VPADDD       Y13, Y13, Y9
	VMOVDQA      Y8, DOWN_U(R13)
	VMOVDQA      Y9, DOWN_V(R13)
	VBROADCASTSS (quad_tint+RGBA_R)(R9), Y4
	VBROADCASTSS (quad_tint+RGBA_G)(R9), Y5
	VBROADCASTSS (quad_tint+RGBA_B)(R9), Y6
	VBROADCASTSS (quad_tint+RGBA_A)(R9), Y7
	CMPQ         BX, $const_narrowBlocks
	JLE          narrow

	// Find where the octagon's sides cross the first row of blocks, as walk.start does.
	VPBROADCASTD X0, X0
	VPBROADCASTD X1, X1
	DIRECTIONS(X0, X1, X0)
	DIRECTIONS(X10, X11, X10)
	DIRECTIONS(X12, X13, X12)
	VADDPS       quarter<>(SB), X10, X10
	VMOVUPS      one<>(SB), X11
	VDIVPS       X10, X11, X10           // pixels for each unit
	VMULPS       half<>(SB), X12, X13    // half a row, as a block has two
	VADDPS       X13, X0, X0
	VMOVUPS      level_middle(R10), X1
	VSUBPS       X0, X1, X0
	VMULPS       X10, X0, X0             // the middle
	VANDPS       magnitude<>(SB), X13, X13
	VADDPS       level_half(R10), X13, X13
	VANDPS       magnitude<>(SB), X10, X11
	VMULPS       X11, X13, X13           // half the width
	VADDPS       X13, X0, X1
	VSUBPS       X13, X0, X0
	VINSERTF128  $1, X1, Y0, Y0
	VADDPS       spanSlack<>(SB), Y0, Y0
	VMULPS       toBlocks<>(SB), Y0, Y0
	VMOVAPS      Y0, SIDES(R13)
	VMULPS       X10, X12, X12
	VADDPS       X12, X12, X12
	VINSERTF128  $1, X12, Y12, Y12
	VMULPS       toBlocks<>(SB), Y12, Y12
	VMOVAPS      Y12, SLOPES(R13)
	NEGQ         BX
	VMOVD        BX, X1
	VPBROADCASTD X1, X1
	VCVTDQ2PS    X1, X1
	VXORPS       Y0, Y0, Y0
	VINSERTF128  $1, X1, Y0, Y0
	VMOVAPS      Y0, LIMITS(R13)

wide:
	VMOVAPS      SIDES(R13), Y8
	VSUBPS       SLOPES(R13), Y8, Y9
	VMOVAPS      Y9, SIDES(R13)
	VMAXPS       LIMITS(R13), Y8, Y8
	VPERMILPS    $0x4e, Y8, Y9
	VMAXPS       Y9, Y8, Y8
	VPERMILPS    $0xb1, Y8, Y9
	VMAXPS       Y9, Y8, Y8
	VMINPS       rampEnd<>(SB), Y8, Y8 // any number past a tile's blocks will do, to keep within 32 bits
	VROUNDPS     $1, Y8, Y8
	VCVTTPS2DQ   Y8, Y8
	VEXTRACTI128 $1, Y8, X9
	VMOVD        X8, DI
	VMOVD        X9, BX
	ADDL         DI, BX
	NEGL         BX
	JLE          nextRow
	SHLQ         $7, DI
	ADDQ         SI, DI
	VPBROADCASTD X8, Y8
	VPMULLD      Y8, Y2, Y0
	VPMULLD      Y8, Y3, Y1
	VPADDD       ROW_U(R13), Y0, Y0
	VPADDD       ROW_V(R13), Y1, Y1

#ifdef SHADED
	VPSLLD  $2, Y8, Y8
	VPADDD  ROW_X(R13), Y8, Y8
	VMOVDQA Y8, PIXEL_X(R13)
#endif

	JMP block

narrow:
	MOVQ SI, DI

#ifdef SHADED
	VMOVDQA ROW_X(R13), Y8
	VMOVDQA Y8, PIXEL_X(R13)
#endif

block:
	VPSRLD   $16, Y0, Y10
	VPBLENDW $0xaa, Y1, Y10, Y10
	VPMINUW  level_last(R10), Y10, Y10
	VPMADDWD level_strides(R10), Y10, Y10
	VMOVDQA  Y10, INDICES(R13)
	VPSHUFB  acrossBytes<>(SB), Y0, Y8
	VPSHUFB  downWords<>(SB), Y1, Y9
	VPXOR    flipLeft<>(SB), Y8, Y8
	VPXOR    flipUpper<>(SB), Y9, Y9
	VPADDD   Y2, Y0, Y0
	VPADDD   Y3, Y1, Y1

#ifdef MONO
	LOAD_WORDS(R11)
	FILTER(Y10)

#ifdef LIGHT
	ADD_LIGHT(Y10, Y4, Block_R)
	ADD_LIGHT(Y10, Y5, Block_G)
	ADD_LIGHT(Y10, Y6, Block_B)
#else
	OVER_ALPHA
	OVER(Y10, Y4, Block_R)
	VMOVUPS Y12, Block_R(DI)
	OVER(Y10, Y5, Block_G)
	VMOVUPS Y12, Block_G(DI)
	OVER(Y10, Y6, Block_B)
	VMOVUPS Y12, Block_B(DI)
#endif
#endif

#ifdef COLOR
	LOAD_COLORS(R11)
	FILTER(Y13)
	FILTER(Y14)
	FILTER(Y11)

#ifdef LIGHT
	ADD_LIGHT(Y13, Y4, Block_R)
	ADD_LIGHT(Y14, Y5, Block_G)
	ADD_LIGHT(Y11, Y6, Block_B)
#else
	FILTER(Y10)
	OVER_ALPHA
	OVER(Y13, Y4, Block_R)
	VMOVUPS Y12, Block_R(DI)
	OVER(Y14, Y5, Block_G)
	VMOVUPS Y12, Block_G(DI)
	OVER(Y11, Y6, Block_B)
	VMOVUPS Y12, Block_B(DI)
#endif
#endif

#ifdef SHADED
#include "shade_amd64.h"
#endif

	ADDQ $Block__size, DI
	DECL BX
	JNZ  block

nextRow:
	DECQ    R12
	JZ      quad
	ADDQ    drawJob_rowBytes(R8), SI
	VMOVDQA ROW_U(R13), Y0
	VMOVDQA ROW_V(R13), Y1
	VPADDD  DOWN_U(R13), Y0, Y0
	VPADDD  DOWN_V(R13), Y1, Y1
	VMOVDQA Y0, ROW_U(R13)
	VMOVDQA Y1, ROW_V(R13)

#ifdef SHADED
	VMOVDQA PIXEL_Y(R13), Y8
	VPADDD  blockHeight<>(SB), Y8, Y8
	VMOVDQA Y8, PIXEL_Y(R13)
#endif

	MOVQ WIDTH(R13), BX
	CMPQ BX, $const_narrowBlocks
	JLE  narrow
	JMP  wide

done:
	VZEROUPPER
