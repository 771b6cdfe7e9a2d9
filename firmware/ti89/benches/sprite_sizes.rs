//! Every sprite and collision call, on ellipses of three odd sizes.

#![no_std]
#![no_main]

mod call;
mod sprite_jobs;

use call::time;
use sprite_jobs::{Name, Outline, sample};
use ti89::heap::{Buffer, OutOfMemory};
use ti89::sprite::{
    Animation, Flip, Hitmask, Mode, Packed, Palette, Preshifted, SheetBuf, Sprite, SpriteBuf,
};
use ti89::{Calculator, Frame, Point, Rect, Shade, Size, include_animation, include_sheet};

type Outcome = Result<(), OutOfMemory>;

#[ti89::main]
fn main(calc: Calculator) -> Outcome {
    let frame = &mut *Buffer::<Frame>::zeroed(&calc)?;
    for (name, width, height) in [("11x9", 11, 9), ("27x21", 27, 21), ("70x53", 70, 53)] {
        let sprite = sample(&calc, Size::new(width, height), Outline::Disc)?;
        drawing(&calc, frame, name, &sprite)?;
        colliding(&calc, name, &sprite)?;
        making(&calc, frame, name, &sprite)?;
    }
    animating();
    unpacking(&calc)
}

/// Times `$call` as a job at the size called `$size`. The variables listed come to it from memory.
macro_rules! job {
    ($name:literal, $size:ident, $subject:ident, ($($argument:ident),*) => $call:expr) => {
        time(
            Name::new(&[$name, " ", $size]).text(),
            &mut *$subject,
            ($($argument,)*),
            #[allow(unused_variables)]
            |$subject, &($($argument,)*)| $call,
        )
    };
}

fn drawing(calc: &Calculator, frame: &mut Frame, name: &str, sprite: &Sprite) -> Outcome {
    let size = sprite.size();
    let fast = &job!("Preshifted::new", name, frame, (sprite) => Preshifted::new(calc, sprite))?;
    let copy = &mut *SpriteBuf::new(calc, size)?;
    let (palette, half, three) = (Palette::cycled(1), 4, 3);
    for x in 32..48 {
        let at = Point::new(x, 23);
        // Over the top left corner, with about a third of each side hidden.
        let corner = Point::new(-size.width / 3 - (x & 3), -size.height / 3);
        let away = Point::new(x - 150, 23);
        job!("draw_sprite", name, frame, (sprite, at) => frame.draw_sprite(sprite, at));
        job!("draw_sprite corner", name, frame, (sprite, corner) => frame.draw_sprite(sprite, corner));
        job!("draw_sprite away", name, frame, (sprite, away) => frame.draw_sprite(sprite, away));
        job!("opaque", name, frame, (sprite, at) => frame.draw_sprite_with(sprite, at, Mode::Opaque));
        job!("or", name, frame, (sprite, at) => frame.draw_sprite_with(sprite, at, Mode::Or));
        job!("xor", name, frame, (sprite, at) => frame.draw_sprite_with(sprite, at, Mode::Xor));
        job!("draw_preshifted", name, frame, (fast, at) => frame.draw_preshifted(fast, at));
        job!("draw_preshifted corner", name, frame, (fast, corner) => frame.draw_preshifted(fast, corner));
        job!("draw_preshifted away", name, frame, (fast, away) => frame.draw_preshifted(fast, away));
        job!("draw_flipped across", name, frame, (sprite, at) => frame.draw_flipped(sprite, at, Flip::Horizontal));
        job!("draw_flipped down", name, frame, (sprite, at) => frame.draw_flipped(sprite, at, Flip::Vertical));
        job!("draw_remapped", name, frame, (sprite, at, palette) => frame.draw_remapped(sprite, at, palette));
        job!("draw_translucent 4/8", name, frame, (sprite, at, half) => frame.draw_translucent(sprite, at, half));
        job!("draw_translucent 3/8", name, frame, (sprite, at, three) => frame.draw_translucent(sprite, at, three));
        let [same, smaller, larger] =
            [7, 5, 10].map(|sevenths| Rect::at(at, scaled(size, sevenths)));
        job!("draw_scaled 7/7", name, frame, (sprite, same) => frame.draw_scaled(sprite, same, Flip::None));
        job!("draw_scaled 5/7", name, frame, (sprite, smaller) => frame.draw_scaled(sprite, smaller, Flip::None));
        job!("draw_scaled 10/7", name, frame, (sprite, larger) => frame.draw_scaled(sprite, larger, Flip::None));
        let frame = &*frame;
        job!("grab", name, copy, (frame, at) => copy.grab(frame, at));
    }
    Ok(())
}

