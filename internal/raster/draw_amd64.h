// The body of the drawing kernels. MONO or COLOR is defined,
// and LIGHT where alpha is always 0.
//
//	R8 the job      R9 the quad       R10 its level    R11 the level's words    R13 the stack frame
//	SI the box      BX the entry      R12 their end    DI  the block
//	Y0, Y1 u and v of the box         Y2, Y3 shuffles for the weights           Y4-Y7 the tint
//	Y8, Y9 u and v of the block, and then the bilinear weights

#ifdef COLOR
#define BIAS Y15
#else
#define BIAS bias<>(SB)
#endif

#ifdef LIGHT
#define BLEND_MONO ADD_LIGHT(Y10, Y4, Block_R); ADD_LIGHT(Y10, Y5, Block_G); ADD_LIGHT(Y10, Y6, Block_B)
#else
#define BLEND_MONO OVER_ALL(Y10, Y10, Y10)
#endif

	LEAQ 31(SP), R13
	ANDQ $-32, R13
	MOVQ drawJob_order(R8), AX
	MOVQ drawJob_count(R8), BX
	LEAQ (AX)(BX*4), BX
	MOVQ AX, NEXT(R13)
	MOVQ BX, END(R13)

#include "list_amd64.h"

	MOVQ         level_words(R10), R11
	VBROADCASTSS (quad_tint+RGBA_R)(R9), Y4
	VBROADCASTSS (quad_tint+RGBA_G)(R9), Y5
	VBROADCASTSS (quad_tint+RGBA_B)(R9), Y6
	VBROADCASTSS (quad_tint+RGBA_A)(R9), Y7
	LEAQ         (R13)(R12*4), R12
	VMOVDQU      acrossBytes<>(SB), Y2
	VMOVDQU      downWords<>(SB), Y3

#ifdef MONO
	// Loads are the scarcest thing here, so spare registers hold constants.
	VMOVDQU flipLeft<>(SB), Y13
	// A small quad gains too little from whole patches to be worth a hard-to-predict branch.
	LEAQ (4*const_fewBlocks)(R13), AX
	CMPQ R12, AX
	JBE  halves
	SPREAD(quad_uPerX, quad_uPerY, 3)
	JA      halves
	SPREAD(quad_vPerX, quad_vPerY, 3)
	JA      halves

#include "patch_amd64.h"

halves:
	SPREAD(quad_uPerX, quad_uPerY, 1)
	JA plain
	SPREAD(quad_vPerX, quad_vPerY, 1)
	JA plain

#include "halves_amd64.h"

plain:
	VMOVDQU level_last(R10), Y14
	VMOVDQU level_strides(R10), Y15
#endif

#ifdef COLOR
	VMOVDQU bias<>(SB), BIAS
#endif

	MOVQ R13, BX

block:
	COORDINATES

#ifdef MONO
	LOCATE(Y14, Y15)
	WEIGHTS(Y2, Y3, Y13)
	LOAD_WORDS(R11)
	FILTER(Y10)
	BLEND_MONO
#else
	LOCATE(level_last(R10), level_strides(R10))
	WEIGHTS(Y2, Y3, flipLeft<>(SB))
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
	OVER_ALL(Y13, Y14, Y11)
#endif
#endif

	ADDQ $4, BX
	CMPQ BX, R12
	JB   block
	JMP  quad

done:
	VZEROUPPER

#undef BLEND_MONO
#undef BIAS
