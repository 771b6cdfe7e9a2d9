/* What the generated C is written in. Routines are in routines.s, with their registers. */

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef u8 *ptr;

/* The aligned statics. Constant once the start-up has set it. */
extern ptr const __ti89_block;
/* The statics of each data variable. Constant likewise. */
extern ptr const __ti89_bases[];
void __ti89_wide_multiply(u32 *limbs, u32 count);
void __ti89_wide_divide(u32 *limbs, u32 count);

#define IN(name, type, value) register type name asm(#name) = (type)(value)
/* As a shift and an OR, GCC can make this a 64-bit multiplication, for which there is no routine. */
#define PAIR(high, low) ((union { u32 halves[2]; u64 whole; }){{(u32)(high), (u32)(low)}}.whole)
#define BARRIER() asm volatile("" ::: "memory")
#define HIDE(pointer) asm("" : "+r"(pointer))
/* What depends on the value is worked out after this place. */
#define PIN(value) asm volatile("" : "+d"(value))
/* The result of one of the linker's own templates, which reach GCC as those of `asm!` do. */
#define OPAQUE_ADDRESS(number) ({ ptr p; asm("|asm " #number " 1 %0" : "=a"(p)); p; })
#define IN_DATA_REGISTER(value) asm("" : "+d"(value))
#define ABORT(routine) asm volatile("jbsr " routine ::: "memory")
#define ALIGN_UP(slot, align) ({ ptr p = (ptr)(slot) + (align - 2); HIDE(p); (ptr)((u32)p & -align); })

/* The OS's trap 1 sets the mask, from either mode, and returns the old status register. */
#define SET_INTERRUPT_MASK(mask) ({ IN(d0, u16, mask); \
    asm volatile("trap #1" : "+d"(d0) :: "d1", "memory"); d0; })

/* Sets the block's address, and hides the constant from what follows. */
#define ALIGN_BLOCK(align) \
    extern u8 __ti89_block_space[]; \
    extern ptr __ti89_block_variable; \
    ptr __ti89_block = __ti89_block_variable = ALIGN_UP(__ti89_block_space, align)
/* Moves its contents from where the last run left them. */
#define SLIDE_BLOCK(size) \
    extern u16 __ti89_block_offset; \
    ptr previous = __ti89_block_space + __ti89_block_offset; \
    BLOCK("move", __ti89_block, previous, size); \
    __ti89_block_offset = __ti89_block - __ti89_block_space

#define BLOCK(name, to, from, length) ({ IN(a0, ptr, to); IN(a1, ptr, from); IN(d0, u32, length); \
    asm volatile("jbsr __ti89_" name : "+a"(a0), "+a"(a1), "+d"(d0) :: "d1", "memory"); })
#define FILL(to, byte, length) ({ IN(a0, ptr, to); IN(d1, u8, byte); IN(d0, u32, length); \
    asm volatile("jbsr __ti89_fill" : "+a"(a0), "+d"(d1), "+d"(d0) :: "a1", "memory"); })
#define COPY_LONGS(entry, then, to, from) ({ IN(a0, ptr, to); IN(a1, ptr, from); \
    asm volatile("jbsr __ti89_copy_longs+" #entry "\n\t" then : "+a"(a0), "+a"(a1) :: "memory"); })
#define FILL_LONGS(entry, then, to, pattern) ({ IN(a0, ptr, to); IN(d0, u32, pattern); \
    asm volatile("jbsr __ti89_fill_longs+" #entry "\n\t" then : "+a"(a0) : "d"(d0) : "memory"); })
#define UPDATE_BIT(op, byte, number) asm(op " %1,%0" : "+m"(*(byte)) : "d"((u8)(number)))
#define MOVES(code, to, from) ({ ptr t = to, f = from; asm volatile(code : "+a"(t), "+a"(f) :: "memory"); })

#define SHIFT(op, type, value, count) ({ type r; \
    asm(op " %2,%0" : "=d"(r) : "0"((type)(value)), "d"((type)(count))); r; })
