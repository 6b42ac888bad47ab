// The first half of a drawing kernel: it takes the next quad, and lists the blocks
// that it may touch. Drawing from one flat list leaves a single hard-to-predict
// branch for each quad, where nested loops had one for each row.
//
// It leaves the quad in R9, its level in R10, the address of its box's first block
// in SI, that block's u and v in Y0 and Y1, and the length of the list in R12.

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

	SHLQ $6, R9
	ADDQ AX, R9
	MOVL quad_level(R9), AX
	MOVQ drawJob_levels(R8), R10
	MOVQ (R10)(AX*8), R10

	// Clip the box to the tile and round it out to blocks: CX, DX is its corner, and BX by R11 its size.
	MOVWQSX quad_left(R9), CX
	MOVWQSX quad_top(R9), DX
	MOVWQSX quad_right(R9), BX
	MOVWQSX quad_bottom(R9), R11
	CMPQ    CX, drawJob_left(R8)
	CMOVQLT drawJob_left(R8), CX
	CMPQ    DX, drawJob_top(R8)
	CMOVQLT drawJob_top(R8), DX
	CMPQ    BX, drawJob_right(R8)
	CMOVQGT drawJob_right(R8), BX
	CMPQ    R11, drawJob_bottom(R8)
	CMOVQGT drawJob_bottom(R8), R11
	ANDQ    $-4, CX
	ANDQ    $-2, DX
	SUBQ    CX, BX
	SUBQ    DX, R11
	ADDQ    $3, BX
	INCQ    R11
	SARQ    $2, BX
	SARQ    $1, R11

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

	VPBROADCASTD quad_uPerX(R9), Y4
	VPBROADCASTD quad_vPerX(R9), Y5
	VPBROADCASTD quad_uPerY(R9), Y6
	VPBROADCASTD quad_vPerY(R9), Y7
	VPBROADCASTD quad_u(R9), Y0
	VPBROADCASTD quad_v(R9), Y1
	ADD_STEPS(Y8, Y9, Y0, Y1, Y0, Y1)

	MOVQ  BX, R12
	IMULQ R11, R12
	CMPQ  R12, $const_fewBlocks
	JG    spans

	// A small box is listed whole, from a table for its width.
	LEAQ         ·smallBoxes(SB), AX
	IMUL3Q       $smallBox__size, BX, BX
	ADDQ         BX, AX
	VPBROADCASTD drawJob_rowBytes(R8), Y12
	VPSRLD       $1, Y12, Y12
	LIST_SMALL(0)
	LIST_SMALL(32)
	JMP          listed

spans:
	// Find where the octagon's sides cross the first row of blocks, as walk.start does.
	VPBROADCASTD X0, X2
	VPBROADCASTD X1, X3
	DIRECTIONS(X2, X3, X2)
	DIRECTIONS(X4, X5, X10)
	DIRECTIONS(X6, X7, X12)
	VADDPS       quarter<>(SB), X10, X10
	VMOVUPS      one<>(SB), X11
	VDIVPS       X10, X11, X10             // pixels for each unit
	VMULPS       half<>(SB), X12, X13      // half a row, as a block has two
	VADDPS       X13, X2, X2
	VMOVUPS      level_middle(R10), X3
	VSUBPS       X2, X3, X2
	VMULPS       X10, X2, X2               // the middle
	VANDPS       magnitude<>(SB), X13, X13
	VADDPS       level_half(R10), X13, X13
	VANDPS       magnitude<>(SB), X10, X11
	VMULPS       X11, X13, X13             // half the width
	VADDPS       X13, X2, X3
	VSUBPS       X13, X2, X2
	VINSERTF128  $1, X3, Y2, Y2
	VADDPS       spanSlack<>(SB), Y2, Y2
	VMULPS       toBlocks<>(SB), Y2, Y2    // the sides, as toBlocks has them
	VMULPS       X10, X12, X12
	VADDPS       X12, X12, X12
	VINSERTF128  $1, X12, Y12, Y12
	VMULPS       toBlocks<>(SB), Y12, Y3   // minus their steps a row
	NEGQ         BX
	VMOVD        BX, X10
	VPBROADCASTD X10, X10
	VCVTDQ2PS    X10, X10
	VXORPS       Y15, Y15, Y15
	VINSERTF128  $1, X10, Y15, Y15         // the box, likewise

	// Y4 and Y5 become the steps a block, and Y6 and Y7 the steps a row. Y12-Y14 follow the row.
	VPSLLD $2, Y4, Y4
	VPSLLD $2, Y5, Y5
	VPADDD Y6, Y6, Y6
	VPADDD Y7, Y7, Y7
	VPXOR  Y12, Y12, Y12
	VPXOR  Y13, Y13, Y13
	VPXOR  Y14, Y14, Y14
	XORL   R12, R12

row:
	VMAXPS       Y15, Y2, Y8
	VSUBPS       Y3, Y2, Y2
	VPERMILPS    $0x4e, Y8, Y9
	VMAXPS       Y9, Y8, Y8
	VPERMILPS    $0xb1, Y8, Y9
	VMAXPS       Y9, Y8, Y8
	VMINPS       farBlock<>(SB), Y8, Y8 // any number past a tile's blocks will do, to keep within 32 bits
	VROUNDPS     $1, Y8, Y8
	VCVTTPS2DQ   Y8, Y8
	VEXTRACTI128 $1, Y8, X9
	VPADDD       X8, X9, X9
	VMOVD        X9, BX
	XORL         AX, AX
	NEGL         BX
	CMOVLLT      AX, BX
	LEAQ         (R13)(R12*4), DI
	ADDQ         BX, R12
	VPBROADCASTD X8, Y8
	VPADDD       counting<>(SB), Y8, Y8

run:
	// Listing more than the span holds is harmless, as the next row overwrites it.
	LIST_RUN(0)
	LIST_RUN(32)
	ADDQ $64, DI
	SUBL $16, BX
	JG   run

	VPADDD       Y6, Y12, Y12
	VPADDD       Y7, Y13, Y13
	VPBROADCASTD drawJob_rowBytes(R8), Y9
	VPADDD       Y9, Y14, Y14

	DECQ  R11
	JNZ   row
	TESTQ R12, R12
	JZ    quad

listed:
