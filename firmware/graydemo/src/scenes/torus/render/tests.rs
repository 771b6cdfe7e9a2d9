use std::{boxed::Box, collections::BTreeSet, f64::consts::TAU};

use ti89::Shade;

use super::*;
use crate::scenes::torus::{FRAMES, turn};

/// Points in the middle of the tube: x, y and nearness.
fn ring(frame: u16) -> [[f64; 3]; 128] {
    let (turn, tilt) = (f64::from(frame) * TAU / 60.0, 24.0 * TAU / 256.0);
    std::array::from_fn(|step| {
        let (sin, cos) = (step as f64 * TAU / 128.0).sin_cos();
        [
            31.5 + 21.0 * (cos * turn.cos() - sin * tilt.sin() * turn.sin()),
            31.5 + 21.0 * sin * tilt.cos(),
            21.0 * (cos * turn.sin() + sin * tilt.sin() * turn.cos()),
        ]
    })
}

#[test]
fn all_sixty_frames_show_a_true_torus_in_four_shades() {
    let mut stamps = Box::new([[[[[0; 2]; ACROSS]; 3]; 16]; 2]);
    let mut words = [[0; 3]; 1 + STRIPS * ROWS];
    prepare(&mut stamps);
    let mut hidden_highlights = 0;
    for frame in 0..FRAMES {
        render(turn(frame), &stamps, &mut words);
        let (sprite, ring) = (Sprite::from_words(words.as_flattened()), ring(frame));
        let distance = |pixel: Point| {
            let to = |[x, y, _]: [f64; 3]| (f64::from(pixel.x) - x).hypot(f64::from(pixel.y) - y);
            ring.map(to).into_iter().fold(f64::MAX, f64::min)
        };
        let mut shades = BTreeSet::new();
        for pixel in (0..SIZE * SIZE)
            .step_by(5)
            .map(|n| Point::new(n % SIZE, n / SIZE))
        {
            let (shade, distance) = (sprite.pixel(pixel), distance(pixel));
            if (distance - 10.0).abs() > 1.3 {
                assert_eq!(shade.is_some(), distance < 10.0, "{pixel:?} of {frame}");
            }
            shades.extend(shade);
        }
        assert_eq!(shades.len(), 4);

        // The highlight is up and to the left of the tube's middle. The near side's always shows,
        // and the far side's does not where the near side's shadow is in front of it.
        let highlight = |[x, y, _]: [f64; 3]| {
            sprite.pixel(Point::new(
                (x - 3.5).round() as i16,
                (y - 3.5).round() as i16,
            ))
        };
        for point in ring {
            if point[2] > 0.0 {
                assert_eq!(highlight(point), Some(Shade::White), "frame {frame}");
            } else if point[2] < -15.0 {
                hidden_highlights += u16::from(highlight(point) > Some(Shade::Light));
            }
        }
    }
    assert!(hidden_highlights > 50, "{hidden_highlights}");
}
