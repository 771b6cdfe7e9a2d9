| Macros for the kernels whose set-up is most of their time, and so find their words by themselves.

| Adds row d1 to the address a0. It destroys d1 and a1.
.macro find_row
    movea.w %d1,%a1
    lsl.w #4,%d1
    sub.w %a1,%d1
    add.w %d1,%d1
    adda.w %d1,%a0
.endm

| Moves a0 to the word of column d0, and makes d0 the mask from that column on. The other column
| comes to count from that word.
.macro find_first_word other_column, spare
    moveq #15,\spare
    and.w %d0,\spare
    sub.w \spare,%d0
    sub.w %d0,\other_column
    lsr.w #3,%d0
    adda.w %d0,%a0
    add.w \spare,\spare
    move.w .Lmasks_from(%pc,\spare\().w),%d0
.endm

| For each column of a word, the pixels from there on, and those up to there.
.macro mask_tables
.Lmasks_from:
    .irp x,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        .word 0xffff>>\x
    .endr
.Lmasks_through:
    .irp x,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
        .word 0xffff-(0x7fff>>\x)
    .endr
.endm
