// Draws the listed blocks of a mono quad at about a texel a pixel, within draw_amd64.h. It is
// patch_amd64.h with a patch for each 2x2 half of a block. Lanes are in that order until they are filtered.

	// Y14 and Y15 hold the least u and v of each half, and Y0 and Y1 each lane's offset from them.
	LEAST_OF_HALVES(Y0, Y14)
	LEAST_OF_HALVES(Y1, Y15)
	MOVQ R13, BX
	VPBROADCASTD X14, Y8
	VPBROADCASTD X15, Y9
	VPERM2I128 $0x11, Y14, Y14, Y10
	VPERM2I128 $0x11, Y15, Y15, Y11

halvesList:
	LIST_INDICES(Y8, Y9, LIST_LEFT)
	LIST_INDICES(Y10, Y11, LIST_RIGHT)
	ADDQ $32, BX
	CMPQ BX, R12
	JB   halvesList

	MOVQ level_stride(R10), DX
	LEAQ -4(R11)(DX*8), DX
	MOVQ R13, BX
	VMOVDQU acrossBytes<>(SB), Y2
	VMOVDQU patchColumns<>(SB), Y3
	VMOVDQU patchRows<>(SB), Y13

halvesBlock:
	MOVL         LIST_BLOCK(BX), DI
	ADDQ         SI, DI
	VPBROADCASTD LIST_U(BX), Y11
	VPBROADCASTD LIST_V(BX), Y12
	VPADDD       Y14, Y11, Y11
	VPADDD       Y15, Y12, Y12
	VPADDD       Y0, Y11, Y8
	VPADDD       Y1, Y12, Y9
	VPSUBW       Y11, Y8, Y11
	VPSUBW       Y12, Y9, Y12
	VPSRLD       $16, Y11, Y11
	VPSRLD       $16, Y12, Y12
	VPERMILPS    Y11, Y3, Y11
	VPERMILPS    Y12, Y13, Y12
	VPADDD       Y12, Y11, Y11
	MOVL         LIST_LEFT(BX), AX
	MOVL         LIST_RIGHT(BX), CX
	VMOVDQU      (R11)(AX*2), X10
	VMOVDQU      (DX)(AX*2), X12
	VINSERTI128  $1, (R11)(CX*2), Y10, Y10
	VINSERTI128  $1, (DX)(CX*2), Y12, Y12
	VPBLENDD     $0xaa, Y12, Y10, Y10
	VPSHUFB      Y11, Y10, Y10
	WEIGHTS(Y2, downWords<>(SB), flipLeft<>(SB))
	FILTER(Y10)
	VPERMQ       $0xd8, Y10, Y10
	BLEND_MONO
	ADDQ         $4, BX
	CMPQ         BX, R12
	JB           halvesBlock
	JMP          quad