fn scaled(size: Size, sevenths: i16) -> Size {
    Size::new(size.width * sevenths / 7, size.height * sevenths / 7)
}

fn colliding(calc: &Calculator, name: &str, sprite: &Sprite) -> Outcome {
    let nothing = &mut ();
    let mask = &job!("Hitmask::new", name, nothing, (sprite) => Hitmask::new(calc, sprite))?;
    let (size, at) = (sprite.size(), Point::new(20, 10));
    let [apart, near, deep] = [24, 16, 10]
        .map(|part| at + Point::new(size.width * part / 20 + 1, size.height * part / 20));
    let found = [
        job!("collides apart", name, nothing, (sprite, at, apart) => sprite.collides(at, sprite, apart)),
        job!("collides near", name, nothing, (sprite, at, near) => sprite.collides(at, sprite, near)),
        job!("collides deep", name, nothing, (sprite, at, deep) => sprite.collides(at, sprite, deep)),
        job!("Hitmask apart", name, nothing, (mask, at, apart) => mask.collides(at, mask, apart)),
        job!("Hitmask near", name, nothing, (mask, at, near) => mask.collides(at, mask, near)),
        job!("Hitmask deep", name, nothing, (mask, at, deep) => mask.collides(at, mask, deep)),
    ];
    assert_eq!(found, [false, false, true, false, false, true]);
    Ok(())
}

fn making(calc: &Calculator, frame: &mut Frame, name: &str, sprite: &Sprite) -> Outcome {
    let size = sprite.size();
    let copy = &mut *job!("SpriteBuf::new", name, frame, (size) => SpriteBuf::new(calc, size))?;
    let (smaller, palette, half) = (scaled(size, 5), Palette::cycled(1), 8);
    let (at, shade) = (Point::new(size.width - 3, 4), Some(Shade::Dark));
    job!("scale_from 5/7", name, copy, (sprite, smaller) => copy.scale_from(sprite, smaller, Flip::None));
    job!("flip_from down", name, copy, (sprite) => copy.flip_from(sprite, Flip::Vertical));
    job!("flip_from across", name, copy, (sprite) => copy.flip_from(sprite, Flip::Horizontal));
    job!("remap", name, copy, (palette) => copy.remap(palette));
    job!("thin", name, copy, (half) => copy.thin(half));
    job!("pixel", name, copy, (at) => core::hint::black_box(copy.pixel(at)));
    job!("set_pixel", name, copy, (at, shade) => copy.set_pixel(at, shade));
    job!("paint", name, copy, () => copy.paint(&mut |at| Some(Shade::from_level(at.x as u8))));
    job!("reset", name, copy, (size) => copy.reset(size));
    let (side, center, angle) = (size.width + size.height, Point::new(80, 50), 21);
    let turned = &mut *SpriteBuf::new(calc, Size::new(side, side))?;
    job!("turn_from", name, turned, (sprite) => turned.turn_from(sprite, 1));
    job!("rotate_from", name, turned, (sprite, angle) => turned.rotate_from(sprite, angle));
    job!("draw_rotated", name, frame, (sprite, center, angle) => frame.draw_rotated(sprite, center, angle));
    Ok(())
}

/// Made-up noise does not compress, so this takes the examples' art.
fn unpacking(calc: &Calculator) -> Outcome {
    macro_rules! both {
        ($name:literal, $($arguments:tt)*) => {
            ($name, include_sheet!($($arguments)*, compressed), include_sheet!($($arguments)*, compressed = fast))
        };
    }
    static ART: [(&str, Packed<SheetBuf>, Packed<SheetBuf>); 4] = [
        both!("24x14", "examples/art/ship.png"),
        both!("16x24x6", "examples/art/walk.gif"),
        both!("128x48", "examples/art/hills.png"),
        both!("160x100 dithered", "examples/art/title.png", dithered),
    ];
    let nothing = &mut ();
    for (name, small, fast) in &ART {
        job!("unpack", name, nothing, (small) => small.unpack(calc))?;
        job!("unpack fast", name, nothing, (fast) => fast.unpack(calc))?;
    }
    Ok(())
}

fn animating() {
    static LONG: [(u16, u16); 200] = [(0, 100); 200];
    for (name, mut animation) in [
        ("steady", Animation::new(0..6, 3)),
        ("6 frames", include_animation!("examples/art/walk.gif")),
        ("200 frames", Animation::timed(&LONG)),
    ] {
        let animation = &mut animation;
        for _ in 0..64 {
            job!("Animation::step", name, animation, () => animation.step());
        }
    }
}
