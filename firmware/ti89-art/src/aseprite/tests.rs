use aseprite::*;
use image::RgbaImage;

use super::read;
use crate::clip::{Direction, Timing};

const FLAGS_AT: usize = 14;

fn saved(file: &AsepriteFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.write_to(&mut bytes).unwrap();
    bytes
}

/// The first frame's pixels.
fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    row(&read(bytes, None).unwrap().images[0])
}

fn row(image: &RgbaImage) -> Vec<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

fn gray(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

fn one_row(width: u16, mode: ColorMode) -> AsepriteFile {
    let mut file = AsepriteFile::new(width, 1, mode);
    file.add_frame(100);
    file
}

fn layer(change: impl FnOnce(&mut LayerOptions)) -> LayerOptions {
    let mut options = LayerOptions::default();
    change(&mut options);
    options
}

/// Gives `layer` one row of pixels in the first frame.
fn paint(
    file: &mut AsepriteFile,
    layer: LayerRef,
    data: &[u8],
    change: impl FnOnce(&mut CelOptions),
) {
    let width = data.len() / file.color_mode().bytes_per_pixel();
    let mut cel = CelOptions {
        pixels: Pixels::new(data.into(), width as u16, 1, file.color_mode()).unwrap(),
        ..CelOptions::default()
    };
    change(&mut cel);
    file.set_cel_with(layer, 0, cel).unwrap();
}

fn add(file: &mut AsepriteFile, options: LayerOptions, data: &[u8]) -> LayerRef {
    let layer = file.add_layer_with("paint", options);
    paint(file, layer, data, |_| ());
    layer
}

fn set_grays(file: &mut AsepriteFile, levels: &[u8]) {
    let colour = |&level: &u8| Color {
        r: level,
        g: level,
        b: level,
        a: 255,
        name: Some("gray".into()),
    };
    file.set_palette(&Vec::from_iter(levels.iter().map(colour)))
        .unwrap();
}

#[test]
fn a_z_index_counts_groups_and_hidden_layers_and_never_passes_the_background() {
    for (z_index, is_background, expected) in [(-2, false, 20), (-3, false, 10), (-9, true, 20)] {
        let mut file = one_row(1, ColorMode::Rgba);
        add(
            &mut file,
            layer(|it| it.background = is_background),
            &gray(10),
        );
        let group = file.add_group_with("hidden", layer(|it| it.visible = false));
        let inside = file.add_layer_in("inside", group);
        paint(&mut file, inside, &gray(99), |cel| cel.z_index = 9);
        let top = file.add_layer("top");
        paint(&mut file, top, &gray(20), |cel| cel.z_index = z_index);
        assert_eq!(pixels(&saved(&file)), [gray(expected)], "{z_index}");
    }
}

#[test]
fn opacities_count_where_the_header_says_so() {
    let mut file = one_row(1, ColorMode::Rgba);
    let group = file.add_group_with("group", layer(|it| it.opacity = 128));
    let inside = file.add_layer_in_with("inside", group, layer(|it| it.opacity = 128));
    paint(&mut file, inside, &gray(0), |cel| cel.opacity = 128);
    let mut bytes = saved(&file);
    for (flags, alpha) in [(0, 128), (1, 64), (3, 32)] {
        bytes[FLAGS_AT] = flags;
        assert_eq!(pixels(&bytes), [[0, 0, 0, alpha]]);
    }
}

#[test]
fn each_blend_mode_follows_its_formula() {
    use BlendMode::*;
    for (mode, expected) in [
        (Normal, [51, 153, 255]),
        (Multiply, [41, 61, 0]),
        (Screen, [214, 194, 255]),
        (Overlay, [173, 122, 0]),
        (Darken, [51, 102, 0]),
        (Lighten, [204, 153, 255]),
        (ColorDodge, [255, 255, 0]),
        (ColorBurn, [0, 0, 0]),
        (HardLight, [82, 133, 255]),
        (SoftLight, [180, 114, 0]),
        (Difference, [153, 51, 255]),
        (Exclusion, [173, 133, 255]),
        (Hue, [38, 140, 242]),
        (Saturation, [204, 102, 0]),
        (Color, [38, 140, 242]),
        (Luminosity, [216, 114, 12]),
        (Addition, [255, 255, 255]),
        (Subtract, [153, 0, 0]),
        (Divide, [255, 170, 0]),
    ] {
        let mut file = one_row(2, ColorMode::Rgba);
        add(&mut file, layer(|_| ()), &[204, 102, 0, 255]);
        let blue = [51, 153, 255, 255];
        add(
            &mut file,
            layer(|it| it.blend_mode = mode),
            [blue; 2].as_flattened(),
        );
        let [blended, alone] = pixels(&saved(&file))[..] else {
            panic!()
        };
        let is_near = (0..3).all(|channel| blended[channel].abs_diff(expected[channel]) <= 1);
        assert!(is_near, "{mode:?}: {blended:?}");
        assert_eq!(alone, blue, "{mode:?}");
    }
}

#[test]
fn an_indexed_sprite_is_not_blended_and_its_background_is_opaque() {
    for (is_visible, ground) in [(true, gray(30)), (false, [0; 4])] {
        let mut file = one_row(3, ColorMode::Indexed);
        set_grays(&mut file, &[10, 20, 30]);
        file.set_transparent_index(2);
        add(
            &mut file,
            layer(|it| (it.background, it.visible) = (true, is_visible)),
            &[1, 2, 2],
        );
        add(&mut file, layer(|it| it.opacity = 9), &[0, 2, 200]);
        assert_eq!(pixels(&saved(&file)), [gray(10), ground, ground]);
    }
}

#[test]
fn each_frame_has_its_own_palette() {
    let [mut first, second] = [40, 50].map(|level| {
        let mut file = one_row(1, ColorMode::Indexed);
        set_grays(&mut file, &[0, level]);
        add(&mut file, layer(|_| ()), &[1]);
        saved(&file)
    });
    first[6] = 2;
    first.extend(&second[128..]);
    let frames: Vec<_> = read(&first, None).unwrap().images.iter().map(row).collect();
    assert_eq!(frames, [[gray(40)], [gray(50)]]);
}

#[test]
fn a_linked_cel_has_its_own_place_and_is_clipped() {
    let mut file = one_row(2, ColorMode::Grayscale);
    let paint = add(&mut file, layer(|_| ()), &[1, 255, 2, 255, 3, 255]);
    file.add_frame(100);
    let moved = LinkedCelOptions {
        x: -2,
        ..LinkedCelOptions::default()
    };
    file.set_linked_cel_with(paint, 1, 0, moved).unwrap();
    let frames: Vec<_> = read(&saved(&file), None)
        .unwrap()
        .images
        .iter()
        .map(row)
        .collect();
    assert_eq!(frames, [[gray(1), gray(2)], [gray(3), [0; 4]]]);
}

fn with_tile(tile: u32, flags: u32, data: TilesetData) -> Vec<u8> {
    let mut file = AsepriteFile::new(2, 2, ColorMode::Indexed);
    file.add_frame(100);
    set_grays(&mut file, &[0, 1, 2, 3, 4]);
    file.add_tileset(Tileset {
        id: 0,
        flags: TilesetFlags(flags),
        name: "set".into(),
        tile_count: 2,
        tile_width: 2,
        tile_height: 2,
        base_index: 1,
        data,
        user_data: None,
        tile_user_data: Vec::new(),
    });
    let map = file.add_tilemap_layer("floor", 0);
    file.set_tilemap_cel(map, 0, vec![tile], 1, 1, 0, 0)
        .unwrap();
    saved(&file)
}

#[test]
fn tiles_are_flipped() {
    let (x, y, diagonal) = (1 << 29, 1 << 30, 1 << 31);
    for (tile, expected) in [
        (0, [0, 0, 0, 0]),
        (1, [1, 2, 3, 4]),
        (1 | x, [2, 1, 4, 3]),
        (1 | y, [3, 4, 1, 2]),
        (1 | diagonal, [1, 3, 2, 4]),
        (1 | x | diagonal, [3, 1, 4, 2]),
        (7, [0, 0, 0, 0]),
    ] {
        let data = TilesetData::Embedded {
            pixels: vec![0, 0, 0, 0, 1, 2, 3, 4],
            original_compressed: None,
        };
        let levels: Vec<_> = pixels(&with_tile(tile, 6, data))
            .iter()
            .map(|pixel| pixel[0])
            .collect();
        assert_eq!(levels, expected, "{tile:x}");
    }
    let elsewhere = TilesetData::External {
        external_file_id: 1,
        tileset_id_in_external: 0,
    };
    let error = read(&with_tile(1, 5, elsewhere), None).err().unwrap();
    assert_eq!(
        error,
        "its layer \"floor\" takes its tiles from another file"
    );
}

#[test]
fn a_tag_keeps_its_timing() {
    let mut file = one_row(1, ColorMode::Rgba);
    file.add_frame(70);
    file.add_frame(250);
    file.add_tag_with("bob", 1..=2, LoopDirection::PingPongReverse, 3)
        .unwrap();
    let expected = Timing {
        milliseconds: vec![70, 250],
        direction: Direction::PingPongReverse,
        passes: 3,
    };
    assert_eq!(read(&saved(&file), Some("bob")).unwrap().timing, expected);
}

#[test]
fn no_damaged_byte_aborts() {
    let mut file = one_row(1, ColorMode::Indexed);
    set_grays(&mut file, &[0, 9]);
    add(&mut file, layer(|_| ()), &[1]);
    let bytes = saved(&file);
    let refused = (128..bytes.len()).filter(|&place| {
        let mut damaged = bytes.clone();
        damaged[place] ^= 0xff;
        crate::read::read(&damaged, None).is_err()
    });
    assert!(refused.count() > 20);
}
