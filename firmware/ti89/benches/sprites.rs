//! Sprites and collision. `sprites.json` has ExtGraph's figures for the same jobs.
//!
//! Each job runs in a function of its own, to which sprites and positions come as unknown values.

#![no_std]
#![no_main]

use core::hint::black_box;

use ti89::channel::measure;
use ti89::heap::{Buffer, OutOfMemory};
use ti89::math::mul;
use ti89::sprite::{Flip, Hitmask, Mode, Packed, Palette, Preshifted, SheetBuf, Sprite, SpriteBuf};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size, include_sheet};

static WALK: Packed<SheetBuf> = include_sheet!("examples/art/walk.gif", compressed);

type Outcome = Result<(), OutOfMemory>;

/// Measures one call. Reading its arguments from memory is counted.
#[inline(never)]
fn time<T, R>(
    name: &str,
    frame: &mut Frame,
    arguments: T,
    job: impl FnOnce(&mut Frame, &T) -> R,
) -> R {
    let arguments = black_box(&arguments);
    measure(name, || job(frame, arguments))
}

/// A job's name from its parts.
struct Name([u8; 40], usize);

impl Name {
    fn new(parts: &[&str]) -> Self {
        let mut name = Self([0; 40], 0);
        for &byte in parts.iter().flat_map(|part| part.as_bytes()) {
            name.0[name.1] = byte;
            name.1 += 1;
        }
        name
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.0[..self.1]).unwrap()
    }
}

#[derive(Clone, Copy)]
enum Outline {
    Square,
    Disc,
    /// White pixels are transparent.
    Keyed,
}

/// The peer's sprite: levels from its generator, in reading order.
fn sample(calc: &Calculator, size: Size, outline: Outline) -> Result<SpriteBuf, OutOfMemory> {
    let Size { width, height } = size;
    let mut sprite = SpriteBuf::new(calc, size)?;
    let mut seed = 1_u32;
    sprite.paint(&mut |at| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        let shade = Shade::from_level((seed >> 16) as u8);
        let (x, y) = (
            (2 * at.x + 1 - width) * height,
            (2 * at.y + 1 - height) * width,
        );
        Some(shade).filter(|_| match outline {
            Outline::Square => true,
            Outline::Disc => mul(x, x) + mul(y, y) <= mul(width * height, width * height),
            Outline::Keyed => shade != Shade::White,
        })
    });
    Ok(sprite)
}

fn alignments() -> impl Iterator<Item = Point> {
    (32..48).map(|x| Point::new(x, 40))
}

fn preshifted(frame: &mut Frame, name: &[&str], sprite: &Preshifted, at: Point) {
    time(
        Name::new(name).text(),
        frame,
        (sprite, at),
        |frame, &(sprite, at)| frame.draw_preshifted(sprite, at),
    );
}

fn compact(frame: &mut Frame, name: &[&str], sprite: &Sprite, at: Point) {
    time(
        Name::new(name).text(),
        frame,
        (sprite, at),
        |frame, &(sprite, at)| frame.draw_sprite(sprite, at),
    );
}

#[ti89::main]
fn main(calc: Calculator) -> Outcome {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    for (name, width, height) in [
        ("8", 8, 8),
        ("16", 16, 16),
        ("32", 32, 32),
        ("48x32", 48, 32),
    ] {
        drawing(&calc, frame, name, Size::new(width, height))?;
    }
    for (name, side) in [("16", 16), ("32", 32)] {
        collision(&calc, frame, name, side)?;
        mirroring(&calc, frame, name, Size::new(side, side))?;
    }
    scaling(&calc, frame)?;
    odd_sizes(&calc, frame)?;
    effects(&calc, frame)?;
    making(&calc, frame)
}

fn drawing(calc: &Calculator, frame: &mut Frame, name: &str, size: Size) -> Outcome {
    let half_off = Point::new(-size.width / 2, 40);
    for (variant, outline, mode) in [
        ("", Outline::Square, Mode::Masked),
        ("_disc", Outline::Disc, Mode::Masked),
        ("_keyed", Outline::Keyed, Mode::Masked),
        ("_opaque", Outline::Square, Mode::Opaque),
        ("_or", Outline::Square, Mode::Or),
    ] {
        let sprite = sample(calc, size, outline)?;
        let prepared = Preshifted::with_mode(calc, &sprite, mode)?;
        for at in alignments() {
            preshifted(frame, &["sprite", name, variant], &prepared, at);
        }
        if mode != Mode::Or && variant != "_disc" {
            preshifted(
                frame,
                &["sprite", name, variant, "_half"],
                &prepared,
                half_off,
            );
        }
    }
    let sprite = sample(calc, size, Outline::Square)?;
    for at in alignments() {
        compact(frame, &["compact", name], &sprite, at);
    }
    compact(frame, &["compact", name, "_half"], &sprite, half_off);
    Ok(())
}

fn collision(calc: &Calculator, frame: &mut Frame, name: &str, side: i16) -> Outcome {
    let striped = |is_set: &dyn Fn(i16) -> bool| {
        let mut sprite = SpriteBuf::new(calc, Size::new(side, side))?;
        sprite.paint(&mut |at| is_set(at.y).then_some(Shade::Black));
        Ok((Hitmask::new(calc, &sprite)?, sprite))
    };
    let (odd_mask, odd) = striped(&|y| y % 2 == 1)?;
    for (variant, hits) in [("", false), ("_hit", true)] {
        let (even_mask, even) = striped(&|y| y % 2 == 0 || hits && y == side - 1)?;
        for dx in 0..16 {
            let (at, other) = (Point::new(40, 40), Point::new(40 + dx, 40));
            let job = Name::new(&["collide", name, variant]);
            let masks = (&even_mask, at, &odd_mask, other);
            let found = time(job.text(), frame, masks, |_, &(a, at, b, other)| {
                a.collides(at, b, other)
            });
            assert_eq!(found, hits);
            let job = Name::new(&["compact_collide", name, variant]);
            let sprites = (&*even, at, &*odd, other);
            let found = time(job.text(), frame, sprites, |_, &(a, at, b, other)| {
                a.collides(at, b, other)
            });
            assert_eq!(found, hits);
        }
    }
    Ok(())
}

