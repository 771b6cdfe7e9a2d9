/* Integers of over 64 bits. `limbs` holds the result and two operands, each of `count` longs,
   the least significant first. */

/* The 16-bit digit of that weight. */
#define DIGIT(number, weight) (((u16 *)(number))[(weight) ^ 1])

void __ti89_wide_multiply(u32 *limbs, u32 count) {
    u32 *product = limbs, *a = product + count, *b = a + count;
    s16 digits = 2 * count;
    for (s16 i = 0; i < (s16)count; i++) product[i] = 0;
    for (s16 i = 0; i < digits; i++) {
        u16 factor = DIGIT(a, i);
        u32 carry = 0;
        if (!factor) continue;
        for (s16 j = i; j < digits; j++) {
            carry += MULTIPLY("mulu", factor, DIGIT(b, j - i)) + DIGIT(product, j);
            DIGIT(product, j) = carry;
            carry >>= 16;
        }
    }
}

/* Leaves the remainder in place of the dividend. */
void __ti89_wide_divide(u32 *limbs, u32 count) {
    u32 *quotient = limbs, *remainder = quotient + count, *divisor = remainder + count;
    s16 last = count - 1, bits = 32 * count;
    for (s16 i = 0; i <= last; i++) quotient[i] = remainder[i], remainder[i] = 0;
    while (bits && !quotient[last]) {
        for (s16 i = last; i; i--) quotient[i] = quotient[i - 1];
        quotient[0] = 0;
        bits -= 32;
    }
    while (bits--) {
        /* The dividend's top bit moves up into the remainder, which follows it in memory. */
        _Bool carry = 0;
        for (u32 *limb = quotient; limb != divisor; limb++) {
            u32 old = *limb;
            *limb = old + old + carry;
            carry = (s32)old < 0;
        }
        s16 top = last;
        while (top && remainder[top] == divisor[top]) top--;
        if (!carry && remainder[top] < divisor[top]) continue;
        _Bool borrow = 0;
        for (s16 i = 0; i <= last; i++) {
            u32 old = remainder[i];
            remainder[i] = old - divisor[i] - borrow;
            borrow = borrow ? old <= divisor[i] : old < divisor[i];
        }
        quotient[0]++;
    }
}
