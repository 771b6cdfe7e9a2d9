//! The options `turned` and `turns`.

use ti89_art::Picture;

/// More than a calculator can hold, and few enough to make at once.
const MAX_PIXELS: usize = 1 << 20;

/// Each frame at `turns` evenly spaced angles from `degrees` on, all in boxes of one size.
pub fn turn(frames: Vec<Picture>, degrees: i32, turns: usize) -> Result<Vec<Picture>, String> {
    if degrees % 360 == 0 && turns == 1 {
        return Ok(frames);
    }
    let angle = |turn: usize| f64::from(degrees) + 360.0 * turn as f64 / turns as f64;
    let sizes = (0..turns).map(|turn| frames[0].turned_size(angle(turn)));
    let (mut width, mut height) = sizes.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    if turns > 1 {
        // The first frame, unless it is turned, then lies on whole pixels.
        width += (width + frames[0].width) % 2;
        height += (height + frames[0].height) % 2;
    }
    if (width * height).saturating_mul(frames.len() * turns) > MAX_PIXELS {
        let count = frames.len() * turns;
        return Err(format!(
            "turning it would make {count} frames of {width}x{height}, which is too much"
        ));
    }
    let all = |frame: &Picture| {
        Vec::from_iter((0..turns).map(|turn| frame.turned(angle(turn), (width, height))))
    };
    Ok(frames.iter().flat_map(all).collect())
}
