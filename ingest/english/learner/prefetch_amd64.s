#include "textflag.h"

// func prefetch(data string, offsets []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ data_base+0(FP), SI
	MOVQ offsets_base+16(FP), DI
	MOVQ offsets_len+24(FP), CX
	JMP  more

next:
	MOVL       (DI)(CX*4), AX
	PREFETCHT0 (SI)(AX*1)
	PREFETCHT0 15(SI)(AX*1)

more:
	DECQ CX
	JGE  next
	RET
