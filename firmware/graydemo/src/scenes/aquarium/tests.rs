use std::collections::BTreeSet;

use ti89::{HEIGHT, WIDTH, math::Random};

use super::{tank::Swimmer, *};
use crate::body::UNIT;

/// Calls `watch` with each swimmer before and after each step, for ten minutes of 20 pairs.
fn watch(mut watch: impl FnMut(usize, &Swimmer, &Swimmer)) {
    let (mut tank, mut random) = (Tank::default(), Random::new(7));
    tank.step(20, &mut random);
    for _ in 0..15_360 {
        let before = tank;
        tank.step(20, &mut random);
        let pairs = before.swimmers(20).iter().zip(tank.swimmers(20));
        for (index, (before, after)) in pairs.enumerate() {
            watch(index, before, after);
        }
    }
}

#[test]
fn a_fish_keeps_its_proportions() {
    for height in [20, 28, 38, 44] {
        for width in 6..=48 {
            let size = proportional(Size::new(48, height), width);
            let exact = f64::from(height * width) / 48.0;
            assert_eq!(size.width, width);
            assert!((f64::from(size.height) - exact).abs() <= 0.5);
        }
    }
}

#[test]
fn fish_of_every_sort_face_forward_and_change_only_out_of_sight() {
    let (mut kinds, mut widths, mut speeds) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    watch(|index, before, fish| {
        if index % 2 == 1 {
            return;
        }
        let speed = fish.body.0[0].speed;
        assert_eq!(fish.look.faces_left, speed < 0);
        assert!((0..HEIGHT).contains(&fish.body.pixel().y));
        let shown = |fish: &Swimmer| {
            let x = fish.body.pixel().x;
            (x + i16::from(fish.look.width)).min(WIDTH - x)
        };
        assert!(shown(fish) >= 0, "it escaped");
        if before.look != fish.look {
            assert!(shown(before) <= 4 && shown(fish) == 0);
        }
        kinds.insert(fish.look.kind);
        widths.insert(fish.look.width);
        speeds.insert(speed / UNIT);
    });
    assert_eq!(kinds, (0..4).collect());
    assert_eq!(widths, (6..=48).collect());
    assert_eq!(speeds, (-6..=6).filter(|&speed| speed != 0).collect());
}

#[test]
fn bubbles_rise_from_below_and_pop_at_the_top() {
    let (mut widths, mut opacities, mut speeds) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut ages = [0; MAX_SWIMMERS];
    watch(|index, before, bubble| {
        if index % 2 == 0 {
            return;
        }
        ages[index] += 1;
        assert!(ages[index] < 200, "it stuck");
        assert_eq!(bubble.look.kind, BUBBLE);
        if before.look.opacity == 0 {
            assert!(before.body.pixel().y <= 5 && bubble.body.pixel().y >= HEIGHT + 6);
            widths.insert(bubble.look.width);
            opacities.insert(bubble.look.opacity);
            speeds.insert(-bubble.body.0[1].speed / UNIT);
            ages[index] = 0;
        }
    });
    assert_eq!(widths, (5..=12).collect());
    assert_eq!(opacities, [2, 4, 6].into());
    assert_eq!(speeds, (1..=3).collect());
}

#[test]
fn the_current_changes_course_now_and_then() {
    let (mut tank, mut random) = (Tank::default(), Random::new(1));
    let changes = (0..15_360).filter(|_| {
        let before = tank.current.0.map(|axis| axis.speed);
        tank.step(10, &mut random);
        tank.current.0.map(|axis| axis.speed) != before
    });
    assert!((100..400).contains(&changes.count()));
}