/* For a word known to be positive, GCC would pick the dearer extension with zeros. */
#define EXTEND(word) ({ u32 r; asm("ext.l %0" : "=d"(r) : "0"((u16)(word))); r; })
/* A shift by 15 takes five times as long. */
#define SIGN(word) ({ u16 r; asm("add.w %0,%0\n\tsubx.w %0,%0" : "=d"(r) : "0"((u16)(word))); r; })
#define PACK(high, low) ({ u32 r; \
    asm("swap %0\n\tmove.w %2,%0" : "=&d"(r) : "0"((u16)(high)), "g"((u16)(low))); r; })
#define SWAP_BYTES(value) ({ u32 r; \
    asm("ror.w #8,%0\n\tswap %0\n\tror.w #8,%0" : "=d"(r) : "0"((u32)(value))); r; })
#define BIT_ROUTINE(name, value) ({ IN(d0, u32, value); asm("jbsr __ti89_" name : "+d"(d0) :: "d1"); (u32)(u16)d0; })
#define REVERSE_BITS(value) ({ IN(d0, u32, value); asm("jbsr __ti89_reverse_bits" : "+d"(d0) :: "d1"); d0; })

#define WITH_CARRY(op, high, low, a1, a0, b1, b0) \
    asm(op ".l %5,%1\n\t" op "x.l %4,%0" : "=d"(high), "=&d"(low) \
        : "0"((u32)(a1)), "1"(a0), "d"((u32)(b1)), "dn"(b0))

#define WITH_OVERFLOW(op, result, overflow, a, b) \
    asm(op " %3,%0\n\tsvs %1" : "=d"(result), "=d"(overflow) : "0"(a), "dn"(b))

#define MULTIPLY(op, a, b) ({ u32 r; asm(op ".w %2,%0" : "=d"(r) : "%0"((u16)(a)), "dmn"((u16)(b))); r; })
#define MULTIPLY_BY_WORD(a, b) (MULTIPLY("mulu", a, b) + ((u32)(u16)((u16)((u32)(a) >> 16) * (u32)(u16)(b)) << 16))
#define MULTIPLY_LONG(a, b) ({ IN(d0, u32, a); IN(d1, u32, b); \
    asm("jbsr __ti89_multiply" : "+d"(d0), "+d"(d1) :: "a0", "a1"); d0; })
#define MULTIPLY_LONGS(high, low, a, b) ({ IN(d0, u32, a); IN(d1, u32, b); \
    asm("jbsr __ti89_multiply_to_64" : "+d"(d0), "+d"(d1) :: "a0", "a1"); high = d0; low = d1; })

/* Volatile, so that a division never moves above the test of its divisor. */
#define DIVIDE(op, then, a, b) ({ u16 r; \
    asm volatile(op ".w %2,%0" then : "=d"(r) : "0"((u32)(a)), "dmn"((u16)(b))); r; })
#define DIVIDE_LONG(name, wanted, a, b) ({ \
    register u32 quotient asm("d0") = (a); register u32 remainder asm("d1") = (b); \
    asm volatile("jbsr __ti89_" name : "+d"(quotient), "+d"(remainder) :: "a0", "a1"); wanted; })
/* Tries one instruction first, which does for a quotient that fits a word. */
#define DIVIDE_BY_WORD(op, word, shift, name, wanted, a, b) ({ u32 both; u8 overflow; \
    asm volatile(op ".w %3,%0\n\tsvs %1" : "=d"(both), "=d"(overflow) : "0"((u32)(a)), "dn"((u16)(b))); \
    overflow ? DIVIDE_LONG(name, wanted, a, b) : (u32)(word)(both >> shift); })
#define DIVIDE_64(name, q1, q0, r1, r0, a1, a0, b1, b0) ({ \
    IN(d0, u32, a1); IN(d1, u32, a0); IN(d2, u32, b1); IN(d3, u32, b0); \
    asm volatile("jbsr __ti89_" name : "+d"(d0), "+d"(d1), "+d"(d2), "+d"(d3) :: "a0", "a1"); \
    q1 = d0; q0 = d1; r1 = d2; r0 = d3; })

