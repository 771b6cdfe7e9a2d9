//! Additive fields against a sum made pixel by pixel.

use ti89::{
    Frame, Point, Shade, Size,
    field::{Blob, Field},
    heap::Buffer,
    math::Random,
};

use super::screen::words;

/// Every level, with blank rows and columns among them.
fn intensity(Point { x, y }: Point) -> u8 {
    if y == 0 || x == 3 {
        0
    } else {
        (x * 37 + y * 101) as u8
    }
}

fn pixels(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Point::new(x, y)))
}

/// Draws each set of places in turn, so that erasing is checked too. They go to three frames, in
/// an order that repeats one, alternates two and brings in the third.
fn check(size: Size, pictures: impl Iterator<Item = impl AsRef<[Point]>>) {
    let calc = &super::calculator();
    let blob = Blob::new(calc, size, intensity).unwrap();
    let mut field = Field::new(calc).unwrap();
    let [mut model, mut frames @ ..] = [(); 4].map(|()| Buffer::<Frame>::zeroed(calc).unwrap());
    let mut sums = Buffer::<[[u8; 160]; 100]>::zeroed(calc).unwrap();
    (frames.iter_mut()).for_each(|frame| frame.clear(Shade::Black));
    for (places, turn) in pictures.zip([0, 0, 1, 0, 1, 2, 1, 0].into_iter().cycle()) {
        let frame = &mut *frames[turn];
        field.draw(frame, &blob, places.as_ref());
        model.clear(Shade::White);
        sums.as_flattened_mut().fill(0);
        for (place, pixel) in places
            .as_ref()
            .iter()
            .flat_map(|&place| pixels(size).map(move |pixel| (place, pixel)))
        {
            let (x, y) = (
                place.x.saturating_add(pixel.x),
                place.y.saturating_add(pixel.y),
            );
            if let Some(sum) = sums
                .get_mut(y as usize)
                .and_then(|row| row.get_mut(x as usize))
            {
                *sum = sum.saturating_add(intensity(pixel) & 0xE0);
                model.set_pixel(Point::new(x, y), Shade::from_level(*sum >> 6));
            }
        }
        assert!(words(frame) == words(&model));
    }
}

#[test]
fn at_every_alignment_edge_and_corner() {
    let places = (-20..=0).map(|n| {
        [
            (n, n),
            (160 + n, n),
            (n, 100 + n),
            (160 + n, 100 + n),
            (70 + n, 40),
        ]
    });
    check(
        Size::new(19, 7),
        places.map(|set| set.map(|(x, y)| Point::new(x, y))),
    );
}

#[test]
fn many_overlapping_blobs_saturate_and_are_erased() {
    let mut random = Random::new(1);
    let huddles = [5, 150, 30, 5, 60, 5, 20].map(|reach| {
        [(); 12].map(|()| Point::new(random.between(0, reach), random.between(0, reach)))
    });
    check(Size::new(14, 12), huddles.into_iter());
}

#[test]
fn sizes_from_nothing_to_the_largest_and_extreme_places() {
    let far = [
        (i16::MIN, 0),
        (i16::MAX, 0),
        (0, i16::MIN),
        (5, i16::MAX),
        (-1, 99),
        (97, 31),
    ];
    for (width, height) in [(0, 0), (0, 5), (5, 0), (1, 2), (80, 3), (2, 80)] {
        let places = far.map(|(x, y)| Point::new(x, y));
        check(Size::new(width, height), [&places[..], &[]].into_iter());
    }
}

#[test]
fn a_clip_shows_part_of_the_same_sum() {
    let calc = &super::calculator();
    let blob = Blob::new(calc, Size::new(30, 30), intensity).unwrap();
    let places = [Point::new(5, 5), Point::new(20, 12), Point::new(60, 40)];
    let (mut field, window) = (Field::new(calc).unwrap(), ti89::Rect::new(19, 9, 50, 40));
    let (mut whole, mut expected, mut found) = (Frame::WHITE, Frame::WHITE, Frame::WHITE);
    field.draw(&mut whole, &blob, &places);
    expected.clipped(window, |frame| frame.copy_from(&whole));
    found.clipped(window, |frame| field.draw(frame, &blob, &places));
    assert!(words(&found) == words(&expected));
}
