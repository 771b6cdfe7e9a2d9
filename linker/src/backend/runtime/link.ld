/* The OS loads one block and jumps to its first byte. Code, constants and statics are assembled
   as one section, so that the assembler can pick the shortest form of every reference. */
ENTRY(_start)

SECTIONS {
    .text 0 : { *(.text .text.* .rodata .rodata.*) }

    /* Not loaded. Addresses here are the indexes of log strings. */
    .defmt 0 (INFO) : { *(.defmt) }
    .ti89.log_lines 0 (INFO) : { *(.ti89.log_lines) }

    .unplaced : { *(.data .data.* .bss .bss.* COMMON) }
    ASSERT(SIZEOF(.unplaced) == 0, "asm! may not define data in .data or .bss: use a static and `sym`")
}
