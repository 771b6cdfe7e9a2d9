use std::{collections::BTreeSet, f64::consts::TAU};

use ti89::Point;

use super::*;

/// How near the line of sight through `pixel` comes to the middle of the tube, and the depth there.
fn nearest_of_ring(pixel: Point, frame: u16) -> (f64, f64) {
    let (turn, tilt) = (f64::from(frame) * TAU / 60.0, 24.0 * TAU / 256.0);
    let points = (0..64).map(|step| {
        let (sin, cos) = (f64::from(step) * TAU / 64.0).sin_cos();
        let x = 21.0 * (cos * turn.cos() - sin * tilt.sin() * turn.sin());
        let y = 21.0 * sin * tilt.cos();
        let z = 21.0 * (cos * turn.sin() + sin * tilt.sin() * turn.cos());
        (
            (f64::from(pixel.x) - 31.5 - x).hypot(f64::from(pixel.y) - 31.5 - y),
            z,
        )
    });
    points.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

#[test]
fn all_sixty_frames_show_a_true_torus_in_four_shades() {
    let mut room = [0; WORDS];
    render::prepare(&mut room);
    for frame in 0..FRAMES {
        let (index, flip) = pose(frame);
        assert!(index < KEPT && pose(frame + FRAMES) == (index, flip));
        render::render(turn(index), &mut room);
        let mirror = |place: i16, axis: Flip| match flip == axis || flip == Flip::Both {
            true => SIZE - 1 - place,
            false => place,
        };
        let mut shades = BTreeSet::new();
        for pixel in (0..SIZE * SIZE)
            .step_by(5)
            .map(|n| Point::new(n % SIZE, n / SIZE))
        {
            let x = mirror(pixel.x, Flip::Horizontal);
            let shade = render::shade(&room, Point::new(x, mirror(pixel.y, Flip::Vertical)));
            let (distance, depth) = nearest_of_ring(pixel, frame);
            if (distance - 10.0).abs() > 1.3 {
                assert_eq!(shade.is_some(), distance < 10.0, "{pixel:?} of {frame}");
            }
            // The near side hides the far side, and not the other way about.
            if distance < 2.0 && depth > 20.0 {
                assert!(shade <= Some(Shade::Light), "{pixel:?} of {frame}");
            }
            shades.extend(shade);
        }
        assert_eq!(shades.len(), 4);
    }
}
