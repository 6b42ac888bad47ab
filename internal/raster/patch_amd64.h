// Draws the listed blocks of a magnified mono quad, within draw_amd64.h. All of a
// block's lanes then fall among 3x3 words, so two loads and a byte shuffle replace eight loads.

	// The least u and v of a block, into Y14 and Y15. Y0 and Y1 become each lane's offset from them.
	LEAST(Y0, Y14)
	LEAST(Y1, Y15)
	MOVQ R13, BX

patchList:
	// Each entry becomes the fractions of its least u and v, and the index of their word.
	VPADDD   LIST_U(BX), Y14, Y8
	VPADDD   LIST_V(BX), Y15, Y9
	VPSRLD   $16, Y8, Y12
	VPBLENDW $0xaa, Y9, Y12, Y12
	VPMINUW  level_last(R10), Y12, Y12
	VPMADDWD level_strides(R10), Y12, Y12
	VPAND    lowHalf<>(SB), Y8, Y8
	VPAND    lowHalf<>(SB), Y9, Y9
	VMOVDQA  Y8, LIST_U(BX)
	VMOVDQA  Y9, LIST_V(BX)
	VMOVDQA  Y12, LIST_LEFT(BX)
	ADDQ     $32, BX
	CMPQ     BX, R12
	JB       patchList

	MOVQ    level_stride(R10), DX
	LEAQ    -4(R11)(DX*8), DX     // two rows down, and a word back
	MOVQ    R13, BX
	VMOVDQU patchColumns<>(SB), Y14
	VMOVDQU patchRows<>(SB), Y15

patchBlock:
	COORDINATES
	VPSRLD         $16, Y8, Y11
	VPSRLD         $16, Y9, Y12
	VPERMILPS      Y11, Y14, Y11
	VPERMILPS      Y12, Y15, Y12
	VPADDD         Y12, Y11, Y11
	MOVL           LIST_LEFT(BX), AX
	VBROADCASTI128 (R11)(AX*2), Y10
	VBROADCASTI128 (DX)(AX*2), Y12
	VPBLENDD       $0xaa, Y12, Y10, Y10
	VPSHUFB        Y11, Y10, Y10
	WEIGHTS(Y2, Y3, Y13)
	FILTER(Y10)
	BLEND_MONO
	ADDQ           $4, BX
	CMPQ           BX, R12
	JB             patchBlock
	JMP            quad
