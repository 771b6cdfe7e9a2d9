| The runtime routines. Each starts at a line `routine NAME`, and is linked only if it is used.
| After the name come the registers that it reads and those that it changes, as in prelude.h.
| A routine may use only those above it. Its `.L` labels are its own.

| Copies upward.
|   d0  bytes left
|   d1  scratch
|   a0  target
|   a1  source
routine __ti89_copy: d0 a0 a1; d0 d1 a0 a1
	move.w %a0,%d1
	sub.w %a1,%d1
	lsr.w #1,%d1
	jcs .Lunlike_parity
	move.w %a0,%d1
	lsr.w #1,%d1
	jcc .Leven
	subq.l #1,%d0
	jcs .Ldone
	move.b (%a1)+,(%a0)+
.Leven:
	moveq #16,%d1
	jra .Lcount_sixteen
.Lsixteen:
	.rept 4
	move.l (%a1)+,(%a0)+
	.endr
.Lcount_sixteen:
	sub.l %d1,%d0
	jcc .Lsixteen
	add.l %d1,%d0
	jra .Lcount_long
.Llong:
	move.l (%a1)+,(%a0)+
.Lcount_long:
	subq.l #4,%d0
	jcc .Llong
	jra .Lrest
.Lfour_bytes:
	.rept 4
	move.b (%a1)+,(%a0)+
	.endr
.Lunlike_parity:
	subq.l #4,%d0
	jcc .Lfour_bytes
.Lrest:
	addq.l #4,%d0
	jra .Lcount_byte
.Lbyte:
	move.b (%a1)+,(%a0)+
.Lcount_byte:
	subq.l #1,%d0
	jcc .Lbyte
.Ldone:
	rts

| Copies between blocks that may overlap.
|   d0  bytes left
|   d1  scratch
|   a0  target
|   a1  source
routine __ti89_move: d0 a0 a1; d0 d1 a0 a1
	cmp.l %a1,%a0
	jls __ti89_copy
	add.l %d0,%a0
	add.l %d0,%a1
	move.w %a0,%d1
	sub.w %a1,%d1
	lsr.w #1,%d1
	jcs .Lcount_byte
	move.w %a0,%d1
	lsr.w #1,%d1
	jcc .Lcount_eight
	subq.l #1,%d0
	jcs .Ldone
	move.b -(%a1),-(%a0)
	jra .Lcount_eight
.Leight:
	move.l -(%a1),-(%a0)
	move.l -(%a1),-(%a0)
.Lcount_eight:
	subq.l #8,%d0
	jcc .Leight
	addq.l #8,%d0
	jra .Lcount_byte
.Lbyte:
	move.b -(%a1),-(%a0)
.Lcount_byte:
	subq.l #1,%d0
	jcc .Lbyte
.Ldone:
	rts

| Sets bytes.
|   d0  bytes left
|   d1  the byte; then scratch
|   a0  target
|   a1  the byte, four times
routine __ti89_fill: d0 d1.b a0; d0 d1 a0 a1
	move.b %d1,-(%sp)
	move.b %d1,1(%sp)
	move.w (%sp),-(%sp)
	move.w %a0,%d1
	lsr.w #1,%d1
	move.l (%sp)+,%a1
	exg %a1,%d1
	jcc .Leven
	subq.l #1,%d0
	jcs .Ldone
	move.b %d1,(%a0)+
.Leven:
	move.l %d1,%a1
	moveq #16,%d1
	jra .Lcount_sixteen
.Lsixteen:
	.rept 4
	move.l %a1,(%a0)+
	.endr
.Lcount_sixteen:
	sub.l %d1,%d0
	jcc .Lsixteen
	add.w %d1,%d0
	move.w %a1,%d1
	jra .Lcount_byte
.Lbyte:
	move.b %d1,(%a0)+
.Lcount_byte:
	dbra %d0,.Lbyte
.Ldone:
	rts

