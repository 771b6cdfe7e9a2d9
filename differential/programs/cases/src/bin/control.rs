//! Branches, loops, calls through pointers, closures, drops and async state machines.

#![no_std]
#![no_main]

use core::any::Any;
use core::cell::{Cell, RefCell};
use core::pin::{Pin, pin};
use core::task::{Context, Poll, Waker};

use cases::edges;
use probe::{each, opaque, out, pairs};

probe::cases!(
    dense_matches,
    sparse_matches,
    labelled_loops,
    ranges,
    recursion,
    function_pointers,
    closures,
    trait_objects,
    drop_order,
    futures,
    iterators,
    failed_checks,
    unwinding_convention,
);

fn dense_matches() {
    #[inline(never)]
    fn run(code: &[u8]) -> i16 {
        let (mut total, mut at) = (1i16, 0);
        while let Some(&op) = code.get(at) {
            at += 1;
            match op % 12 {
                0 => total = total.wrapping_add(7),
                1 => total = total.wrapping_mul(3),
                2 => total ^= 0x55,
                3 => at += 1,
                4 => out(total),
                5 => total >>= 1,
                6 | 7 => total = !total,
                8 if total == 0 => break,
                9 => total = total.rotate_left(5),
                10 => continue,
                _ => total = total.wrapping_sub(op.into()),
            }
            opaque(());
        }
        total
    }
    each(&[1, 2, 3], |seed| {
        out(run(&probe::Aligned::<90>::noise(seed).0))
    });
}

fn sparse_matches() {
    macro_rules! of {
        ($($int:ident)*) => {$(
            each(edges!($int), |n| match n {
                0 => out(1u8),
                2..=9 => out(n),
                10 => out(3u16),
                0x7F => out(true),
                $int::MAX => out('m'),
                _ if n == !0 => out(-1i8),
                _ => out(0i32),
            });
        )*};
    }
    of!(u8 i16 u32 i64 u128);
    each(edges!(i8), |n| match n {
        -128 => out(1u8),
        -10 => out(2u16),
        -2 => out(3u32),
        -1 => out(n),
        0 => out('z'),
        1 => out(true),
        _ => {}
    });
    each(&["", "up", "down", "dawn", "upward"], |word| {
        out(match word {
            "up" => 1u8,
            "down" => 2,
            "" => 3,
            _ => 4,
        });
    });
}

fn labelled_loops() {
    pairs(&[0, 3, 9], &[1, 4, 20], |a: u16, b: u16| {
        let mut steps = 0u16;
        let found = 'search: {
            'rows: for y in 0..a {
                for x in (0..b).rev() {
                    steps += 1;
                    if x == y * 2 + 1 {
                        continue 'rows;
                    }
                    if x * y == 36 {
                        break 'search Some((x, y));
                    }
                }
            }
            None
        };
        out((found, steps));
    });
}

/// Counts around 2^15 and 2^16, where a DBRA loop would go wrong.
fn ranges() {
    each(
        &[0, 1, 0x7FFF, 0x8000, 0xFFFF, 0x1_0000, 0x1_0001],
        |count: u32| {
            let mut turns = 0u32;
            for _ in 0..count {
                turns = opaque(turns) + 1;
            }
            for _ in 0..=count as u16 {
                turns = opaque(turns) + 1;
            }
            out(turns);
        },
    );
    pairs(&[-128, -3, 120], &[-128, 0, 127], |from: i8, to: i8| {
        out((from..=to)
            .step_by(7)
            .fold(0u32, |sum, n| opaque(sum.rotate_left(3) ^ n as u32)));
        out((from..to).rev().nth(5));
    });
}

fn recursion() {
    fn ackermann(m: u8, n: u16) -> u16 {
        match (m, n) {
            (0, _) => n + 1,
            (_, 0) => ackermann(m - 1, 1),
            _ => ackermann(m - 1, ackermann(m, n - 1)),
        }
    }
    #[inline(never)]
    fn even(n: u32, trail: u64) -> (bool, u64) {
        if n == 0 {
            (true, trail)
        } else {
            odd(trail * 3, n - 1)
        }
    }
    #[inline(never)]
    fn odd(trail: u64, n: u32) -> (bool, u64) {
        if n == 0 {
            (false, trail)
        } else {
            even(n - 1, trail + 1)
        }
    }
    struct Link<'a>(u16, Option<&'a Link<'a>>);
    fn chain(depth: u16, parent: Option<&Link<'_>>) -> u16 {
        let link = Link(depth, parent);
        if depth > 0 {
            return chain(depth - 1, Some(&link));
        }
        core::iter::successors(Some(&link), |link| link.1)
            .map(|link| link.0)
            .sum()
    }
    pairs(&[0, 1, 2], &[0, 3, 7], |m, n| {
        out((ackermann(m, n), even(n.into(), m.into()), chain(n, None)))
    });
}

fn function_pointers() {
    struct State(fn(i16) -> (i16, State));
    fn double(n: i16) -> (i16, State) {
        (
            n.wrapping_mul(2),
            State(if n > 50 { negate } else { double }),
        )
    }
    fn negate(n: i16) -> (i16, State) {
        (n.wrapping_neg(), State(|n| (n / 3 + 40, State(double))))
    }
    each(&[1, 99, -7], |mut n| {
        let mut state = State(double);
        for _ in 0..12 {
            (n, state) = opaque(state).0(n);
            out(n);
        }
    });
    let table: [Option<fn(u32, u32) -> u32>; 3] = [Some(u32::wrapping_sub), None, Some(Ord::max)];
    each(&[0, 1, 2], |at: usize| {
        out(opaque(table)[at].map(|f| f(5, 9)))
    });
    let pointer_result = opaque(<[u8]>::last as fn(&[u8]) -> Option<&u8>);
    out(pointer_result(&[1, 2, 3]));
}

fn closures() {
    #[inline(never)]
    fn twice(code: &mut dyn FnMut(u8, i64) -> i64) -> i64 {
        let first = code(1, -2);
        code(200, first)
    }
    fn adder(table: [i16; 9], at: usize) -> impl Fn(i16) -> i16 {
        move |n| n.wrapping_add(table[at])
    }
    each(edges!(i16), |n| {
        let mut calls = 0u8;
        let result = twice(opaque(&mut |a, b| {
            calls += 1;
            b * n as i64 + a as i64
        }));
        let add = adder([n; 9], calls.into());
        out((result, calls, opaque(&add as &dyn Fn(i16) -> i16)(3)));
    });
}

fn trait_objects() {
    trait Named: Any {
        fn name(&self) -> &'static str {
            "thing"
        }
    }
    trait Body: Named {
        fn advance(&mut self, by: i8) -> [i32; 3];
    }
    struct Ball(i32, u8);
    struct Ghost;
    impl Named for Ball {
        fn name(&self) -> &'static str {
            "ball"
        }
    }
    impl Named for Ghost {}
    impl Body for Ball {
        fn advance(&mut self, by: i8) -> [i32; 3] {
            self.0 += by as i32 * self.1 as i32;
            [self.0, by.into(), self.1.into()]
        }
    }
    impl Body for Ghost {
        fn advance(&mut self, by: i8) -> [i32; 3] {
            [by.into(); 3]
        }
    }
    let mut bodies: [&mut dyn Body; 3] = [&mut Ball(5, 200), &mut Ghost, &mut Ball(-1, 1)];
    pairs(&[0, 1, 2], &[-128, 3], |at: usize, by| {
        let body = &mut *opaque(&mut bodies)[at];
        out(body.advance(by));
        let named: &dyn Named = body;
        out((
            named.name(),
            (named as &dyn Any)
                .downcast_ref::<Ball>()
                .map(|ball| ball.0),
        ));
    });
}

struct Noisy(u8);

impl Drop for Noisy {
    fn drop(&mut self) {
        out(self.0);
    }
}

fn drop_order() {
    pairs(&[false, true], &[false, true], |moved, early| {
        let (first, _pair) = (Noisy(1), (Noisy(2), [Noisy(3), Noisy(4)]));
        let mut slot = moved.then(|| Noisy(5));
        if moved {
            drop(first);
        }
        if early {
            return;
        }
        slot.replace(Noisy(6));
    });
}

fn futures() {
    struct Pause(u8);
    impl Future for Pause {
        type Output = ();
        fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
            context.waker().wake_by_ref();
            self.0.checked_sub(1).map_or(Poll::Ready(()), |left| {
                self.0 = left;
                Poll::Pending
            })
        }
    }
    async fn walk(steps: u8, clock: &Cell<u16>) -> u64 {
        let _guard = Noisy(steps);
        let mut trail = [0u16; 5];
        let last = &mut trail[4];
        for step in 0..steps {
            Pause(step).await;
            *last += clock.get();
        }
        u64::from(trail[4]) << 33
    }
    pairs(&[0, 1, 4], &[3, 50], |steps, polls| {
        let clock = Cell::new(0);
        let scaled = async |n| walk(n, &clock).await as f32 / 3.0;
        let task = pin!(async { (walk(steps, &clock).await, scaled(2).await) });
        let mut task: Pin<&mut dyn Future<Output = _>> = opaque(task);
        for now in 0..polls {
            clock.set(now);
            if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return out((now, result));
            }
        }
    });
}

fn iterators() {
    each(&[1, 2], |seed| {
        let bytes = probe::Aligned::<41>::noise(seed).0;
        let words = || bytes.iter().map(|&byte| byte as i8 as i16);
        out(words()
            .zip(words().skip(1))
            .filter(|(a, b)| a < b)
            .map(|(a, b)| (a * b) as i32)
            .sum::<i32>());
        out((
            words().min(),
            words().enumerate().max_by_key(|&(_, n)| n),
            words().rposition(|n| n > 99),
        ));
        out(bytes
            .chunks(7)
            .flat_map(|chunk| chunk.iter().rev().take(2))
            .fold(0u32, |h, &b| h.rotate_left(5) ^ b as u32));
        out(words()
            .scan(0, |sum, n| {
                *sum += n;
                Some(*sum)
            })
            .take_while(|sum| sum.abs() < 200)
            .last());
        out(words().try_fold(1i16, i16::checked_mul));
        out(words().chain(words().rev()).cycle().step_by(9).nth(30));
    });
}

fn failed_checks() {
    each(&[0, 2, 3, 4, 0x1_0001], |at: usize| out([1u8, 2, 3][at]));
    pairs(&[0, 1, 2, 5], &[1, 3, 4], |from: usize, to: usize| {
        out(&"aéb"[from..to])
    });
    each(&[Some(1u8), None], |value| out(value.expect("a value")));
    each(&[false, true], |borrowed| {
        let cell = RefCell::new(1u8);
        let _reader = borrowed.then(|| cell.borrow());
        out(opaque(&cell).replace(2));
    });
    each(&[1, 2], |n: u8| assert_eq!(n, 1, "with {n}"));
}

/// Calls of these get landing pads, although nothing unwinds.
fn unwinding_convention() {
    extern "C-unwind" fn halve(n: u8) -> u8 {
        n / 2
    }
    each(&[1, 200], |n| {
        let _guard = Noisy(n);
        out(opaque(halve as extern "C-unwind" fn(u8) -> u8)(n));
    });
}
