//! Turning pictures. As in the engine, each new pixel is the old one under its centre.

use crate::picture::Picture;

impl Picture {
    /// The size of the box that holds it when it is turned by `degrees`.
    pub fn turned_size(&self, degrees: f64) -> (usize, usize) {
        let (sin, cos) = sin_cos(degrees);
        let side = |along: usize, across: usize| {
            let least = (along as f64 * cos.abs() + across as f64 * sin.abs()).ceil() as usize;
            // Growing by the same on both sides keeps its middle where it was.
            least + if cos == 0.0 { 0 } else { (least + along) % 2 }
        };
        (side(self.width, self.height), side(self.height, self.width))
    }

    /// Turned clockwise about its centre, which comes at the centre of a picture of `size`.
    pub fn turned(&self, degrees: f64, (width, height): (usize, usize)) -> Self {
        let (sin, cos) = sin_cos(degrees);
        let from_centre = |place: usize, side: usize| place as f64 + 0.5 - side as f64 / 2.0;
        let old = |distance: f64, side: usize| {
            let place = (distance + side as f64 / 2.0).floor();
            (0.0..side as f64)
                .contains(&place)
                .then_some(place as usize)
        };
        let pixel = |index: usize| {
            let (x, y) = (
                from_centre(index % width, width),
                from_centre(index / width, height),
            );
            let (x, y) = (
                old(x * cos + y * sin, self.width)?,
                old(y * cos - x * sin, self.height)?,
            );
            self.pixels[y * self.width + x]
        };
        Self {
            width,
            height,
            pixels: (0..width * height).map(pixel).collect(),
        }
    }
}

/// Rounded, so that quarter turns are exact and every PC agrees.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let round = |value: f64| (value * 65_536.0).round() / 65_536.0;
    (round(sin), round(cos))
}
