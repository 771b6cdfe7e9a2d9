//! A picture in the four grays, and the words that the engine keeps it in.

/// Pixels in a word.
pub const STRIP: usize = 16;

/// Pixels in the four grays, or transparent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// Row by row, a level from 0 for white to 3 for black, or `None` if transparent.
    pub pixels: Vec<Option<u8>>,
}

impl Picture {
    fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Option<u8>) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self {
            width,
            height,
            pixels: pixels.collect(),
        }
    }

    fn get(&self, x: usize, y: usize) -> Option<u8> {
        self.pixels[y * self.width + x]
    }

    /// One of its parts of a size that divides its own, counted in reading order.
    pub fn part(&self, (width, height): (usize, usize), index: usize) -> Self {
        let across = self.width / width;
        let (left, top) = (index % across * width, index / across * height);
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// Left for right.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(self.width - 1 - x, y)
        })
    }

    /// Pictures of one size, one below the other.
    pub fn stacked(parts: &[Self]) -> Self {
        let Self { width, height, .. } = parts[0];
        Self::from_fn(width, height * parts.len(), |x, y| {
            parts[y / height].get(x, y % height)
        })
    }

    /// As many copies side by side as make the width a multiple of 16.
    pub fn repeated_to_whole_strips(&self) -> Self {
        let copies = STRIP >> self.width.trailing_zeros().min(STRIP.ilog2());
        Self::from_fn(self.width * copies, self.height, |x, y| {
            self.get(x % self.width, y)
        })
    }

    /// The light word, the dark word and the mask of each row of each strip.
    pub fn cells(&self) -> impl Iterator<Item = [u16; 3]> {
        let cell = move |left: usize, y: usize| {
            let mut words = [0; 3];
            for x in left..self.width.min(left + STRIP) {
                let bits = self.get(x, y).map_or(0, |level| level | 4);
                for (plane, word) in words.iter_mut().enumerate() {
                    *word |= u16::from(bits >> plane & 1) << (left + STRIP - 1 - x);
                }
            }
            words
        };
        let strips = (0..self.width).step_by(STRIP);
        strips.flat_map(move |left| (0..self.height).map(move |y| cell(left, y)))
    }

    /// What `Sprite::from_words` takes.
    pub fn sprite_words(&self) -> Vec<u16> {
        let is_solid = self.cells().all(|[.., mask]| mask == 0xffff);
        let header = [self.width as u16, self.height as u16, is_solid.into()];
        header.into_iter().chain(self.cells().flatten()).collect()
    }
}
