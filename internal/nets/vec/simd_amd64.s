#include "textflag.h"

// In each loop, AX is the element index, from 0 to CX.

TEXT ·addSquaredDifferencesSIMD(SB), NOSPLIT, $0-32
	MOVQ         sums+0(FP), DI
	MOVQ         w+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSD x+24(FP), Y0
	XORQ         AX, AX
	PCALIGN      $32

loop:
	VSUBPD  (SI)(AX*8), Y0, Y1 // x − w
	VMULPD  Y1, Y1, Y1
	VADDPD  (DI)(AX*8), Y1, Y1
	VMOVUPD Y1, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

TEXT ·updateWeightsSIMD(SB), NOSPLIT, $0-40
	MOVQ         w+0(FP), DI
	MOVQ         h+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSD rate+24(FP), Y0
	VBROADCASTSD x+32(FP), Y1
	XORQ         AX, AX
	PCALIGN      $32

loop:
	VMOVUPD (DI)(AX*8), Y2
	VMULPD  (SI)(AX*8), Y0, Y3 // rate · h
	VSUBPD  Y2, Y1, Y4         // x − w
	VMULPD  Y4, Y3, Y3
	VADDPD  Y3, Y2, Y2
	VMOVUPD Y2, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop
	VZEROUPPER
	RET

TEXT ·computeOuterProductSIMD(SB), NOSPLIT, $0-48
	MOVQ destination+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ rowFactors+16(FP), BX
	MOVQ rowCount+24(FP), DX
	MOVQ columnFactors+32(FP), SI
	MOVQ n+40(FP), CX
	SUBQ $4, CX

row:
	VBROADCASTSD (BX), Y0
	XORQ         AX, AX

loop:
	VMULPD  (SI)(AX*8), Y0, Y1
	VMOVUPD Y1, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMULPD  (SI)(CX*8), Y0, Y1 // the last 4 elements, which may overlap the previous block
	VMOVUPD Y1, (DI)(CX*8)
	LEAQ    (DI)(R8*8), DI
	ADDQ    $8, BX
	DECQ    DX
	JNZ     row
	VZEROUPPER
	RET

// The first pass finds the minimum, and the second its first index.
TEXT ·findMinIndexSIMD(SB), NOSPLIT, $0-24
	MOVQ         values+0(FP), SI
	MOVQ         n+8(FP), CX
	MOVQ         $0x7FF0000000000000, AX // +Inf
	VMOVQ        AX, X0
	VBROADCASTSD X0, Y0
	XORQ         AX, AX

findMin:
	VMOVUPD (SI)(AX*8), Y1
	VMINPD  Y0, Y1, Y0     // keeps Y0 where Y1 is NaN
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     findMin

	VPERMPD $0x4E, Y0, Y1 // swap the 128-bit lanes
	VMINPD  Y1, Y0, Y0
	VPERMPD $0xB1, Y0, Y1 // swap within each lane
	VMINPD  Y1, Y0, Y0
	XORQ    AX, AX

findIndex:
	VCMPPD    $0, (SI)(AX*8), Y0, Y1 // equal
	VMOVMSKPD Y1, DX
	TESTL     DX, DX
	JNZ       found
	ADDQ      $4, AX
	CMPQ      AX, CX
	JLT       findIndex
	JMP       done

found:
	BSFL DX, DX
	ADDQ DX, AX

done:
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET
