use super::*;
use crate::body::{Axis, UNIT};

/// A table with these `(x, y, x speed, y speed)` for the first spheres. The rest lie still in a row.
fn table(spheres: &[(i16, i16, i16, i16)]) -> Billiards {
    let axis = |pixel: i16, units| Axis {
        position: pixel << FRACTION_BITS,
        speed: units * UNIT,
    };
    let mut table = Billiards::default();
    for (index, body) in (0..).zip(&mut table.0) {
        let given = spheres.get((index as usize).wrapping_sub(1));
        let &(x, y, dx, dy) = given.unwrap_or(&(3 + 15 * index, 80, 0, 0));
        *body = Body([axis(x, dx), axis(y, dy)]);
    }
    table
}

fn step(table: &mut Billiards) {
    table.step(&mut Tick::new([0; 3], &mut Random::new(1)));
}

fn speeds_after_a_step(spheres: &[(i16, i16, i16, i16)]) -> [[i16; 2]; 2] {
    let mut table = table(spheres);
    step(&mut table);
    [1, 2].map(|index| table.0[index].0.map(|axis| axis.speed / UNIT))
}

#[test]
fn boxes_that_overlap_at_a_corner_are_no_hit() {
    let speeds = speeds_after_a_step(&[(20, 20, 1, 1), (33, 33, -1, -1)]);
    assert_eq!(speeds, [[1, 1], [-1, -1]]);
}

#[test]
fn a_hit_reverses_only_the_axes_that_head_for_the_other() {
    let speeds = speeds_after_a_step(&[(20, 20, 2, -1), (30, 28, 1, -3)]);
    assert_eq!(speeds, [[-2, -1], [1, 3]]);
}

#[test]
fn only_the_first_hit_is_heeded() {
    let speeds = speeds_after_a_step(&[(40, 20, 1, 1), (54, 20, 1, 1), (26, 20, 1, 1)]);
    assert_eq!(speeds[0], [-1, 1]);
}

#[test]
fn nothing_stops_escapes_or_sticks() {
    for seed in 0..8 {
        let mut table = Billiards::default();
        table.start(&mut Random::new(seed));
        let paces = |table: &Billiards| table.0.map(|body| body.0.map(|axis| axis.speed.abs()));
        let first = paces(&table);
        assert!(
            first
                .as_flattened()
                .iter()
                .all(|pace| (UNIT..=3 * UNIT).contains(pace))
        );
        let mut together = [[0; COUNT]; COUNT];
        for _ in 0..5_000 {
            step(&mut table);
            assert_eq!(paces(&table), first);
            for (a, body) in table.0.iter().enumerate() {
                for (axis, [least, most]) in body.0.iter().zip(WALLS) {
                    assert!((least..=most).contains(&axis.position));
                }
                for (b, steps) in together[a][..a].iter_mut().enumerate() {
                    let touch = sprite(a).collides(body.pixel(), sprite(b), table.0[b].pixel());
                    *steps = if touch { *steps + 1 } else { 0 };
                    assert!(*steps < 128, "seed {seed}: {a} and {b} stick");
                }
            }
        }
    }
}
