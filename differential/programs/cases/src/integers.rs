/// Makes a module of cases for one integer type, with `all` to run them.
#[macro_export]
macro_rules! integer_cases {
    ($module:ident: $int:ident) => {
        mod $module {
            use probe::{attempt, each, out, pairs};

            const EDGES: &[$int] = $crate::edges!($int);
            const BITS: u32 = $int::BITS;

            pub fn all() {
                let cases = [
                    plain,
                    wrapping,
                    flagged,
                    saturating,
                    division,
                    logic,
                    order,
                    bits,
                    shifts,
                    constant_shifts,
                    constant_factors,
                    powers,
                    casts,
                ];
                probe::opaque(cases).into_iter().for_each(attempt);
            }

            /// These panic or wrap, as overflow checks are on or off.
            fn plain() {
                pairs(EDGES, EDGES, |a, b| out(a + b));
                pairs(EDGES, EDGES, |a, b| out(a - b));
                pairs(EDGES, EDGES, |a, b| out(a * b));
                pairs(EDGES, &[0, 1, BITS - 1, BITS, BITS + 1], |a, n| {
                    out((a << n, a >> n))
                });
            }

            fn wrapping() {
                pairs(EDGES, EDGES, |a, b| {
                    out((a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b)));
                    out((a.wrapping_neg(), a.abs_diff(b), a.midpoint(b)));
                });
            }

            fn flagged() {
                pairs(EDGES, EDGES, |a, b| {
                    out(a.overflowing_add(b));
                    out(a.overflowing_sub(b));
                    out(a.overflowing_mul(b));
                });
                pairs(EDGES, EDGES, |a, b| {
                    out((a.checked_add(b), a.checked_sub(b), a.checked_neg()))
                });
            }

            fn saturating() {
                pairs(EDGES, EDGES, |a, b| {
                    out(a.saturating_add(b));
                    out(a.saturating_sub(b));
                    out(a.saturating_mul(b));
                });
            }

            fn division() {
                pairs(EDGES, EDGES, |a, b| out(a / b));
                pairs(EDGES, EDGES, |a, b| out(a % b));
                pairs(EDGES, EDGES, |a, b| {
                    out((a.checked_div_euclid(b), a.checked_rem_euclid(b)))
                });
            }

            fn logic() {
                pairs(EDGES, EDGES, |a, b| out((a & b, a | b, a ^ b, !a & b)));
            }

            fn order() {
                pairs(EDGES, EDGES, |a, b| {
                    out((a == b, a != b, a < b, a <= b, a > b, a >= b));
                    out((a.cmp(&b), a.min(b), a.max(b)));
                    out(core::hint::select_unpredictable(a < b, a, !b));
                });
            }

            fn bits() {
                each(EDGES, |a| {
                    out((a.count_ones(), a.leading_zeros(), a.trailing_zeros()));
                    out((a.leading_ones(), a.trailing_ones(), a.count_ones() == 1));
                    out((a.swap_bytes(), a.reverse_bits()));
                    out($int::from_be_bytes(probe::opaque(a.to_le_bytes())));
                });
                for n in 0..BITS {
                    let one = probe::opaque((1 as $int) << n);
                    out((
                        one.leading_zeros(),
                        one.trailing_zeros(),
                        one.wrapping_sub(1).count_ones(),
                    ));
                }
            }

            fn shifts() {
                each(&EDGES[19..], |a| {
                    for n in (0..BITS + 2).map(probe::opaque) {
                        out((a.wrapping_shl(n), a.wrapping_shr(n)));
                        out((a.rotate_left(n), a.rotate_right(n)));
                        out((a.unbounded_shl(n), a.checked_shr(n)));
                    }
                });
            }

            fn constant_shifts() {
                #[inline(never)]
                fn by<const N: u32>(a: $int) {
                    if N < BITS {
                        out((a.wrapping_shl(N), a.wrapping_shr(N), a.rotate_left(N)));
                    }
                }
                each(EDGES, |a| {
                    let narrow = [
                        by::<1>, by::<3>, by::<7>, by::<8>, by::<9>, by::<15>, by::<16>,
                    ];
                    let wide = [
                        by::<17>, by::<24>, by::<31>, by::<32>, by::<33>, by::<64>, by::<127>,
                    ];
                    narrow.iter().chain(&wide).for_each(|shift| shift(a));
                });
            }

            fn constant_factors() {
                #[inline(never)]
                fn by<const N: i64>(a: $int) {
                    let n = N as $int;
                    out((a.wrapping_mul(n), a.checked_div(n), a.checked_rem(n)));
                }
                each(EDGES, |a| {
                    let small = [by::<2>, by::<3>, by::<10>, by::<30>, by::<-1>, by::<-7>];
                    let large = [by::<0x7FFF>, by::<0x8000>, by::<0xFFFF>, by::<0x1_0001>];
                    small.iter().chain(&large).for_each(|factor| factor(a));
                });
            }

            fn powers() {
                pairs(EDGES, &[0, 1, 2, 5], |a, n| out(a.wrapping_pow(n)));
                each(EDGES, |a| out((a.checked_ilog2(), a.checked_ilog10())));
                each(EDGES, |a| out(a.isqrt()));
            }

            fn casts() {
                each(EDGES, |a| $crate::out_as_integers!(a));
                each(EDGES, |a| {
                    out((i16::try_from(a).ok(), u32::try_from(a).ok()))
                });
            }
        }
    };
}
