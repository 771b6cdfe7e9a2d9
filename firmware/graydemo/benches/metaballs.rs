//! The metaball job: clear the field, add the balls, and leave a picture.

#![no_std]
#![no_main]

use core::hint::black_box;

use graydemo::metaballs::{Swarm, intensity};
use ti89::{
    Calculator, Digits, Frame, Point, Size, channel,
    field::{Blob, Field},
    heap::{Buffer, OutOfMemory},
    math::Random,
};

fn corners() -> [Point; 40] {
    let mut seed = 1u32;
    let mut below = |limit: u32| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        ((seed >> 16) % limit) as i16
    };
    core::array::from_fn(|_| Point::new(below(137), below(77)))
}

/// Pixels that differ from the sum of whole bytes.
fn differences(frame: &Frame, corners: &[Point], exact: &mut [u8]) -> u16 {
    for corner in corners {
        for pixel in (0..24).flat_map(|y| (0..24).map(move |x| Point::new(x, y))) {
            let Point { x, y } = *corner + pixel;
            let sum = &mut exact[(y * 160 + x) as usize];
            *sum = sum.saturating_add(intensity(pixel));
        }
    }
    let pixels = (0..100).flat_map(|y| (0..160).map(move |x| Point::new(x, y)));
    let levels = pixels.map(|pixel| frame.pixel(pixel).map(|shade| shade as u8));
    levels
        .zip(exact)
        .filter(|(level, sum)| *level != Some(**sum >> 6))
        .count() as u16
}

#[ti89::main]
fn main(calc: Calculator) -> Result<(), OutOfMemory> {
    let ball = Blob::new(&calc, Size::new(24, 24), intensity)?;
    let (mut field, mut frame) = (Field::new(&calc)?, Buffer::<Frame>::zeroed(&calc)?);
    let corners = black_box(corners());
    for (name, count) in [("metaballs8", 8), ("metaballs16", 16), ("metaballs40", 40)] {
        field.forget();
        channel::measure(name, || field.draw(&mut frame, &ball, &corners[..count]));
    }
    let wrong = differences(&frame, &corners, &mut Buffer::zeroed_slice(&calc, 16_000)?);
    for text in [
        "metaballs40: ",
        &Digits::new(wrong),
        " of 16000 pixels differ from the exact field\n",
    ] {
        channel::text(text);
    }
    assert!(wrong <= 16_000 / 100 * 7);

    let mut swarm = Swarm::default();
    swarm.scatter(40, &mut Random::new(1));
    for _ in 0..200 {
        channel::measure("swarm_step40", || black_box(&mut swarm).step());
    }
    Ok(())
}
