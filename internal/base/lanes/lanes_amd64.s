// The twins of the loops in lanes.go.

#include "textflag.h"
#include "go_asm.h"

// An operation stands between EACH and NEXT. It finds a in Y0, s in Y14 and t in Y15, and leaves its result in Y0.
#define EACH(op, loop, other) \
	CMPQ    DX, $op; \
	JNE     other; \
loop: \
	VMOVUPS (SI)(AX*4), Y0

#define NEXT(loop, other) \
	VMOVUPS Y0, (DI)(AX*4); \
	ADDQ    $8, AX; \
	CMPQ    AX, CX; \
	JL      loop; \
	JMP     done; \
other:

// func applyAVX2(op int, dst, a, b *float32, n int, s, t float32)
TEXT ·applyAVX2(SB), NOSPLIT, $0-48
	MOVQ         op+0(FP), DX
	MOVQ         dst+8(FP), DI
	MOVQ         a+16(FP), SI
	MOVQ         b+24(FP), BX
	MOVQ         n+32(FP), CX
	VBROADCASTSS s+40(FP), Y14
	VBROADCASTSS t+44(FP), Y15
	XORQ         AX, AX

	EACH(const_opMix, mix, notMix)
	VMULPS Y14, Y0, Y0
	VMULPS (BX)(AX*4), Y15, Y1
	VADDPS Y1, Y0, Y0
	NEXT(mix, notMix)

	EACH(const_opScale, scale, notScale)
	VMULPS Y14, Y0, Y0
	VADDPS Y15, Y0, Y0
	NEXT(scale, notScale)

	EACH(const_opClamp, clamp, notClamp)
	VMAXPS Y14, Y0, Y0
	VMINPS Y15, Y0, Y0
	NEXT(clamp, notClamp)

	EACH(const_opMul, mul, notMul)
	VMULPS (BX)(AX*4), Y0, Y0
	NEXT(mul, notMul)

	EACH(const_opMulAdd, mulAdd, notMulAdd)
	VMULPS (BX)(AX*4), Y0, Y0
	VMULPS Y14, Y0, Y0
	VADDPS (DI)(AX*4), Y0, Y0
	NEXT(mulAdd, notMulAdd)

	EACH(const_opDiv, div, notDiv)
	VADDPS (BX)(AX*4), Y14, Y1
	VDIVPS Y1, Y0, Y0
	NEXT(div, notDiv)

	EACH(const_opMax, max, notMax)
	VMAXPS (BX)(AX*4), Y0, Y0
	NEXT(max, notMax)

	EACH(const_opSqrt, sqrt, notSqrt)
	VSQRTPS Y0, Y0
	NEXT(sqrt, notSqrt)

done:
	VZEROUPPER
	RET

// BLOCK starts some columns from AX. The last block is moved back to end with the row, and so repeats a few.
#define BLOCK(width) \
	LEAQ    -width(CX), DX; \
	CMPQ    AX, DX; \
	CMOVQGT DX, AX; \
	LEAQ    (SI)(AX*4), R10; \
	XORQ    DX, DX

#define TERM(offset, sum) \
	VMULPS offset(R10), Y4, Y5; \
	VADDPS Y5, sum, sum

#define NEXT_ROW(loop) \
	ADDQ R9, R10; \
	INCQ DX; \
	CMPQ DX, R8; \
	JL   loop

// func combineAVX2(dst *float32, n int, weights *float32, count int, rows *float32, stride int)
TEXT ·combineAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ n+8(FP), CX
	MOVQ weights+16(FP), BX
	MOVQ count+24(FP), R8
	MOVQ rows+32(FP), SI
	MOVQ stride+40(FP), R9
	SHLQ $2, R9
	XORQ AX, AX
	CMPQ CX, $32
	JL   narrow

wide:
	BLOCK(32)
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

wideRow:
	VBROADCASTSS (BX)(DX*4), Y4
	TERM(0, Y0)
	TERM(32, Y1)
	TERM(64, Y2)
	TERM(96, Y3)
	NEXT_ROW(wideRow)
	VMOVUPS      Y0, (DI)(AX*4)
	VMOVUPS      Y1, 32(DI)(AX*4)
	VMOVUPS      Y2, 64(DI)(AX*4)
	VMOVUPS      Y3, 96(DI)(AX*4)
	ADDQ         $32, AX
	LEAQ         8(AX), DX
	CMPQ         DX, CX
	JL           wide
	CMPQ         AX, CX
	JGE          done

narrow:
	BLOCK(8)
	VXORPS Y0, Y0, Y0

narrowRow:
	VBROADCASTSS (BX)(DX*4), Y4
	TERM(0, Y0)
	NEXT_ROW(narrowRow)
	VMOVUPS      Y0, (DI)(AX*4)
	ADDQ         $8, AX
	CMPQ         AX, CX
	JL           narrow

done:
	VZEROUPPER
	RET
