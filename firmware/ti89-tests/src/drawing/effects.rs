//! Columns, spans and canvases, against wide arithmetic.

use ti89::effects::{Canvas, Texture};
use ti89::math::{Fixed32, Random};
use ti89::test::calculator;
use ti89::{Point, Shade, Size, Vector};

use super::screen::{ALL, Rig};

/// Solid ones, one with holes, and one whose sides are rounded up.
const TEXTURES: [(i16, i16, bool); 5] = [
    (1, 1, false),
    (32, 8, false),
    (128, 128, false),
    (16, 64, true),
    (5, 27, false),
];

fn texel((width, height, has_holes): (i16, i16, bool), x: i64, y: i64) -> Option<Shade> {
    let wrap = |place: i64, side: i16| place.rem_euclid((side as u16).next_power_of_two().into());
    let (x, y) = (wrap(x, width), wrap(y, height));
    let is_there = x < width.into() && y < height.into() && !(has_holes && (x + y) % 3 == 0);
    is_there.then(|| Shade::from_level((x * x + y * y / 3 + x / 4) as u8))
}

/// Gives `case` a gray canvas, its pixels to change as they should be, and a texture.
fn check(
    case: impl Fn(&mut Canvas<80, 50>, &mut [[Shade; 80]; 50], &Texture, (i16, i16, bool), &mut Random),
) {
    let (calc, mut random) = (calculator(), Random::new(1));
    let mut canvas = Canvas::new(&calc).unwrap();
    for kind in TEXTURES {
        let texel = |at: Point| texel(kind, at.x.into(), at.y.into());
        let texture = Texture::from_fn(&calc, Size::new(kind.0, kind.1), texel).unwrap();
        for n in 0..300 {
            let mut expected = [[Shade::Light; 80]; 50];
            *canvas.rows_mut() = expected;
            case(&mut canvas, &mut expected, &texture, kind, &mut random);
            assert!(*canvas.rows() == expected, "case {n} of {kind:?}");
        }
    }
}

/// Mostly near the canvas, and sometimes anything.
fn number(random: &mut Random) -> i16 {
    match random.below(12) {
        0 => [i16::MIN, -32_700, i16::MAX][usize::from(random.below(3))],
        1 => random.next_u16() as i16,
        _ => random.between(-20, 90),
    }
}

#[test]
fn a_column_stretches_its_texels_over_its_height() {
    check(|canvas, expected, texture, kind, random| {
        let [x, top, height, column] = [(); 4].map(|()| number(random));
        canvas.draw_column(x, top, height, texture, column);
        for (y, row) in (0..).zip(expected) {
            let down = y - i64::from(top);
            if let Some(pixel) = row
                .get_mut(x as usize)
                .filter(|_| (0..height.into()).contains(&down))
            {
                let step = (i64::from(kind.1) << 16) / i64::from(height);
                *pixel =
                    texel(kind, column.into(), (step / 2 + down * step) >> 16).unwrap_or(*pixel);
            }
        }
    });
}

#[test]
fn a_span_walks_across_a_repeating_texture() {
    check(|canvas, expected, texture, kind, random| {
        let [y, start, end] = [(); 3].map(|()| number(random));
        let [u, v, du, dv] =
            [(); 4].map(|()| i32::from(number(random)) << 16 | i32::from(random.next_u16()));
        let vector = |x, y| Vector::new(Fixed32::from_bits(x), Fixed32::from_bits(y));
        canvas.draw_span(y, start..end, texture, vector(u, v), vector(du, dv));
        for (x, pixel) in (0..).zip(expected.get_mut(y as usize).into_iter().flatten()) {
            let along = |from: i32, step: i32| {
                (i64::from(from) + (i64::from(x) - i64::from(start)) * i64::from(step)) >> 16
            };
            if (start..end).contains(&x) {
                *pixel = texel(kind, along(u, du), along(v, dv)).unwrap_or(*pixel);
            }
        }
    });
}

fn check_canvas<const WIDTH: usize, const HEIGHT: usize>() {
    let (mut rig, mut random) = (Rig::new(), Random::new(2));
    let mut canvas = Canvas::<WIDTH, HEIGHT>::new(&calculator()).unwrap();
    (canvas.rows_mut().as_flattened_mut()).fill_with(|| Shade::from_level(random.next_u16() as u8));
    for pixel_height in [0, 1, 2, 3, 255] {
        for top in [0, 1, 50, 99, 100, -1, -31, -6000, i16::MIN, i16::MAX] {
            let name = format!("{WIDTH}x{HEIGHT} at {top}, {pixel_height} high");
            rig.check(
                &name,
                |frame| frame.draw_canvas(&canvas, top, pixel_height),
                |screen| {
                    screen.paint(ALL, i64::from(top)..=*ALL.end(), |x, y| {
                        let row = (y - i64::from(top)).checked_div(pixel_height.into())?;
                        Some(canvas.rows().get(row as usize)?[x as usize * WIDTH / 160] as i64)
                    });
                },
            );
        }
    }
}

#[test]
fn a_canvas_shows_each_of_its_pixels() {
    check_canvas::<80, 25>();
    check_canvas::<160, 100>();
}

#[test]
#[should_panic(expected = "sides are 1 to 128")]
fn a_texture_may_not_be_too_large() {
    let _ = Texture::from_fn(&calculator(), Size::new(129, 1), |_| None);
}