| Copies 16 longs, or fewer if it is entered part of the way through.
|   a0  target
|   a1  source
routine __ti89_copy_longs: a0 a1; a0 a1
	.rept 16
	move.l (%a1)+,(%a0)+
	.endr
	rts

| Sets 16 longs, or fewer if it is entered part of the way through.
|   d0  the long
|   a0  target
routine __ti89_fill_longs: d0 a0; a0
	.rept 16
	move.l %d0,(%a0)+
	.endr
	rts

| A product of 32 bits. Each factor that fits a signed word spares one of three multiplications.
|   d0  a factor; then the product
|   d1  the other
|   a0  d0's low word, extended; then a partial product
|   a1  the same for d1
routine __ti89_multiply: d0 d1; d0 d1 a0 a1
	move.w %d0,%a0
	move.w %d1,%a1
	cmp.l %d1,%a1
	jne .Lsecond_is_long
	cmp.l %d0,%a0
	jne .Llong_by_word
	muls.w %d1,%d0
	rts
.Lsecond_is_long:
	cmp.l %d0,%a0
	jne .Lboth_long
	exg %d0,%d1
	move.l %a1,%a0
.Llong_by_word:
	sub.l %a0,%d0
	swap %d0
	muls.w %d1,%d0
	swap %d0
	clr.w %d0
	exg %d0,%a0
	muls.w %d1,%d0
	add.l %a0,%d0
	rts
.Lboth_long:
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

| An unsigned product of 64 bits.
|   d0      a factor; then the product's high long
|   d1      the other; then its low long
|   d2, d3  partial products, while a0 and a1 keep the caller's values
routine __ti89_multiply_to_64: d0 d1; d0 d1 a0 a1
	cmp.l %d0,%d1
	jls .Lsmaller_second
	exg %d0,%d1
.Lsmaller_second:
	move.l %d2,%a0
	move.w %d0,%d2
	mulu.w %d1,%d2
	swap %d0
	swap %d1
	tst.w %d1
	jne .Lboth_long
	swap %d1
	mulu.w %d1,%d0
	move.w %d2,%d1
	clr.w %d2
	swap %d2
	add.l %d2,%d0
	swap %d1
	move.w %d0,%d1
	swap %d1
	clr.w %d0
	swap %d0
	move.l %a0,%d2
	rts
.Lboth_long:
	move.l %d3,%a1
	move.l %d2,-(%sp)
	move.l %d0,%d3
	swap %d3
	mulu.w %d1,%d3
	move.l %d1,%d2
	swap %d2
	mulu.w %d0,%d2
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

| An unsigned division of 32 bits.
|   d0  the dividend; then the quotient
|   d1  the divisor; then the remainder
|   d2  a running remainder or a count, while a0 keeps the caller's value
|   a1  a divisor of over 16 bits
routine __ti89_udiv: d0 d1; d0 d1 a0 a1
	move.l %d2,%a0
	cmp.l #0x10000,%d1
	jcc .Llong_divisor
	divu.w %d1,%d0
	jvs .Llong_quotient
	swap %d0
	move.w %d0,%d1
	clr.w %d0
	swap %d0
	rts
.Llong_quotient:
	move.l %d0,%d2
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
.Llong_divisor:
	move.l %d1,%a1
	move.l %d0,%d1
	clr.w %d1
	swap %d1
	moveq #15,%d2
.Lbit:
	add.w %d0,%d0
	addx.l %d1,%d1
	cmp.l %a1,%d1
	jcs .Lnext_bit
	sub.l %a1,%d1
	addq.w #1,%d0
.Lnext_bit:
	dbra %d2,.Lbit
	and.l #0xFFFF,%d0
	move.l %a0,%d2
	rts

| The same, signed.
|   d0  the dividend; then the quotient
|   d1  the divisor; then the remainder
routine __ti89_sdiv: d0 d1; d0 d1 a0 a1
	tst.l %d1
	jpl .Lpositive_divisor
	neg.l %d1
	jbsr .Lpositive_divisor
	neg.l %d0
	rts
