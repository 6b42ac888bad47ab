//go:build !noasm

// Projects eight Billboards at once into a spriteRun.

#include "textflag.h"
#include "go_asm.h"
#include "lanes_amd64.h"

LANES(one, 0x3f800000)
LANES(sign, 0x80000000)
LANES(lastStep, 1023)
LANES(mostLight, 0x49742400) // MostLight
LANES(stepDegrees, 0x3eb40000) // 360/1024
LANES(stepRadians, 0x3bc90fdb) // 2*pi/1024
LANES(rounder, 0x4b400000) // 3<<22

#define COLUMN(name, into) \
	MOVQ    name(SI), AX; \
	VMOVUPS (AX)(BX*4), into

// ROW multiplies the point in Y0-Y2 by a row of the matrix. It changes Y10.
#define ROW(row, into) \
	VBROADCASTSS (Billboards_Rows+16*row)(SI), into; \
	VMULPS       Y0, into, into; \
	VBROADCASTSS (Billboards_Rows+16*row+4)(SI), Y10; \
	VMULPS       Y1, Y10, Y10; \
	VADDPS       Y10, into, into; \
	VBROADCASTSS (Billboards_Rows+16*row+8)(SI), Y10; \
	VMULPS       Y2, Y10, Y10; \
	VADDPS       Y10, into, into; \
	VBROADCASTSS (Billboards_Rows+16*row+12)(SI), Y10; \
	VADDPS       Y10, into, into

#define PLACE(at, origin, to) \
	VMULPS       Y6, at, at; \
	VBROADCASTSS origin(SI), Y10; \
	VADDPS       Y10, at, at; \
	VMOVUPS      at, to(DI)

// func projectAVX2(run *spriteRun, b *Billboards, from, end int, circle *float32, alphaMask uint32) int
TEXT ·projectAVX2(SB), NOSPLIT, $0-56
	MOVQ         run+0(FP), R8
	MOVQ         b+8(FP), SI
	MOVQ         from+16(FP), BX
	MOVQ         end+24(FP), R9
	MOVQ         circle+32(FP), R10
	MOVL         alphaMask+40(FP), AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	VPXOR        Y14, Y14, Y14

group:
	LEAQ 8(BX), AX
	CMPQ AX, R9
	JG   done
	MOVQ spriteRun_count(R8), AX
	CMPQ AX, $(const_runLength-8)
	JG   done
	LEAQ (R8)(AX*4), DI

	// Stop at a colour outside 0..1, a clear one, or too much light. As bits, NaN and negative numbers are larger.
	COLUMN(Billboards_R, Y0)
	COLUMN(Billboards_G, Y1)
	COLUMN(Billboards_B, Y2)
	COLUMN(Billboards_A, Y3)
	COLUMN(Billboards_Intensity, Y4)
	VMULPS    Y3, Y4, Y4
	VPMAXUD   Y0, Y1, Y5
	VPMAXUD   Y2, Y3, Y6
	VPMAXUD   Y5, Y6, Y5
	VPMAXUD   one<>(SB), Y5, Y5
	VPMAXUD   mostLight<>(SB), Y4, Y6
	VPCMPEQD  one<>(SB), Y5, Y5
	VPCMPEQD  mostLight<>(SB), Y6, Y6
	VPCMPGTD  Y14, Y3, Y7
	VPAND     Y5, Y6, Y5
	VPAND     Y5, Y7, Y5
	VMOVMSKPS Y5, AX
	CMPL      AX, $0xff
	JNE       done
	VMULPS    Y4, Y0, Y0
	VMULPS    Y4, Y1, Y1
	VMULPS    Y4, Y2, Y2
	VPAND     Y15, Y3, Y3
	VMOVUPS   Y0, spriteRun_r(DI)
	VMOVUPS   Y1, spriteRun_g(DI)
	VMOVUPS   Y2, spriteRun_b(DI)
	VMOVUPS   Y3, spriteRun_a(DI)
	VMOVUPS   Y14, spriteRun_frame(DI)

	// The zoom, into Y6.
	COLUMN(Billboards_X, Y0)
	COLUMN(Billboards_Y, Y1)
	COLUMN(Billboards_Z, Y2)
	ROW(0, Y3)
	ROW(1, Y4)
	VMOVUPS      one<>(SB), Y6
	CMPL         Billboards_Distance(SI), $0
	JE           zoomed
	ROW(2, Y5)
	VBROADCASTSS Billboards_Distance(SI), Y6
	VBROADCASTSS Billboards_Near(SI), Y7
	VDIVPS       Y5, Y6, Y6
	VCMPPS       $0x1d, Y7, Y5, Y7
	VANDPS       Y7, Y6, Y6

zoomed:
	PLACE(Y3, Billboards_OriginX, spriteRun_x)
	PLACE(Y4, Billboards_OriginY, spriteRun_y)
	VBROADCASTSS Billboards_Scale(SI), Y7
	VMULPS       Y7, Y6, Y6
	COLUMN(Billboards_Width, Y0)
	COLUMN(Billboards_Height, Y1)
	VMULPS       Y6, Y0, Y0
	VMULPS       Y6, Y1, Y1
	VMOVUPS      Y0, spriteRun_width(DI)
	VMOVUPS      Y1, spriteRun_height(DI)

	// fmath.QuickSinCos of minus the rotation.
	COLUMN(Billboards_Rotation, Y0)
	VXORPS     sign<>(SB), Y0, Y0
	VDIVPS     stepDegrees<>(SB), Y0, Y0
	VADDPS     rounder<>(SB), Y0, Y1
	VPAND      lastStep<>(SB), Y1, Y2
	VSUBPS     rounder<>(SB), Y1, Y1
	VSUBPS     Y1, Y0, Y0
	VMULPS     stepRadians<>(SB), Y0, Y0
	VPCMPEQD   Y5, Y5, Y5
	VPCMPEQD   Y6, Y6, Y6
	VPXOR      Y3, Y3, Y3
	VPXOR      Y4, Y4, Y4
	VGATHERDPS Y5, (R10)(Y2*8), Y3
	VGATHERDPS Y6, 4(R10)(Y2*8), Y4
	VMULPS     Y0, Y4, Y5
	VMULPS     Y0, Y3, Y6
	VADDPS     Y5, Y3, Y3
	VSUBPS     Y6, Y4, Y4
	VMOVUPS    Y3, spriteRun_sin(DI)
	VMOVUPS    Y4, spriteRun_cos(DI)

	ADDQ $8, spriteRun_count(R8)
	ADDQ $8, BX
	JMP  group

done:
	MOVQ BX, ret+48(FP)
	VZEROUPPER
	RET
