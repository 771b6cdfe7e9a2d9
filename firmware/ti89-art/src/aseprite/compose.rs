//! Merges the layers of one frame.

use std::ops::Range;

use aseprite::{AsepriteFile, BlendMode, Cel, CelKind, ColorMode, Layer, LayerKind, TilesetData};
use image::{Rgba, RgbaImage};

use super::blend::{self, CLEAR};

/// Flags of the file's header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_MERGED_FIRST: u32 = 2;

/// The bytes of the pixel at a column and a row of a cel, unless nothing is there.
type Lookup<'a> = Box<dyn Fn(usize, usize) -> Option<&'a [u8]> + 'a>;

pub fn frame(file: &AsepriteFile, frame: usize, palette: &[Rgba<u8>]) -> Result<RgbaImage, String> {
    let composer = Composer {
        file,
        frame,
        palette,
    };
    let has_background = (file.layers().iter()).any(|layer| layer.background && layer.visible);
    // On a background, the transparent index is a colour like any other.
    let ground = match palette.get(usize::from(file.transparent_index())) {
        Some(&colour) if has_background && composer.is_indexed() => colour,
        _ => CLEAR,
    };
    composer.merge(None, ground)
}

struct Composer<'a> {
    file: &'a AsepriteFile,
    frame: usize,
    palette: &'a [Rgba<u8>],
}

impl<'a> Composer<'a> {
    fn is_indexed(&self) -> bool {
        self.file.color_mode() == ColorMode::Indexed
    }

    /// The layers of a group, or of the whole file, over `ground`.
    fn merge(&self, group: Option<usize>, ground: Rgba<u8>) -> Result<RgbaImage, String> {
        let (width, height) = (self.file.width().into(), self.file.height().into());
        let mut canvas = RgbaImage::from_pixel(width, height, ground);
        for index in self.back_to_front(group) {
            let layer = &self.file.layers()[index];
            if layer.kind == LayerKind::Group {
                let merged = self.merge(Some(index), CLEAR)?;
                for (below, &above) in canvas.pixels_mut().zip(merged.pixels()) {
                    if above != CLEAR {
                        *below = self.mix(*below, above, layer, u8::MAX);
                    }
                }
            } else {
                self.draw_cel(&mut canvas, index)
                    .map_err(|cause| format!("its layer {:?} {cause}", layer.name))?;
            }
        }
        Ok(canvas)
    }

    /// The layers that show. Hidden ones and groups count too, in how far a z-index moves a cel.
    fn back_to_front(&self, group: Option<usize>) -> Vec<usize> {
        let layers = self.file.layers();
        let groups_are_pictures = self.file.flags() & GROUPS_ARE_MERGED_FIRST != 0;
        let members = (0..layers.len())
            .filter(|&index| !groups_are_pictures || layers[index].parent == group);
        let mut order: Vec<_> = (0..).zip(members).collect();
        order.sort_by_key(|&(place, index)| {
            let z_index = self.cel(index, self.frame).map_or(0, |cel| cel.z_index);
            let moved = place + i32::from(z_index);
            (!layers[index].background, moved, z_index)
        });
        let shows = |&index: &usize| {
            let mut family = std::iter::successors(Some(index), |&child| layers[child].parent);
            family.all(|member| layers[member].visible)
                && !layers[index].reference_layer
                && (groups_are_pictures || layers[index].kind != LayerKind::Group)
        };
        let indexes = order.into_iter().map(|(_, index)| index);
        indexes.filter(shows).collect()
    }

