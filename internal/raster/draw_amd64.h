// The body of the drawing kernels. One of MONO, COLOR and SHADED is defined,
// and LIGHT where alpha is always 0.
//
//	R8 the job      R9 the quad       R10 its level    R11 the level's words    R13 the stack frame
//	SI the box      BX the entry      R12 their end    DI  the block
//	Y0, Y1 u and v of the box         Y2, Y3 of the block                       Y4-Y7 the tint
//	Y8, Y9 the bilinear weights

#ifdef SHADED
#define RUN_PLACE(offset) VPSLLD $2, Y8, Y9; VPADDD ROW_Y(R13), Y9, Y9; VMOVDQU Y9, (LIST_XY+offset)(DI)
#define SMALL_PLACE(offset) VPSLLD $16, Y9, Y10; VPOR Y8, Y10, Y10; VMOVDQA Y10, (LIST_XY+offset)(R13)
#else
#define RUN_PLACE(offset)
#define SMALL_PLACE(offset)
#endif

#ifdef LIGHT
#define BLEND_MONO ADD_LIGHT(Y13, Y4, Block_R); ADD_LIGHT(Y13, Y5, Block_G); ADD_LIGHT(Y13, Y6, Block_B)
#else
#define BLEND_MONO OVER_ALL(Y13, Y13, Y13, Y13, Y14, Y15)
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
	MOVQ         R13, BX
	LEAQ         (R13)(R12*4), R12

	// Each kernel works a block or two ahead, so that the CPU need not wait for loads.
	// That runs past the end of the list, which the clamp on word indices makes harmless.
	LOCATE(0)

#ifdef MONO
	WEIGHTS
	LOAD_WORDS(R11)
	LOCATE(4)
	SUBQ $4, R12
	JMP  filter

block:
	WEIGHTS
	LOAD_WORDS(R11)
	LOCATE(8)
	BLEND_MONO
	ADDQ $4, BX

filter:
	FILTER_TO(Y10, Y13)
	MOVL LIST_BLOCK(BX), DI
	ADDQ SI, DI
	CMPQ BX, R12
	JB   block
	BLEND_MONO
#else

block:
	MOVL LIST_BLOCK(BX), DI
	ADDQ SI, DI
	WEIGHTS

#ifdef COLOR
	LOAD_COLORS(R11)
	LOCATE(4)
	FILTER(Y13)
	FILTER(Y14)
	FILTER(Y11)

#ifdef LIGHT
	ADD_LIGHT(Y13, Y4, Block_R)
	ADD_LIGHT(Y14, Y5, Block_G)
	ADD_LIGHT(Y11, Y6, Block_B)
#else
	FILTER(Y10)
	OVER_ALL(Y13, Y14, Y11, Y10, Y9, Y8)
#endif
#endif

#ifdef SHADED
#include "shade_amd64.h"
#endif

	ADDQ $4, BX
	CMPQ BX, R12
	JB   block
#endif

	JMP quad

done:
	VZEROUPPER

#undef RUN_PLACE
#undef SMALL_PLACE
#undef BLEND_MONO