.Lpositive_divisor:
	tst.l %d0
	jpl __ti89_udiv
	neg.l %d0
	jbsr __ti89_udiv
	neg.l %d0
	neg.l %d1
	rts

| One step of long division, in digits of 16 bits, by a divisor whose top bit is set. The divisor's
| high word gives an estimate that is at most two too large (Knuth's algorithm D).
|   d0  the remainder so far
|   d1  its high word is the next digit. The words swap, and the quotient's digit takes its place
|   d2  the divisor's high word
|   d3  the divisor
|   d4  scratch
routine __ti89_divide_digit: d0 d1 d2.w d3; d0 d1 d4
	swap %d1
	divu.w %d2,%d0
	jvs .Llargest
	move.w %d0,%d4
	move.w %d1,%d0
	move.w %d4,%d1
	mulu.w %d3,%d4
	sub.l %d4,%d0
	jcs .Ltoo_large
	rts
| The estimate is 0x10000, and the remainder that it leaves is below zero.
.Llargest:
	sub.w %d3,%d0
	swap %d0
	move.w %d1,%d0
	clr.w %d1
.Ltoo_large:
	subq.w #1,%d1
	add.l %d3,%d0
	jcc .Ltoo_large
	rts

| An unsigned division of 64 bits, in one of three ways by the size of the divisor.
|   d0:d1  the dividend; then the quotient
|   d2:d3  the divisor; then the remainder
|   d4     the dividend's top digit, or the quotient's bits inverted
|   d5     how far the divisor has been shifted up
|   a0:a1  keep the caller's d4 and d5
routine __ti89_udiv_64: d0 d1 d2 d3; d0 d1 d2 d3 a0 a1
	move.l %d4,%a0
	tst.l %d2
	jne .Lwide_divisor
	cmp.l #0x10000,%d3
	jcc .Llong_divisor
| One `divu` for each word, with the remainder in the high word of d2.
	tst.l %d0
	jeq .Llow_long
	.rept 2
	swap %d0
	move.w %d0,%d2
	divu.w %d3,%d2
	move.w %d2,%d0
	.endr
.Llow_long:
	.rept 2
	swap %d1
	move.w %d1,%d2
	divu.w %d3,%d2
	move.w %d2,%d1
	.endr
	swap %d2
	move.w %d2,%d3
	moveq #0,%d2
	rts
| Both numbers move up until the divisor's top bit is set. The quotient has three digits.
.Llong_divisor:
	move.l %d5,%a1
	moveq #0,%d4
	moveq #0,%d5
	tst.l %d3
	jmi .Ldigits
.Lnormalise:
	add.l %d1,%d1
	addx.l %d0,%d0
	addx.w %d4,%d4
	addq.w #1,%d5
	add.l %d3,%d3
	jpl .Lnormalise
.Ldigits:
	move.l %d3,%d2
	swap %d2
	move.l %d1,-(%sp)
	moveq #0,%d1
	tst.w %d4
	jne .Ltop_digit
	cmp.l %d3,%d0
	jcs .Llow_digits
.Ltop_digit:
	move.w %d0,%d1
	swap %d1
	move.w %d4,%d0
	swap %d0
	jbsr __ti89_divide_digit
.Llow_digits:
	move.l %d1,%d4
	move.l (%sp),%d1
	move.l %d4,(%sp)
	jbsr __ti89_divide_digit
	jbsr __ti89_divide_digit
	lsr.l %d5,%d0
	move.l %d0,%d3
	moveq #0,%d2
	move.l (%sp)+,%d0
	jra .Lrestore
| The divisor moves up to the dividend, and gives one bit at each step back down.
.Lwide_divisor:
	move.l %d5,%a1
	moveq #-1,%d4
	moveq #0,%d5
	tst.l %d2
	jmi .Lbit
.Lraise:
	cmp.l %d0,%d2
	jcc .Lbit
	addq.w #1,%d5
	add.l %d3,%d3
	addx.l %d2,%d2
	jpl .Lraise
.Lbit:
	sub.l %d3,%d1
	subx.l %d2,%d0
	jcc .Llower
	add.l %d3,%d1
	addx.l %d2,%d0
.Llower:
	addx.l %d4,%d4
	lsr.l #1,%d2
	roxr.l #1,%d3
	dbra %d5,.Lbit
	move.l %d0,%d2
	move.l %d1,%d3
	moveq #0,%d0
	move.l %d4,%d1
	not.l %d1
.Lrestore:
	move.l %a0,%d4
	move.l %a1,%d5
	rts

| The same, signed.
|   d0:d1  the dividend; then the quotient
|   d2:d3  the divisor; then the remainder
routine __ti89_sdiv_64: d0 d1 d2 d3; d0 d1 d2 d3 a0 a1
	tst.l %d2
	jpl .Lpositive_divisor
	neg.l %d3
	negx.l %d2
	jbsr .Lpositive_divisor
	jra .Lnegate_quotient
.Lpositive_divisor:
	tst.l %d0
	jpl __ti89_udiv_64
	neg.l %d1
	negx.l %d0
	jbsr __ti89_udiv_64
	neg.l %d3
	negx.l %d2
.Lnegate_quotient:
	neg.l %d1
	negx.l %d0
	rts

| Counts the bits up to the highest one.
|   d0  the number; then the count, in a word
|   d1  the number of the bit at the top of d0's low word
routine __ti89_bit_length: d0; d0 d1
	moveq #31,%d1
	swap %d0
	tst.w %d0
	jne .Lword
	moveq #15,%d1
	swap %d0
.Lword:
	cmp.w #0x100,%d0
	jcc .Lbit
	subq.w #8,%d1
	lsl.w #8,%d0
	jne .Lbit
	subq.w #8,%d1
	jra .Lfound
.Lbit:
	add.w %d0,%d0
	dbcs %d1,.Lbit
.Lfound:
	moveq #1,%d0
	add.w %d1,%d0
	rts

| Counts the ones.
|   d0  the number; then the count
|   d1  the bits that are left
routine __ti89_count_ones: d0; d0 d1
	move.l %d0,%d1
	moveq #0,%d0
.Lbit:
	add.l %d1,%d1
	jcc .Lnext
	addq.w #1,%d0
	tst.l %d1
.Lnext:
	jne .Lbit
	rts

| Reverses the order of the bits.
|   d0  the number; then the result, led by a one that ends the loop as it falls out
|   d1  the bits that are left
routine __ti89_reverse_bits: d0; d0 d1
	move.l %d0,%d1
	moveq #1,%d0
.Lbit:
	lsr.l #1,%d1
	addx.l %d0,%d0
	jcc .Lbit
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

|   d0      the result
|   d1      bytes left
|   a0, a1  the two blocks
routine memcmp
	movem.l 4(%sp),%a0-%a1
	move.l 12(%sp),%d1
	moveq #0,%d0
.Lbyte:
	subq.l #1,%d1
	jcs .Ldone
	cmpm.b (%a1)+,(%a0)+
	jeq .Lbyte
	moveq #1,%d0
	move.b -(%a0),%d1
	cmp.b -(%a1),%d1
	jhi .Ldone
	moveq #-1,%d0
.Ldone:
	rts

routine bcmp
	jra memcmp

|   d0  the start; then the length
|   a0  the next byte
routine strlen
	move.l 4(%sp),%a0
	move.l %a0,%d0
.Lbyte:
	tst.b (%a0)+
	jne .Lbyte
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
	movem.l 4(%sp),%d0-%d1
	jbsr __ti89_udiv
	move.l %d1,%d0
	rts

routine __modsi3
	movem.l 4(%sp),%d0-%d1
	jbsr __ti89_sdiv
	move.l %d1,%d0
	rts
