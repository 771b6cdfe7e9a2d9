/// Makes the cases of one float type.
#[macro_export]
macro_rules! float_cases {
    ($float:ident, $bits:ident) => {
        use probe::{each, opaque, out, pairs};

        const EDGES: &[$float] = $crate::float_edges!($float);

        probe::cases!(
            arithmetic,
            noise,
            order,
            signs,
            classes,
            to_integers,
            from_integers,
            between_widths,
            nan_bits_survive_moves,
            mixed_arguments,
        );

        fn arithmetic() {
            pairs(EDGES, EDGES, |a, b| {
                out((a + b, a - b));
                out((a * b, a / b));
                out(a % b);
            });
            each(EDGES, |a| {
                out((a * 2.0, a + 0.0, a - a, a / 3.0, a * a + 1.0, a.recip()))
            });
        }

        fn noise() {
            let noise = probe::Aligned::<1024>::noise(7);
            let (chunks, _) = noise.0.as_chunks();
            // Every second operand has an exponent near the first one's, so that sums round.
            for pair in chunks.windows(2) {
                let (a, b) = ($bits::from_le_bytes(pair[0]), $bits::from_le_bytes(pair[1]));
                for b in [b, a ^ (b >> 7)] {
                    let (a, b) = ($float::from_bits(a), $float::from_bits(b));
                    out((a + b, a - b, a * b, a / b, a < b));
                }
            }
        }

        #[allow(clippy::neg_cmp_op_on_partial_ord, clippy::double_comparisons)]
        fn order() {
            pairs(EDGES, EDGES, |a, b| {
                out((a == b, a != b, a < b, a <= b, a > b, a >= b));
                out((a.partial_cmp(&b), a.total_cmp(&b)));
                // Which zero is the lesser is left open, and adding zero hides it.
                out((a.min(b) + 0.0, a.max(b) + 0.0));
            });
            pairs(EDGES, EDGES, |a, b| {
                out((!(a < b), !(a <= b), !(a > b), !(a >= b)))
            });
            pairs(EDGES, EDGES, |a, b| out(a < b || a > b));
            pairs(EDGES, EDGES, |a, b| out(!(a < b || a > b)));
            pairs(EDGES, EDGES, |a, b| out(a.is_nan() || b.is_nan()));
            pairs(EDGES, EDGES, |a, b| out(a.clamp(b, 1000.0) + 0.0));
        }

        fn signs() {
            pairs(EDGES, EDGES, |a, b| out(a.copysign(b).to_bits()));
            each(EDGES, |a| {
                out((
                    (-a).to_bits(),
                    a.abs().to_bits(),
                    a.signum(),
                    a.is_sign_negative(),
                ));
            });
        }

        fn classes() {
            each(EDGES, |a| {
                out((
                    a.is_nan(),
                    a.is_infinite(),
                    a.is_finite(),
                    a.is_normal(),
                    a.is_subnormal(),
                ));
                out((a.classify() as u8, a.next_up(), a.next_down()));
            });
            each(EDGES, |a| out(a.is_nan() || a == 0.0));
            each(EDGES, |a| out(a.is_finite() && a.is_sign_positive()));
            each(EDGES, |a| out(a.is_subnormal() || a.is_infinite()));
        }

        fn to_integers() {
            each(EDGES, |a| {
                for a in [a, a.next_up(), a.next_down(), -a] {
                    $crate::out_as_integers!(opaque(a));
                }
                if a.abs() < 30000.0 {
                    // SAFETY: the value is in range.
                    out(unsafe {
                        (
                            a.to_int_unchecked::<i16>(),
                            a.abs().to_int_unchecked::<u64>(),
                        )
                    });
                }
            });
        }

        fn from_integers() {
            each($crate::edges!(i16), |a| {
                out((
                    a as $float,
                    a as u16 as $float,
                    a as i8 as $float,
                    a as u8 as $float,
                ));
            });
            each($crate::edges!(i32), |a| {
                out((a as $float, a as u32 as $float))
            });
            each($crate::edges!(i64), |a| {
                out((a as $float, a as u64 as $float))
            });
            each($crate::edges!(i128), |a| {
                out((a as $float, a as u128 as $float))
            });
            // Just over a tie: rounding twice, through a wider float, gets these wrong.
            each(
                &[(1u64 << 60) + (1 << 36) + 1, (1 << 63) + (1 << 10) + 1],
                |a| out(a as $float),
            );
        }

        fn between_widths() {
            each(EDGES, |a| out((a as f32, a as f64, (a * 1.0000001) as f32)));
        }

        fn nan_bits_survive_moves() {
            #[inline(never)]
            fn choose(first: bool, a: $float, b: $float) -> [$float; 2] {
                if first { [a, b] } else { [b, a] }
            }
            let signalling = $float::from_bits($float::INFINITY.to_bits() | 5);
            let negative = $float::from_bits(!2);
            each(&[true, false], |first| {
                out(choose(first, signalling, opaque(negative)).map($float::to_bits));
            });
        }

        fn mixed_arguments() {
            #[inline(never)]
            fn mix(a: u8, b: $float, c: i16, d: f32, e: u64, f: $float) -> ($float, u8) {
                (
                    a as $float + b * c as $float - d as $float + e as $float / f,
                    a,
                )
            }
            let through_pointer = opaque(mix as fn(u8, $float, i16, f32, u64, $float) -> _);
            each(EDGES, |x| {
                out(mix(
                    opaque(3),
                    x,
                    opaque(-9),
                    opaque(1.25),
                    opaque(1 << 40),
                    x + 2.0,
                ));
                out(through_pointer(200, 0.3, 7, x as f32, 5, x));
            });
        }
    };
}
