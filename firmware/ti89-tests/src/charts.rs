//! Pictures that must look the same on the calculator's screen and on a PC.

use ti89::draw::{Glyph, Layer};
use ti89::test::assert_picture;
use ti89::{Calculator, Frame, Point, Rect, Shade, Tone};

/// The four grays above all 49 tones.
fn chart(frame: &mut Frame) {
    for level in 0..4 {
        let bar = Rect::new(40 * i16::from(level), 0, 40, 60);
        frame.fill_dithered(bar, Shade::from_level(level));
    }
    for darkness in 0..54 {
        let bar = Rect::new(3 * i16::from(darkness), 60, 3, 40);
        frame.fill_dithered(bar, Tone::new(darkness));
    }
    frame.draw_text("White", Point::new(128, 26), Shade::White);
    frame.draw_text("Black", Point::new(8, 26), Shade::Black);
}

/// Compares the chart with its reference pictures, at four stages of a fade.
pub fn assert_fades(calc: &Calculator) {
    for (path, toward, amount) in [
        ("tests/pictures/fade-0.png", Shade::White, 0),
        ("tests/pictures/fade-white-5.png", Shade::White, 5),
        ("tests/pictures/fade-white-13.png", Shade::White, 13),
        ("tests/pictures/fade-black-8.png", Shade::Black, 8),
    ] {
        assert_picture(calc, path, |frame| {
            chart(frame);
            frame.fade(toward, amount);
        });
    }
}

/// Compares one of each kind of drawing with its reference picture.
pub fn assert_sampler(calc: &Calculator) {
    static STRIPES: Layer = Layer::new(16, 2, &[0xff00, 0x0ff0, 0xf3cf, 0x00ff, 0, 0x0ff0]);
    static DIAMOND: Glyph = Glyph::new([0x10, 0x38, 0x7c, 0xfe, 0x7c, 0x38, 0x10, 0]);
    let at = Point::new;
    assert_picture(calc, "tests/pictures/sampler.png", |frame| {
        frame.clear(Shade::White);
        frame.draw_text(
            "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝŸŒ\nàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœß\n\
             ¿Qué? ¡Olé! Ça a déjà été brûlé.\nGrüße, Smørrebrød, São João, hôtel",
            at(1, 1),
            Shade::Black,
        );
        frame.draw_layer(&STRIPES, 88, 12, at(3, 0));
        frame.fill_circle(at(20, 60), 17, Shade::Light);
        frame.outline_circle(at(20, 60), 7, Shade::Black);
        frame.fill_triangle([at(170, 40), at(120, 55), at(150, 85)], Shade::Dark);
        frame.line(at(0, 99), at(159, 36), Shade::Black);
        (0..3).for_each(|n| frame.draw_glyph(&DIAMOND, at(n * 13 - 3, 35), Shade::Dark));
        frame.set_pixels(&[at(44, 36), at(47, 37), at(50, 38)], Shade::Black);
        frame.outline_rect(Rect::new(52, 42, 57, 32), Shade::Black);
        frame.clipped(Rect::new(53, 43, 55, 30), |frame| {
            frame.clear(Shade::Light);
            frame.fill_circle(at(100, 70), 15, Shade::White);
            frame.draw_number(1_234_567_890, at(70, 45), Shade::Black);
            frame.scroll(at(-3, -4));
        });
    });
}
