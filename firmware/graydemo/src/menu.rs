//! The menu, with a small live picture of the chosen scene.

use ti89::{Frame, HEIGHT, Point, Rect, Shade, WIDTH, draw::LINE_HEIGHT};

use crate::{
    overlays::label,
    scenes::{COUNT, Id, NAMES},
};

const LIST_TOP: i16 = HEIGHT / 2 - COUNT as i16 * LINE_HEIGHT / 2;
const DIGITS: &str = "1\n2\n3\n4\n5\n6\n7\n8\n9".split_at(2 * COUNT - 1).0;
/// Its left edge is a multiple of 16, so that it is whole words of a row.
const PREVIEW: Rect = Rect::new(64, 20, WIDTH / 2, HEIGHT / 2);

/// The stand, and then the monitor, whose face is dark until there is a preview.
static MONITOR: [(Rect, Shade); 3] = [
    (Rect::new(96, 74, 16, 6), Shade::Dark),
    (Rect::new(86, 80, 36, 2), Shade::Black),
    (Rect::new(61, 17, 86, 57), Shade::Black),
];

/// Draws all but the preview.
#[inline(never)]
pub fn draw(chosen: Id, frame: &mut Frame) {
    frame.clear(Shade::White);
    label(frame, Point::ZERO, WIDTH, "Gray demo, in Rust");
    let keys = "ENTER Play    F1 Keys    ESC Quit";
    label(frame, Point::new(0, HEIGHT - 9), WIDTH, keys);
    let top = LIST_TOP - 1 + chosen as i16 * LINE_HEIGHT;
    frame.fill_dithered(Rect::new(0, top, 59, LINE_HEIGHT), Shade::Light);
    frame.draw_ascii(DIGITS, Point::new(3, LIST_TOP), Shade::Black);
    frame.draw_ascii(NAMES, Point::new(11, LIST_TOP), Shade::Black);
    for &(part, shade) in &MONITOR {
        frame.fill_dithered(part, shade);
    }
}

/// Copies `canvas` to the monitor, leaving out every other row and column.
#[inline(never)]
pub fn draw_preview(canvas: &Frame, frame: &mut Frame) {
    for y in 0..PREVIEW.height {
        if let (Some(from), Some(to)) = (canvas.row(2 * y + 1), frame.row_mut(PREVIEW.y + y)) {
            let ([light, dark], [small_light, small_dark]) = (from, to);
            const FIRST: usize = PREVIEW.x as usize / 16;
            for index in 0..PREVIEW.width as usize / 16 {
                let pair = |plane: &[u16; 10]| {
                    u32::from(plane[2 * index]) << 16 | u32::from(plane[2 * index + 1])
                };
                [small_light[FIRST + index], small_dark[FIRST + index]] =
                    halve(pair(light), pair(dark));
            }
        }
    }
}

/// Every other bit of both planes.
fn halve(light: u32, dark: u32) -> [u16; 2] {
    // Interleaved, the two are sorted apart by exchanging ever larger groups of bits.
    let mut bits = (light & 0x5555_5555) << 1 | dark & 0x5555_5555;
    let mut exchange = |by: u32, mask: u32| {
        let differences = (bits ^ bits >> by) & mask;
        bits ^= differences | differences << by;
    };
    exchange(1, 0x2222_2222);
    exchange(2, 0x0c0c_0c0c);
    exchange(4, 0x00f0_00f0);
    exchange(8, 0x0000_ff00);
    [(bits >> 16) as u16, bits as u16]
}
