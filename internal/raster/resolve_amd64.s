//go:build !noasm

// The AVX2 twin of resolveRow, for two rows at once.

#include "textflag.h"
#include "go_asm.h"
#include "lanes_amd64.h"

LANES(one, 0x3f800000)
LANES(half, 0x3f000000)
LANES(byteMax, 0x437f0000)    // 255
LANES(leastAlpha, 0x3b008081) // 0.5/255

// UNDER lays behind under a channel of the block, by the share in Y8, and clamps it.
#define UNDER(channel, behind, into) \
	VMULPS behind, Y8, into; \
	VADDPS channel(SI), into, into; \
	VMAXPS Y15, into, into; \
	VMINPS Y14, into, into

#define TO_BYTE(value) \
	VMULPS     Y13, value, value; \
	VADDPS     Y12, value, value; \
	VCVTTPS2DQ value, value

// func resolveAVX2(upper, lower *uint8, blocks *Block, count int, behind *RGBA, straight bool)
TEXT ·resolveAVX2(SB), NOSPLIT, $0-41
	MOVQ         upper+0(FP), DI
	MOVQ         lower+8(FP), DX
	MOVQ         blocks+16(FP), SI
	MOVQ         count+24(FP), CX
	MOVQ         behind+32(FP), AX
	MOVBLZX      straight+40(FP), BX
	VBROADCASTSS RGBA_R(AX), Y4
	VBROADCASTSS RGBA_G(AX), Y5
	VBROADCASTSS RGBA_B(AX), Y6
	VBROADCASTSS RGBA_A(AX), Y7
	VMOVUPS      half<>(SB), Y12
	VMOVUPS      byteMax<>(SB), Y13
	VMOVUPS      one<>(SB), Y14
	VXORPS       Y15, Y15, Y15

block:
	VSUBPS Block_A(SI), Y14, Y8
	UNDER(Block_R, Y4, Y0)
	UNDER(Block_G, Y5, Y1)
	UNDER(Block_B, Y6, Y2)
	UNDER(Block_A, Y7, Y3)
	TESTL  BX, BX
	JZ     bytes

	VMAXPS Y0, Y1, Y8
	VMAXPS Y2, Y3, Y3
	VMAXPS Y8, Y3, Y3
	VCMPPS $0x1d, leastAlpha<>(SB), Y3, Y9
	VDIVPS Y3, Y14, Y8
	VANDPS Y9, Y8, Y8
	VANDPS Y9, Y3, Y3
	VMULPS Y8, Y0, Y0
	VMULPS Y8, Y1, Y1
	VMULPS Y8, Y2, Y2

bytes:
	TO_BYTE(Y0)
	TO_BYTE(Y1)
	TO_BYTE(Y2)
	TO_BYTE(Y3)
	VPSLLD       $8, Y1, Y1
	VPSLLD       $16, Y2, Y2
	VPSLLD       $24, Y3, Y3
	VPOR         Y1, Y0, Y0
	VPOR         Y3, Y2, Y2
	VPOR         Y2, Y0, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, (DX)
	ADDQ         $16, DI
	ADDQ         $16, DX
	ADDQ         $Block__size, SI
	DECQ         CX
	JNZ          block
	VZEROUPPER
	RET
