| Macros for the tests' programs, which have no relocations and so address themselves by PC.

.macro rom number, popped=0
    move.l 0xC8.w,%a0
    move.l 4*\number(%a0),%a0
    jsr (%a0)
    .if \popped
    lea \popped(%sp),%sp
    .endif
.endm

| Calls with one argument.
.macro romw number, value
    move.w \value,-(%sp)
    rom \number,2
.endm
.macro roml number, value
    move.l \value,-(%sp)
    rom \number,4
.endm

.macro set_vector address, handler
    bclr #2,0x600001
    move.l \handler,\address
    bset #2,0x600001
.endm

| Keeps the old handler on the stack.
.macro hook address, label
    move.l \address,-(%sp)
    lea \label(%pc),%a0
    set_vector \address,%a0
.endm
.macro unhook address
    set_vector \address,(%sp)+
.endm

| Sleeps through `count` interrupts of level 1.
.macro ticks count
    move.w #\count-1,%d2
.Ltick\@:
    move.b #1,0x600005
    dbf %d2,.Ltick\@
.endm

| Spins for about `cycles`.
.macro spin cycles
    move.w #\cycles/10,%d2
.Lspin\@:
    dbf %d2,.Lspin\@
.endm

.macro mask level
    move.w #\level<<8,%d0
    trap #1
.endm

| `assemble` defines a macro for each kind of message.
.macro send kind
    send_\kind
.endm

| Sends a long as a result, and keeps every register.
.macro result value
    move.l \value,-(%sp)
    movem.l %d0/%a0,-(%sp)
    lea 8(%sp),%a0
    moveq #4,%d0
    send Result
    movem.l (%sp)+,%d0/%a0
    addq.l #4,%sp
.endm
.macro result_word
    andi.l #0xFFFF,%d0
    result %d0
.endm

| Pushes a pointer to a string, or to the end of a variable's name.
.macro push_text text
    bsr .Ltext\@
    .asciz "\text"
    .even
.Ltext\@:
.endm
.macro push_name name
    pea .Lend\@(%pc)
    bra .Lname\@
    .byte 0
    .ascii "\name"
.Lend\@:
    .byte 0
    .even
.Lname\@:
.endm

.macro save
    movem.l %d3-%d7/%a2-%a6,-(%sp)
.endm
.macro leave
    movem.l (%sp)+,%d3-%d7/%a2-%a6
    rts
.endm
