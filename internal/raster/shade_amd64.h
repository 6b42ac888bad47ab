// Paint.shade for one block, within draw_amd64.h. Each step is skipped unless
// the paint has its feature, which the CPU predicts. Y15 is the mask.

	MOVL    drawJob_features(R8), CX
	VMOVUPS one<>(SB), Y15
	TESTL   $const_withEdge, CX
	JZ      erosion

	// edge.coverage
	MOVQ         EDGE(R13), DX
	VPBROADCASTD LIST_XY(BX), Y10
	VPSRLD       $16, Y10, Y11
	VPAND        lowHalf<>(SB), Y10, Y10
	VPADDD       PIXEL_X(R13), Y10, Y10
	VPADDD       PIXEL_Y(R13), Y11, Y11
	VCVTDQ2PS    Y10, Y10
	VCVTDQ2PS    Y11, Y11
	VBROADCASTSS edge_x(DX), Y12
	VBROADCASTSS edge_y(DX), Y13
	VSUBPS       Y12, Y10, Y10
	VSUBPS       Y13, Y11, Y11
	VBROADCASTSS edge_cos(DX), Y12
	VBROADCASTSS edge_sin(DX), Y13
	VMULPS       Y12, Y10, Y14
	VMULPS       Y13, Y11, Y15
	VADDPS       Y15, Y14, Y14
	VMULPS       Y12, Y11, Y11
	VMULPS       Y13, Y10, Y10
	VSUBPS       Y10, Y11, Y15
	VANDPS       magnitude<>(SB), Y14, Y14
	VANDPS       magnitude<>(SB), Y15, Y15
	VBROADCASTSS edge_reachU(DX), Y12
	VBROADCASTSS edge_reachV(DX), Y13
	VSUBPS       Y14, Y12, Y14
	VSUBPS       Y15, Y13, Y15
	VXORPS       Y12, Y12, Y12
	SATURATE(Y14, Y12)
	SATURATE(Y15, Y12)
	VMULPS       Y14, Y15, Y15

erosion:
	TESTL        $const_withErosion, CX
	JZ           texels
	MOVQ         level_field(R10), DX
	LOAD_WORDS(DX)
	FILTER(Y10)
	VBROADCASTSS quad_threshold(R9), Y11
	VSUBPS       Y11, Y10, Y10
	VBROADCASTSS drawJob_erodeGain(R8), Y11
	VMULPS       Y11, Y10, Y10
	VXORPS       Y12, Y12, Y12
	SATURATE(Y10, Y12)
	VMULPS       Y10, Y15, Y15

texels:
	TESTL   $const_withColor, CX
	JNZ     colors
	LOAD_WORDS(R11)
	FILTER(Y10)
	VMOVAPS Y10, Y13
	VMOVAPS Y10, Y14
	VMOVAPS Y10, Y11
	TESTL   $const_withRamp, CX
	JNZ     ramp
	JMP     twice

colors:
	LOAD_COLORS(R11)
	FILTER(Y13)
	FILTER(Y14)
	FILTER(Y11)
	FILTER(Y10)
	TESTL  $const_withRamp, CX
	JZ     twice
	VMULPS lumaR<>(SB), Y13, Y13
	VMULPS lumaG<>(SB), Y14, Y14
	VMULPS lumaB<>(SB), Y11, Y11
	VADDPS Y14, Y13, Y13
	VADDPS Y11, Y13, Y13

ramp:
	VBROADCASTSS quad_heat(R9), Y11
	VMULPS       Y11, Y13, Y13
	VADDPS       half<>(SB), Y13, Y13
	VMINPS       rampEnd<>(SB), Y13, Y13
	VCVTTPS2DQ   Y13, Y13
	VPADDD       Y13, Y13, Y13
	VMOVDQA      Y13, INDICES(R13)
	VMOVAPS      Y10, Y8
	MOVQ         drawJob_ramp(R8), DX
	LOAD_COLORS(DX)
	VMULPS       Y8, Y13, Y13
	VMULPS       Y8, Y14, Y14
	VMULPS       Y8, Y11, Y11
	VMULPS       Y8, Y10, Y10

twice:
	TESTL  $const_withAlphaTwice, CX
	JZ     blend
	VMULPS perSample<>(SB), Y10, Y8
	VMULPS Y8, Y13, Y13
	VMULPS Y8, Y14, Y14
	VMULPS Y8, Y11, Y11

blend:
	VMULPS  Y15, Y13, Y13
	VMULPS  Y15, Y14, Y14
	VMULPS  Y15, Y11, Y11
	VMULPS  Y15, Y10, Y10
	OVER_ALPHA
	OVER(Y13, Y4, Block_R)
	VMOVAPS Y12, Y13
	OVER(Y14, Y5, Block_G)
	VMOVAPS Y12, Y14
	OVER(Y11, Y6, Block_B)
	TESTL   $const_withClamp, CX
	JZ      store

	// Only pixels that the texture covers are clamped, since kernels differ in which others they visit.
	VXORPS    Y8, Y8, Y8
	VCMPPS    $0x1e, Y8, Y10, Y10
	VMINPS    one<>(SB), Y13, Y8
	VBLENDVPS Y10, Y8, Y13, Y13
	VMINPS    one<>(SB), Y14, Y8
	VBLENDVPS Y10, Y8, Y14, Y14
	VMINPS    one<>(SB), Y12, Y8
	VBLENDVPS Y10, Y8, Y12, Y12

store:
	VMOVUPS Y13, Block_R(DI)
	VMOVUPS Y14, Block_G(DI)
	VMOVUPS Y12, Block_B(DI)