    fn cel(&self, layer: usize, frame: usize) -> Option<&'a Cel> {
        self.file.cel(self.file.layer_ref(layer)?, frame)
    }

    fn draw_cel(&self, canvas: &mut RgbaImage, index: usize) -> Result<(), &'static str> {
        let Some(cel) = self.cel(index, self.frame) else {
            return Ok(());
        };
        let (CelKind::Raw { x, y, .. }
        | CelKind::Compressed { x, y, .. }
        | CelKind::Linked { x, y, .. }
        | CelKind::Tilemap { x, y, .. }) = cel.kind
        else {
            return Err("has a cel of an unknown kind");
        };
        let (width, height, lookup) = self.pixels(index, self.frame)?;
        for (row, canvas_y) in overlap(y, height, canvas.height()) {
            for (column, canvas_x) in overlap(x, width, canvas.width()) {
                if let Some(above) = lookup(column, row).and_then(|bytes| self.colour(bytes)) {
                    let below = canvas.get_pixel_mut(canvas_x, canvas_y);
                    *below = self.mix(*below, above, &self.file.layers()[index], cel.opacity);
                }
            }
        }
        Ok(())
    }

    /// The width, height and pixels of a cel, or of the one that it links to.
    fn pixels(
        &self,
        layer: usize,
        frame: usize,
    ) -> Result<(usize, usize, Lookup<'a>), &'static str> {
        let depth = self.file.color_mode().bytes_per_pixel();
        match self.cel(layer, frame).map(|cel| &cel.kind) {
            Some(CelKind::Raw { pixels, .. } | CelKind::Compressed { pixels, .. }) => {
                let (width, height) = (usize::from(pixels.width), usize::from(pixels.height));
                if pixels.data.len() < width * height * depth {
                    return Err("has a cel that is cut short");
                }
                let lookup = move |x, y| pixels.data.get(pixel_bytes(y * width + x, depth));
                Ok((width, height, Box::new(lookup)))
            }
            Some(&CelKind::Linked { source_frame, .. }) if source_frame < frame => {
                self.pixels(layer, source_frame)
            }
            Some(tiles @ CelKind::Tilemap { .. }) => self.tiles(&self.file.layers()[layer], tiles),
            _ => Ok((0, 0, Box::new(|_, _| None))),
        }
    }

    fn tiles(
        &self,
        layer: &Layer,
        cel: &'a CelKind,
    ) -> Result<(usize, usize, Lookup<'a>), &'static str> {
        let &CelKind::Tilemap {
            width: columns,
            height: rows,
            bits_per_tile: 32,
            tile_id_bitmask,
            x_flip_bitmask,
            y_flip_bitmask,
            d_flip_bitmask,
            ref tiles,
            ..
        } = cel
        else {
            return Err("has tile numbers that are not of 32 bits");
        };
        let set = (self.file.tilesets().iter())
            .find(|set| {
                layer.kind
                    == LayerKind::Tilemap {
                        tileset_index: set.id,
                    }
            })
            .ok_or("has no tile set")?;
        let TilesetData::Embedded { pixels, .. } = &set.data else {
            return Err("takes its tiles from another file");
        };
        let [columns, rows, width, height] =
            [columns, rows, set.tile_width, set.tile_height].map(usize::from);
        let depth = self.file.color_mode().bytes_per_pixel();
        if tiles.len() < columns * rows {
            return Err("has a cel that is cut short");
        }
        let empty = match set.flags.empty_tile_is_zero() {
            true => 0,
            false => u32::MAX,
        };
        let lookup = move |x: usize, y: usize| {
            let tile = tiles[y / height * columns + x / width];
            let (mut x, mut y) = (x % width, y % height);
            if tile & x_flip_bitmask != 0 {
                x = width - 1 - x;
            }
            if tile & y_flip_bitmask != 0 {
                y = height - 1 - y;
            }
            if tile & d_flip_bitmask != 0 {
                (x, y) = (y, x);
            }
            if tile == empty || x >= width || y >= height {
                return None;
            }
            let number = (tile & tile_id_bitmask).checked_shr(tile_id_bitmask.trailing_zeros())?;
            pixels.get(pixel_bytes(
                (number as usize * height + y) * width + x,
                depth,
            ))
        };
        Ok((columns * width, rows * height, Box::new(lookup)))
    }

    /// Nothing, for a pixel that leaves what is below it alone.
    fn colour(&self, bytes: &[u8]) -> Option<Rgba<u8>> {
        match *bytes {
            [index] if index == self.file.transparent_index() => None,
            [index] => self.palette.get(usize::from(index)).copied(),
            [gray, alpha] if alpha > 0 => Some(Rgba([gray, gray, gray, alpha])),
            [red, green, blue, alpha] if alpha > 0 => Some(Rgba([red, green, blue, alpha])),
            _ => None,
        }
    }

    fn mix(&self, below: Rgba<u8>, above: Rgba<u8>, layer: &Layer, opacity: u8) -> Rgba<u8> {
        use BlendMode::*;
        // An indexed export has only the palette's colours, so nothing is blended.
        if self.is_indexed() {
            return above;
        }
        let is_gray = self.file.color_mode() == ColorMode::Grayscale;
        let mode = match layer.blend_mode {
            _ if layer.background => Normal,
            Hue | Saturation | Color | Luminosity if is_gray => Normal,
            // Odd, but it is what Aseprite shows and exports.
            Addition if is_gray => Exclusion,
            mode => mode,
        };
        let opacity = match self.file.flags() & LAYERS_HAVE_OPACITY != 0 && !layer.background {
            true => blend::times(opacity.into(), layer.opacity.into()),
            false => opacity.into(),
        };
        blend::blend(below, above, mode, opacity)
    }
}

fn pixel_bytes(pixel: usize, depth: usize) -> Range<usize> {
    pixel * depth..(pixel + 1) * depth
}

/// Along one axis, each place that a cel has on the canvas: in the cel, and on the canvas.
fn overlap(start: i16, length: usize, canvas: u32) -> impl Iterator<Item = (usize, u32)> {
    let in_cel = usize::from(start.min(0).unsigned_abs())..length;
    in_cel.zip(start.max(0) as u32..canvas)
}
