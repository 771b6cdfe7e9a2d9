//! The files in `samples` but `partial-frames.png` hold [`SAMPLE`]; those of two frames then hold
//! its mirror image. The Aseprite file is indexed, and has two visible layers, a hidden one and an
//! ICC profile.

use std::fs;

use image::{Rgb, RgbImage};
use quote::quote;

use super::*;

const SAMPLE: &str = "wld#..wld# ##dd..llww .w.l.d.#.w #dlw#dlw#d";
const MIRRORED: &str = "#dlw..#dlw wwll..dd## w.#.d.l.w. d#wld#wld#";

fn sample(name: &str) -> PathBuf {
    (Path::new(env!("CARGO_MANIFEST_DIR")).join("src/import/samples")).join(name)
}

/// Each frame as text, with a space between rows.
fn load(kind: Kind, path: &Path, options: TokenStream) -> Result<Vec<String>, String> {
    let options = Options::parse(kind, quote!("", #options)).map_err(|error| error.to_string())?;
    import(kind, path, &options)?;
    let letter = |pixel: &Option<u8>| char::from(b"wld#."[usize::from(pixel.unwrap_or(4))]);
    let text = |frame: &Picture| {
        let rows = frame.pixels.chunks(frame.width);
        let rows: Vec<String> = rows.map(|row| row.iter().map(letter).collect()).collect();
        rows.join(" ")
    };
    Ok(frames(kind, path, &options)?.iter().map(text).collect())
}

fn load_image(kind: Kind, image: &RgbImage, options: TokenStream) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("image.png");
    image.save(&path).unwrap();
    load(kind, &path, options)
}

fn shades_of(colours: &[u32], options: TokenStream) -> String {
    let image = RgbImage::from_fn(colours.len() as u32, 1, |x, _| {
        let [_, colour @ ..] = colours[x as usize].to_be_bytes();
        Rgb(colour)
    });
    load_image(Kind::Sprite, &image, options).unwrap().remove(0)
}

#[test]
fn every_kind_of_file_gives_the_same_picture() {
    for (name, options) in [
        ("indexed.png", quote!()),
        ("gray-16-bit.png", quote!()),
        ("gray-alpha.png", quote!()),
        ("rgba-16-bit-interlaced.png", quote!()),
        ("keyed.png", quote!(key = 0xff00ff)),
        ("keyed-8-bit.bmp", quote!(key = 0xff00ff)),
        ("keyed-24-bit.bmp", quote!(key = 0xff00ff,)),
        ("two-frames.gif", quote!(index = 0)),
    ] {
        let frames = load(Kind::Sprite, &sample(name), options);
        assert_eq!(frames.unwrap(), [SAMPLE], "{name}");
    }
    let opaque = load(Kind::Sprite, &sample("gray-2-bit.png"), quote!());
    assert_eq!(opaque.unwrap(), [SAMPLE.replace('.', "w")]);
}

#[test]
fn animations_become_sheets() {
    for name in ["two-frames.gif", "two-frames.png", "two-frames.aseprite"] {
        let frames = load(Kind::Sheet, &sample(name), quote!());
        assert_eq!(frames.unwrap(), [SAMPLE, MIRRORED], "{name}");
    }
    let single = load(Kind::Sheet, &sample("indexed.png"), quote!());
    assert_eq!(single.unwrap(), [SAMPLE]);
    let tagged = load(
        Kind::Sheet,
        &sample("two-frames.aseprite"),
        quote!(tag = "back"),
    );
    assert_eq!(tagged.unwrap(), [MIRRORED]);
}

#[test]
fn frames_are_cut_in_reading_order() {
    let frames = load(Kind::Sheet, &sample("indexed.png"), quote!(frame = (5, 2)));
    let expected = ["wld#. ##dd.", ".wld# .llww", ".w.l. #dlw#", "d.#.w dlw#d"];
    assert_eq!(frames.unwrap(), expected);
    let one = load(
        Kind::Sprite,
        &sample("indexed.png"),
        quote!(frame = (5, 2), index = 2),
    );
    assert_eq!(one.unwrap(), [expected[2]]);
}

#[test]
fn each_frame_is_mirrored_in_its_place() {
    let options = quote!(frame = (5, 2), mirrored);
    let expected = [".#dlw .dd##", "#dlw. wwll.", ".l.w. #wld#", "w.#.d d#wld"];
    assert_eq!(
        load(Kind::Sheet, &sample("indexed.png"), options).unwrap(),
        expected
    );
}

#[test]
fn a_background_is_repeated_to_a_multiple_of_16() {
    let options = quote!(frame = (2, 1), index = 0);
    let frames = load(Kind::Background, &sample("indexed.png"), options);
    assert_eq!(frames.unwrap(), ["wl".repeat(8)]);
}

#[test]
fn the_name_does_not_decide_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Fusée \"2\".BMP");
    fs::copy(sample("indexed.png"), &path).unwrap();
    assert_eq!(load(Kind::Sprite, &path, quote!()).unwrap(), [SAMPLE]);
}

