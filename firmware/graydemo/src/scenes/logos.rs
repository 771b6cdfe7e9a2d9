//! Logos: sprites with a transparent key bounce off the walls, while their accent shade cycles.

use ti89::{
    Calculator, Frame, HEIGHT, Point, Shade, WIDTH,
    heap::OutOfMemory,
    include_sheet,
    math::Random,
    sprite::{Packed, Palette, SheetBuf},
};

use crate::{
    body::{Body, Walls, walls},
    overlays::label,
    scene::{Scene, Tick, View},
};

/// Two drawn logos, then two blank frames for the generated ones. The accent is [`Shade::Light`].
static SHEET: Packed<SheetBuf> = include_sheet!("art/logos.png", frame = (32, 22), compressed);

const HELP_HEIGHT: i16 = 9;
static WALLS: Walls = walls(0, HELP_HEIGHT, WIDTH - 32, HEIGHT - 22);

/// Where the logos are.
#[derive(Clone, Copy, Default)]
pub struct Logos {
    clock: u16,
    bodies: [Body; 6],
}

impl Scene for Logos {
    const NAME: &str = "Logos";

    type Art = SheetBuf;

    #[inline(never)]
    fn load(calc: &Calculator) -> Result<SheetBuf, OutOfMemory> {
        let mut sheet = SHEET.unpack(calc)?;
        for index in 2..4 {
            (sheet.frame_mut(index)).paint(&mut |pixel| generated(index == 2, pixel));
        }
        Ok(sheet)
    }

    #[inline(never)]
    fn start(&mut self, random: &mut Random) {
        for body in &mut self.bodies {
            body.scatter(&WALLS, random);
        }
    }

    #[inline(never)]
    fn step(&mut self, _: &mut Tick) {
        self.clock = self.clock.wrapping_add(1);
        for body in &mut self.bodies {
            body.bounce(&WALLS);
        }
    }

    #[inline(never)]
    fn draw(&self, art: &mut SheetBuf, frame: &mut Frame, _: &View) {
        use Shade::{Black, Dark, Light, White};
        static CYCLE: [Palette; 4] = [
            Palette::new([White, Light, Dark, Black]),
            Palette::new([White, Dark, Dark, Black]),
            Palette::new([White, Light, Dark, Black]),
            Palette::new([White, White, Dark, Black]),
        ];
        frame.clear(White);
        label(frame, Point::ZERO, WIDTH, "F1 Keys   F2 FPS   ESC Menu");
        for (index, body) in (0u16..).zip(&self.bodies) {
            let palette = CYCLE[usize::from(self.clock / 8 + index) % 4];
            frame.draw_remapped(art.frame(index % 4), body.pixel(), palette);
        }
    }
}

/// A pixel of a ring or a diamond: an accent between two black edges, round a hole.
fn generated(is_ring: bool, pixel: Point) -> Option<Shade> {
    // From the centre, in half pixels.
    let (x, y) = ((2 * pixel.x - 31).abs(), (2 * pixel.y - 21).abs());
    let distance = if is_ring {
        (x * x + 2 * y * y) >> 5
    } else {
        (2 * x + 3 * y - 4) >> 1
    };
    match distance {
        9..25 => Some(Shade::Light),
        6..31 => Some(Shade::Black),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logos_reach_every_wall_and_pass_none() {
        for seed in 0..20 {
            let mut logos = Logos::default();
            let mut random = Random::new(seed);
            logos.start(&mut random);
            let mut reach = [[i16::MAX, i16::MIN, i16::MAX, i16::MIN]; 6];
            for _ in 0..1000 {
                logos.step(&mut Tick::new([0; 3], &mut random));
                for (body, [left, right, top, bottom]) in logos.bodies.iter().zip(&mut reach) {
                    let Point { x, y } = body.pixel();
                    (*left, *right) = (x.min(*left), (x + 32).max(*right));
                    (*top, *bottom) = (y.min(*top), (y + 22).max(*bottom));
                }
            }
            for [left, right, top, bottom] in reach {
                let gaps = [left, WIDTH - right, top - HELP_HEIGHT, HEIGHT - bottom];
                assert!(gaps.iter().all(|gap| (0..=2).contains(gap)), "{gaps:?}");
            }
        }
    }

    #[test]
    fn generated_logos_have_a_hole_an_accent_and_clear_corners() {
        for is_ring in [false, true] {
            let pixels = [(16, 11), (26, 11), (0, 0)].map(|(x, y)| Point::new(x, y));
            let shades = pixels.map(|pixel| generated(is_ring, pixel));
            assert_eq!(shades, [None, Some(Shade::Light), None]);
        }
    }
}