/// Measures a call that makes one sprite from another.
#[inline(never)]
fn remake<T>(name: &str, to: &mut Sprite, arguments: T, job: impl FnOnce(&mut Sprite, &T)) {
    let arguments = black_box(&arguments);
    measure(name, || job(to, arguments));
}

fn mirroring(calc: &Calculator, frame: &mut Frame, name: &str, size: Size) -> Outcome {
    let mut mirror = SpriteBuf::new(calc, size)?;
    for (variant, outline) in [("", Outline::Square), ("_disc", Outline::Disc)] {
        let sprite = sample(calc, size, outline)?;
        remake(
            Name::new(&["mirror", name, variant]).text(),
            &mut mirror,
            &*sprite,
            |to, from| to.flip_from(from, Flip::Horizontal),
        );
    }
    for at in alignments() {
        time(
            Name::new(&["draw_flipped", name]).text(),
            frame,
            (&*mirror, at),
            |frame, &(sprite, at)| frame.draw_flipped(sprite, at, Flip::Horizontal),
        );
    }
    Ok(())
}

fn scaling(calc: &Calculator, frame: &mut Frame) -> Outcome {
    for (name, old, new) in [
        ("scale16to24", 16, 24),
        ("scale16to32", 16, 32),
        ("scale32to48", 32, 48),
        ("scale32to64", 32, 64),
        ("scale32to13", 32, 13),
    ] {
        let sprite = sample(calc, Size::new(old, old), Outline::Square)?;
        for x in 32..48 {
            time(
                name,
                frame,
                (&*sprite, Rect::new(x, 20, new, new)),
                |frame, &(sprite, area)| frame.draw_scaled_with(sprite, area, Flip::None, Mode::Or),
            );
        }
    }
    let sprite = sample(calc, Size::new(48, 48), Outline::Disc)?;
    time(
        "scale48to160x100",
        frame,
        (&*sprite, Rect::SCREEN),
        |frame, &(sprite, area)| frame.draw_scaled(sprite, area, Flip::None),
    );
    let mut scaled = SpriteBuf::new(calc, Size::new(48, 32))?;
    for (name, old, new) in [
        ("double16", Size::new(16, 16), Size::new(32, 32)),
        ("remake48x32to43x29", Size::new(48, 32), Size::new(43, 29)),
    ] {
        let sprite = sample(calc, old, Outline::Square)?;
        remake(name, &mut scaled, (&*sprite, new), |to, &(from, size)| {
            to.scale_from(from, size, Flip::None)
        });
    }
    Ok(())
}

fn odd_sizes(calc: &Calculator, frame: &mut Frame) -> Outcome {
    for (name, width, height) in [("5", 5, 5), ("21x13", 21, 13), ("75x50", 75, 50)] {
        let sprite = sample(calc, Size::new(width, height), Outline::Disc)?;
        let prepared = Preshifted::new(calc, &sprite)?;
        for at in alignments() {
            preshifted(frame, &["sprite", name, "_disc"], &prepared, at);
            compact(frame, &["compact", name, "_disc"], &sprite, at);
            let at = Point::new(at.x, -height / 2);
            preshifted(frame, &["sprite", name, "_disc_top"], &prepared, at);
        }
        preshifted(
            frame,
            &["sprite", name, "_gone"],
            &prepared,
            Point::new(-90, 40),
        );
    }
    Ok(())
}

fn effects(calc: &Calculator, frame: &mut Frame) -> Outcome {
    let mut sprite = sample(calc, Size::new(16, 16), Outline::Disc)?;
    for at in alignments() {
        for (name, eighths) in [("translucent16_half", 4), ("translucent16_3/8", 3)] {
            time(
                name,
                frame,
                (&*sprite, at, eighths),
                |frame, &(sprite, at, eighths)| frame.draw_translucent(sprite, at, eighths),
            );
        }
        time(
            "remapped16",
            frame,
            (&*sprite, at, Palette::cycled(1)),
            |frame, &(sprite, at, palette)| frame.draw_remapped(sprite, at, palette),
        );
        time(
            "compact16_xor",
            frame,
            (&*sprite, at),
            |frame, &(sprite, at)| frame.draw_sprite_with(sprite, at, Mode::Xor),
        );
    }
    for at in alignments() {
        remake("grab16", &mut sprite, (&*frame, at), |to, &(frame, at)| {
            to.grab(frame, at)
        });
    }
    Ok(())
}

fn making(calc: &Calculator, frame: &mut Frame) -> Outcome {
    let mut sprite = sample(calc, Size::new(32, 32), Outline::Disc)?;
    time("preshift32", frame, &*sprite, |_, sprite| {
        Preshifted::new(calc, sprite)
    })?;
    time("hitmask32", frame, &*sprite, |_, sprite| {
        Hitmask::new(calc, sprite)
    })?;
    remake("paint32", &mut sprite, (), |to, ()| {
        to.paint(&mut |at| Some(Shade::from_level(at.x as u8)))
    });
    time("unpack", frame, &WALK, |_, packed| packed.unpack(calc))?;
    Ok(())
}