#[test]
fn a_few_colours_stay_apart() {
    let greens = [0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f];
    assert_eq!(shades_of(&greens, quote!()), "wld#");
    assert_eq!(shades_of(&[0x000000, 0xffffff], quote!()), "#w");
    assert_eq!(shades_of(&[0xaaaaaa, 0x555555], quote!()), "ld");
    assert_eq!(shades_of(&[0x000000, 0x202020], quote!()), "#d");
    assert_eq!(shades_of(&[0xffffff, 0xfdfdfd, 0x000000], quote!()), "ww#");
}

#[test]
fn many_colours_take_the_nearest_gray() {
    let colours = [0xffffff, 0xffff00, 0x00ff00, 0xff0000, 0x0000ff, 0x000000];
    assert_eq!(shades_of(&colours, quote!()), "wwld##");
}

#[test]
fn shades_can_be_named() {
    let options = quote!(shades = [0x0000ff, 0xff0000, 0xffffff, 0x00ff00]);
    let colours = [0xffffff, 0x0000ff, 0x10f000, 0xff0000];
    assert_eq!(shades_of(&colours, options), "dw#l");
}

#[test]
fn dithering_keeps_the_mean() {
    for gray in [0, 40, 85, 128, 170, 230, 255] {
        let image = RgbImage::from_pixel(4, 4, Rgb([gray; 3]));
        let text = load_image(Kind::Sprite, &image, quote!(dithered)).unwrap();
        let sum: usize = text[0].chars().filter_map(|it| "#dlw".find(it)).sum();
        assert!((sum * 85 / 16).abs_diff(gray.into()) <= 3, "{gray}");
    }
}

#[test]
fn mistakes_are_explained() {
    use Kind::*;
    let (png, ase) = ("indexed.png", "two-frames.aseprite");
    for (kind, name, options, cause) in [
        (
            Sheet,
            png,
            quote!(frame = (4, 4)),
            "10x4 pixels do not divide into frames of 4x4",
        ),
        (
            Tiles,
            png,
            quote!(size = 8),
            "do not divide into tiles of 8x8",
        ),
        (Tiles, png, quote!(size = 12), "`size = 8` or `size = 16`"),
        (Sheet, png, quote!(frame = (0, 4)), "a side is 1 to 4096"),
        (Sheet, png, quote!(frame = (4)), "a width and a height"),
        (Sprite, ase, quote!(), "it has 2 frames"),
        (Sprite, ase, quote!(index = 2), "no frame 2: the last is 1"),
        (Sheet, ase, quote!(tag = "run"), "its tags are [\"back\"]"),
        (Sheet, png, quote!(tag = "run"), "only an Aseprite file"),
        (Sprite, png, quote!(compress), "unknown option"),
        (Sprite, png, quote!(key = 1, key = 2), "given twice"),
        (Sprite, png, quote!(key = "#ff00ff"), "0xRRGGBB"),
        (Sprite, png, quote!(shades = [1, 2]), "four colours"),
        (
            Sprite,
            "../tests.rs",
            quote!(),
            "not a PNG, BMP, GIF or Aseprite",
        ),
    ] {
        let error = load(kind, &sample(name), options).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let error = expand(Kind::Sprite, quote!("art/no ship.png")).unwrap_err();
    assert!(error.to_string().contains("no ship.png: cannot read it"));
}

#[test]
fn too_much_is_refused() {
    for (kind, width, height, cause) in [
        (Kind::Sprite, 4097, 1, "at most 4096"),
        (Kind::Sprite, 1600, 110, "66006 bytes"),
        (Kind::Tiles, 16, 16 * 257, "257 tiles"),
        (Kind::Sprite, 1025, 1024, "over 1048576 pixels"),
    ] {
        let error = load_image(kind, &RgbImage::new(width, height), quote!()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_cut_short_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("short");
    for name in [
        "keyed.png",
        "keyed-8-bit.bmp",
        "two-frames.gif",
        "two-frames.aseprite",
    ] {
        let bytes = fs::read(sample(name)).unwrap();
        for length in [0, 5, 20, bytes.len() / 2, bytes.len() - 20] {
            fs::write(&path, &bytes[..length]).unwrap();
            let frames = load(Kind::Sheet, &path, quote!(frame = (1, 1)));
            assert!(frames.is_err(), "{length} bytes of {name}");
        }
    }
}

#[test]
fn cargo_is_told_of_the_file() {
    let code = expand(Kind::Sprite, quote!("src/import/samples/indexed.png")).unwrap();
    let path = sample("indexed.png").to_string_lossy().into_owned();
    assert!(
        code.to_string()
            .contains(&quote!(include_bytes!(#path)).to_string())
    );
}

#[test]
fn a_file_is_read_again_when_it_or_the_options_change() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.png");
    for (gray, options, expected) in [
        (0, quote!(), "#"),
        (255, quote!(), "w"),
        (255, quote!(key = 0xffffff), "."),
    ] {
        RgbImage::from_pixel(1, 1, Rgb([gray; 3]))
            .save(&path)
            .unwrap();
        assert_eq!(load(Kind::Sprite, &path, options).unwrap(), [expected]);
    }
}

#[test]
fn a_frame_of_an_animated_png_erases_only_its_own_part() {
    let frames = load(Kind::Sheet, &sample("partial-frames.png"), quote!());
    assert_eq!(frames.unwrap(), ["###", "#w#", "#.w"]);
}
