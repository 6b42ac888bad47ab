// Fetches the texels of a later block, within draw_amd64.h. A turned quad walks across the rows
// of its level, which the CPU does not foresee. Entries past the list's end fetch in vain, and cannot fault.

	MOVL         level_fetchShift(R10), CX
	TESTL        CX, CX
	JZ           fetched
	VPBROADCASTD (LIST_U+4*const_blocksAhead)(BX), Y8
	VPBROADCASTD (LIST_V+4*const_blocksAhead)(BX), Y9
	VPADDD       Y0, Y8, Y8
	VPADDD       Y1, Y9, Y9
	LOCATE(level_last(R10), level_strides(R10))
	MOVQ         level_field(R10), DX
	TESTQ        DX, DX
	CMOVQEQ      R11, DX // there is no field, and fetching from nowhere is slow
	FETCH(0)
	FETCH(2)
	FETCH(5)
	FETCH(7)

fetched:
