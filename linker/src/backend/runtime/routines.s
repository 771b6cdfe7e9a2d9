| The runtime routines. Each starts at a line `routine NAME`, and is linked only if it is used.
| After the name come the registers that it reads and those that it changes, as in prelude.h.

| Copies d0 bytes from a1 to a0, upward.
routine __ti89_copy: d0 a0 a1; d0 d1 a0 a1
	move.w %a0,%d1
	sub.w %a1,%d1
	lsr.w #1,%d1
	jcs 10f
	move.w %a0,%d1
	lsr.w #1,%d1
	jcc 1f
	subq.l #1,%d0
	jcs 7f
	move.b (%a1)+,(%a0)+
1:	moveq #16,%d1
	jra 3f
2:	move.l (%a1)+,(%a0)+
	move.l (%a1)+,(%a0)+
	move.l (%a1)+,(%a0)+
	move.l (%a1)+,(%a0)+
3:	sub.l %d1,%d0
	jcc 2b
	add.l %d1,%d0
	jra 4f
8:	move.l (%a1)+,(%a0)+
4:	subq.l #4,%d0
	jcc 8b
	jra 11f
| One address is odd and the other even.
9:	move.b (%a1)+,(%a0)+
	move.b (%a1)+,(%a0)+
	move.b (%a1)+,(%a0)+
	move.b (%a1)+,(%a0)+
10:	subq.l #4,%d0
	jcc 9b
11:	addq.l #4,%d0
	jra 6f
5:	move.b (%a1)+,(%a0)+
6:	subq.l #1,%d0
	jcc 5b
7:	rts

| Copies d0 bytes from a1 to a0, which may overlap.
routine __ti89_move: d0 a0 a1; d0 d1 a0 a1
	cmp.l %a1,%a0
	jls __ti89_copy
	add.l %d0,%a0
	add.l %d0,%a1
	move.w %a0,%d1
	sub.w %a1,%d1
	lsr.w #1,%d1
	jcs 4f
	move.w %a0,%d1
	lsr.w #1,%d1
	jcc 2f
	subq.l #1,%d0
	jcs 5f
	move.b -(%a1),-(%a0)
	jra 2f
1:	move.l -(%a1),-(%a0)
	move.l -(%a1),-(%a0)
2:	subq.l #8,%d0
	jcc 1b
	addq.l #8,%d0
	jra 4f
3:	move.b -(%a1),-(%a0)
4:	subq.l #1,%d0
	jcc 3b
5:	rts

| Sets d0 bytes at a0 to d1.b.
routine __ti89_fill: d0 d1.b a0; d0 d1 a0 a1
	move.b %d1,-(%sp)
	move.b %d1,1(%sp)
	move.w (%sp),-(%sp)
	move.w %a0,%d1
	lsr.w #1,%d1
	move.l (%sp)+,%a1
	exg %a1,%d1
	jcc 1f
	subq.l #1,%d0
	jcs 6f
	move.b %d1,(%a0)+
1:	move.l %d1,%a1
	moveq #16,%d1
	jra 3f
2:	move.l %a1,(%a0)+
	move.l %a1,(%a0)+
	move.l %a1,(%a0)+
	move.l %a1,(%a0)+
3:	sub.l %d1,%d0
	jcc 2b
	add.w %d1,%d0
	move.w %a1,%d1
	jra 5f
4:	move.b %d1,(%a0)+
5:	dbra %d0,4b
6:	rts

| These two are entered part of the way through, for fewer longs.
routine __ti89_copy_longs: a0 a1; a0 a1
	.rept 16
	move.l (%a1)+,(%a0)+
	.endr
	rts

routine __ti89_fill_longs: d0 a0; a0
	.rept 16
	move.l %d0,(%a0)+
	.endr
	rts

| d0 = d0 * d1
routine __ti89_multiply: d0 d1; d0 d1 a0 a1
	move.w %d0,%a0
	cmp.l %d0,%a0
	jne 1f
	move.w %d1,%a0
	cmp.l %d1,%a0
	jne 1f
	muls.w %d1,%d0
	rts
1:	move.l %d0,%a0
	move.l %d1,%a1
	swap %d0
	mulu.w %d1,%d0
	swap %d1
	exg %d0,%a0
	mulu.w %d0,%d1
	add.w %a0,%d1
	swap %d1
	clr.w %d1
	exg %d1,%a1
	mulu.w %d1,%d0
	add.l %a1,%d0
	rts

| d0:d1 = d0 * d1, unsigned
routine __ti89_multiply_to_64: d0 d1; d0 d1 a0 a1
	move.l %d2,%a0
	move.l %d3,%a1
	move.w %d0,%d2
	move.w %d0,%d3
	swap %d0
	mulu.w %d1,%d2
	move.l %d2,-(%sp)
	move.w %d0,%d2
	mulu.w %d1,%d2
	swap %d1
	mulu.w %d1,%d3
	mulu.w %d1,%d0
	moveq #0,%d1
	add.l %d3,%d2
	addx.w %d1,%d1
	add.w %d2,(%sp)
	move.w %d1,%d2
	swap %d2
	addx.l %d2,%d0
	move.l (%sp)+,%d1
	move.l %a0,%d2
	move.l %a1,%d3
	rts

| d0 = d0 / d1 and d1 = the remainder, unsigned
routine __ti89_udiv: d0 d1; d0 d1 a0 a1
	move.l %d2,%a0
	cmp.l #0x10000,%d1
	jcc 2f
	divu.w %d1,%d0
	jvs 1f
	swap %d0
	move.w %d0,%d1
	clr.w %d0
	swap %d0
	rts
1:	move.l %d0,%d2
	clr.w %d2
	swap %d2
	divu.w %d1,%d2
	swap %d0
	move.w %d2,%d0
	swap %d0
	move.w %d0,%d2
	divu.w %d1,%d2
	move.w %d2,%d0
	swap %d2
	move.w %d2,%d1
	move.l %a0,%d2
	rts
| The quotient fits a word, so sixteen steps find it.
2:	move.l %d1,%a1
	move.l %d0,%d1
	clr.w %d1
	swap %d1
	moveq #15,%d2
3:	add.w %d0,%d0
	addx.l %d1,%d1
	cmp.l %a1,%d1
	jcs 4f
	sub.l %a1,%d1
	addq.w #1,%d0
4:	dbra %d2,3b
	and.l #0xFFFF,%d0
	move.l %a0,%d2
	rts

| The same, signed
routine __ti89_sdiv: d0 d1; d0 d1 a0 a1
	tst.l %d1
	jpl 1f
	neg.l %d1
	jbsr 1f
	neg.l %d0
	rts
1:	tst.l %d0
	jpl __ti89_udiv
	neg.l %d0
	jbsr __ti89_udiv
	neg.l %d0
	neg.l %d1
	rts

| d0:d1 = d0:d1 / d2:d3 and d2:d3 = the remainder, unsigned
routine __ti89_udiv_64: d0 d1 d2 d3; d0 d1 d2 d3
	movem.l %d4-%d6,-(%sp)
	moveq #0,%d4
	moveq #0,%d5
	moveq #63,%d6
	tst.l %d0
	jne 1f
	exg %d0,%d1
	moveq #31,%d6
1:	add.l %d1,%d1
	addx.l %d0,%d0
	addx.l %d5,%d5
	addx.l %d4,%d4
	cmp.l %d2,%d4
	jhi 2f
	jcs 3f
	cmp.l %d3,%d5
	jcs 3f
2:	sub.l %d3,%d5
	subx.l %d2,%d4
	addq.w #1,%d1
3:	dbra %d6,1b
	move.l %d4,%d2
	move.l %d5,%d3
	movem.l (%sp)+,%d4-%d6
	rts

| d0.w = the number of bits of d0 up to its highest one
routine __ti89_bit_length: d0; d0 d1
	moveq #31,%d1
	swap %d0
	tst.w %d0
	jne 1f
	moveq #15,%d1
	swap %d0
1:	cmp.w #0x100,%d0
	jcc 2f
	subq.w #8,%d1
	lsl.w #8,%d0
	jne 2f
	subq.w #8,%d1
	jra 3f
2:	add.w %d0,%d0
	dbcs %d1,2b
3:	moveq #1,%d0
	add.w %d1,%d0
	rts

| d0.w = the number of ones in d0
routine __ti89_count_ones: d0; d0 d1
	move.l %d0,%d1
	moveq #0,%d0
1:	add.l %d1,%d1
	jcc 2f
	addq.w #1,%d0
	tst.l %d1
2:	jne 1b
	rts

| d0 = its bits in reverse order
routine __ti89_reverse_bits: d0; d0 d1
	move.l %d0,%d1
	moveq #1,%d0
1:	lsr.l #1,%d1
	addx.l %d0,%d0
	jcc 1b
	rts

| The rest have the C convention: LLVM and GCC call them by these names.
routine memcpy
	movem.l 4(%sp),%a0-%a1
	move.l 12(%sp),%d0
	jbsr __ti89_copy
	move.l 4(%sp),%d0
	rts

routine memmove
	movem.l 4(%sp),%a0-%a1
	move.l 12(%sp),%d0
	jbsr __ti89_move
	move.l 4(%sp),%d0
	rts

routine memset
	move.l 4(%sp),%a0
	move.l 8(%sp),%d1
	move.l 12(%sp),%d0
	jbsr __ti89_fill
	move.l 4(%sp),%d0
	rts

routine memcmp
	movem.l 4(%sp),%a0-%a1
	move.l 12(%sp),%d1
	moveq #0,%d0
1:	subq.l #1,%d1
	jcs 2f
	cmpm.b (%a1)+,(%a0)+
	jeq 1b
	moveq #1,%d0
	move.b -(%a0),%d1
	cmp.b -(%a1),%d1
	jhi 2f
	moveq #-1,%d0
2:	rts

routine bcmp
	jra memcmp

routine strlen
	move.l 4(%sp),%a0
	move.l %a0,%d0
1:	tst.b (%a0)+
	jne 1b
	sub.l %a0,%d0
	not.l %d0
	rts

routine __mulsi3
	movem.l 4(%sp),%d0-%d1
	jra __ti89_multiply

routine __udivsi3
	movem.l 4(%sp),%d0-%d1
	jra __ti89_udiv

routine __divsi3
	movem.l 4(%sp),%d0-%d1
	jra __ti89_sdiv

routine __umodsi3
	jbsr 1f
	move.l %d1,%d0
	rts
1:	movem.l 8(%sp),%d0-%d1
	jra __ti89_udiv

routine __modsi3
	jbsr 1f
	move.l %d1,%d0
	rts
1:	movem.l 8(%sp),%d0-%d1
	jra __ti89_sdiv
