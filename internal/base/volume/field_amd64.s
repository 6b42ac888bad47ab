//go:build !noasm

// The twins of Field.Store and Field.Sample.

#include "textflag.h"
#include "go_asm.h"

#define WHOLE(row, into) \
	VMULPS     (row)(AX*4), Y13, into; \
	VMAXPS     Y15, into, into; \
	VMINPS     Y14, into, into; \
	VCVTTPS2DQ into, into

// func storeAVX2(cells *[4]int16, a, b, c, d *float32, n int, scale, most float32)
TEXT ·storeAVX2(SB), NOSPLIT, $0-56
	MOVQ         cells+0(FP), DI
	MOVQ         a+8(FP), R8
	MOVQ         b+16(FP), R9
	MOVQ         c+24(FP), R10
	MOVQ         d+32(FP), R11
	MOVQ         n+40(FP), CX
	VBROADCASTSS scale+48(FP), Y13
	VBROADCASTSS most+52(FP), Y14
	VXORPS       Y15, Y15, Y15
	VSUBPS       Y14, Y15, Y15
	XORQ         AX, AX

group:
	WHOLE(R8, Y0)
	WHOLE(R9, Y1)
	WHOLE(R10, Y2)
	WHOLE(R11, Y3)
	VPSLLD     $16, Y1, Y1
	VPSLLD     $16, Y3, Y3
	VPBLENDW   $0xaa, Y1, Y0, Y0
	VPBLENDW   $0xaa, Y3, Y2, Y2
	VPUNPCKLDQ Y2, Y0, Y1
	VPUNPCKHDQ Y2, Y0, Y3
	VPERM2I128 $0x20, Y3, Y1, Y0
	VPERM2I128 $0x31, Y3, Y1, Y2
	VMOVDQU    Y0, (DI)(AX*8)
	VMOVDQU    Y2, 32(DI)(AX*8)
	ADDQ       $8, AX
	CMPQ       AX, CX
	JL         group
	VZEROUPPER
	RET

#define ROW (4*const_BlockLength)

// LOCATE is reading.locate for eight points. It changes Y10.
#define LOCATE(axis, cell, along) \
	VBROADCASTSS (reading_Placement+Placement_Scale)(BX), along; \
	VMULPS       (ROW*axis)(SI), along, along; \
	VBROADCASTSS (reading_Placement+Placement_Offset+4*axis)(BX), Y10; \
	VADDPS       Y10, along, along; \
	VBROADCASTSS reading_low(BX), Y10; \
	VMAXPS       Y10, along, along; \
	VBROADCASTSS (reading_high+4*axis)(BX), Y10; \
	VMINPS       Y10, along, along; \
	VROUNDPS     $9, along, cell; \
	VSUBPS       cell, along, along; \
	VCVTTPS2DQ   cell, cell; \
	VPBROADCASTD reading_mask(BX), Y10; \
	VPAND        Y10, cell, cell

// LERP moves a towards b, which it changes.
#define LERP(a, b, share) \
	VSUBPS a, b, b; \
	VMULPS share, b, b; \
	VADDPS b, a, a

#define PAIR(corner, into) \
	VPMOVSXWD (corner)(AX*8), into; \
	VCVTDQ2PS into, into

// POINT leaves the values of a point's left and right cells in the two halves of a register.
#define POINT(i, into) \
	MOVL         (4*i)(SP), AX; \
	PAIR(R8, into); \
	PAIR(R9, Y6); \
	PAIR(R10, Y7); \
	PAIR(R11, Y8); \
	VBROADCASTSS (64+4*i)(SP), Y9; \
	LERP(into, Y6, Y9); \
	LERP(Y7, Y8, Y9); \
	VBROADCASTSS (32+4*i)(SP), Y9; \
	LERP(into, Y7, Y9)

// POINTS leaves the values at points i and i+4 in the two halves of a register.
#define POINTS(i, into) \
	POINT(i, Y4); \
	POINT((i+4), Y5); \
	VPERM2F128 $0x20, Y5, Y4, into; \
	VPERM2F128 $0x31, Y5, Y4, Y6; \
	VPERMILPS  $(0x55*i), Y13, Y9; \
	LERP(into, Y6, Y9); \
	VMULPS     Y12, into, into

// func sampleAVX2(into *[4]Row, points *[3]Row, n int, r *reading)
TEXT ·sampleAVX2(SB), NOSPLIT, $96-32
	MOVQ         into+0(FP), DI
	MOVQ         points+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         r+24(FP), BX
	VBROADCASTSS reading_unit(BX), Y12

	// The first cell, and those in front of it, above it, and both.
	MOVQ reading_values(BX), R8
	MOVL reading_row(BX), AX
	MOVL reading_slab(BX), DX
	LEAQ (R8)(AX*8), R9
	LEAQ (R8)(DX*8), R10
	LEAQ (R9)(DX*8), R11

group:
	// The stack takes each point's cell, and its shares along y and z.
	LOCATE(0, Y0, Y13)
	LOCATE(1, Y1, Y4)
	LOCATE(2, Y2, Y5)
	VPBROADCASTD reading_slab(BX), Y10
	VPMULLD      Y10, Y1, Y1
	VPBROADCASTD reading_row(BX), Y10
	VPMULLD      Y10, Y2, Y2
	VPADDD       Y1, Y0, Y0
	VPADDD       Y2, Y0, Y0
	VMOVDQU      Y0, (SP)
	VMOVUPS      Y4, 32(SP)
	VMOVUPS      Y5, 64(SP)

	POINTS(0, Y0)
	POINTS(1, Y1)
	POINTS(2, Y2)
	POINTS(3, Y3)
	VUNPCKLPS Y1, Y0, Y4
	VUNPCKHPS Y1, Y0, Y5
	VUNPCKLPS Y3, Y2, Y6
	VUNPCKHPS Y3, Y2, Y7
	VUNPCKLPD Y6, Y4, Y0
	VUNPCKHPD Y6, Y4, Y1
	VUNPCKLPD Y7, Y5, Y2
	VUNPCKHPD Y7, Y5, Y3
	VMOVUPS   Y0, (DI)
	VMOVUPS   Y1, ROW(DI)
	VMOVUPS   Y2, (2*ROW)(DI)
	VMOVUPS   Y3, (3*ROW)(DI)

	ADDQ $32, SI
	ADDQ $32, DI
	SUBQ $8, CX
	JG   group
	VZEROUPPER
	RET
