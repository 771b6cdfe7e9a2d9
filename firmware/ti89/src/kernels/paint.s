| Macros that paint the pixels of a mask in both planes. Each block defines them afresh, for its
| own level. Where the level is "any", a register picks the instructions.

.ifdef .LPaintIsDefined
.purgem jump_to_shade
.purgem paint_level
.purgem paint_places
.purgem paint
.purgem paint_and_step
.endif
.set .LPaintIsDefined,1

| If inverse is the mask's own register, that is inverted here. If painting the light word steps
| an address, dark_after is the dark word as seen from there.
.macro paint_level level, mask, inverse, dark, light, dark_after
    .if \level & 2
        or.w \mask,\dark
    .endif
    .if \level & 1
        or.w \mask,\light
    .endif
    .ifc \mask,\inverse
        .if \level != 3
            not.w \mask
        .endif
    .endif
    .if !(\level & 1)
        and.w \inverse,\light
    .endif
    .if !(\level & 2)
        and.w \inverse,\dark_after
    .endif
.endm

.macro paint_places places:vararg
    .if {level} != {any}
        paint_level {level},\places
    .else
        jump_to_shade .Lshades\@
.Lshades\@:
        .irp known,0,1,2
            paint_level \known,\places
            bra.s .Lpainted\@
            .org .Lshades\@+{shade_bytes}*(\known+1)
        .endr
        paint_level 3,\places
.Lpainted\@:
    .endif
.endm

| Paints the word that an address register points to.
.macro paint mask, inverse, word
    paint_places \mask,\inverse,{dark}(\word),(\word),{dark}(\word)
.endm

| The same, and moves on to the next word. The mask is lost.
.macro paint_and_step mask, word
    paint_places \mask,\mask,{dark}(\word),(\word)+,{dark}-2(\word)
.endm
