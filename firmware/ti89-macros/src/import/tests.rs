//! The files in `samples` that are named after a format hold [`SAMPLE`]; those of two frames then hold
//! its mirror image. The Aseprite file is indexed, and has two visible layers, a hidden one and an
//! ICC profile.

use std::fs;
use std::path::PathBuf;

use image::{Rgb, RgbImage};
use proc_macro2::Literal;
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
    let art = load::load(path, &options)?;
    import(kind, &art, &options)?;
    let letter = |pixel: &Option<u8>| char::from(b"wld#."[usize::from(pixel.unwrap_or(4))]);
    let text = |frame: &Picture| {
        let rows = frame.pixels.chunks(frame.width);
        let rows: Vec<String> = rows.map(|row| row.iter().map(letter).collect()).collect();
        rows.join(" ")
    };
    Ok(frames(kind, &art.pictures, &options)?
        .iter()
        .map(text)
        .collect())
}

fn load_image(kind: Kind, image: &RgbImage, options: TokenStream) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("image.png");
    image.save(&path).unwrap();
    load(kind, &path, options)
}

fn row_of(colours: &[u32]) -> RgbImage {
    RgbImage::from_fn(colours.len() as u32, 1, |x, _| {
        let [_, colour @ ..] = colours[x as usize].to_be_bytes();
        Rgb(colour)
    })
}

fn shades_of(colours: &[u32], options: TokenStream) -> String {
    load_image(Kind::Sprite, &row_of(colours), options)
        .unwrap()
        .remove(0)
}

fn art_of(path: &Path, options: TokenStream) -> std::sync::Arc<Art> {
    let options = Options::parse(Kind::Sheet, quote!("", #options)).unwrap();
    load::load(path, &options).unwrap()
}

fn warnings_of(colours: &[u32], options: TokenStream) -> String {
    let file = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    row_of(colours).save(&file).unwrap();
    art_of(file.path(), options).warnings.join("\n")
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
        (Sheet, png, quote!(spacing = 1), "needs the size of a frame"),
        (
            Sheet,
            png,
            quote!(frame = (4, 4), spacing = 3),
            "a spacing of (3, 3)",
        ),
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

#[test]
fn imagemagick_s_run_length_bmp_is_read() {
    let [bmp, png] = ["padded-runs.bmp", "padded-runs.png"]
        .map(|name| load(Kind::Sprite, &sample(name), quote!()).unwrap());
    assert!(png[0].starts_with("wld#wld#wld#w "));
    assert_eq!(bmp, png);
}

#[test]
fn spacing_and_margins_are_left_out_and_take_no_gray() {
    const LINE: u32 = 0xff00ff;
    let greens = [0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f];
    for (before, between, after) in [
        (0, 1, 0),
        (0, 2, 2),
        (3, 0, 3),
        (1, 2, 1),
        (1, 2, 3),
        (5, 1, 0),
    ] {
        let line = |length| vec![LINE; length];
        let row = [
            &line(before),
            &greens[..2],
            &line(between),
            &greens[2..],
            &line(after),
        ]
        .concat();
        let (margin, spacing) = (
            Literal::usize_unsuffixed(before),
            Literal::usize_unsuffixed(between),
        );
        let across = quote!(frame = (2, 1), spacing = (#spacing, 0), margin = (#margin, 0));
        let frames = load_image(Kind::Sheet, &row_of(&row), across);
        assert_eq!(frames.unwrap(), ["wl", "d#"], "{before} {between} {after}");
        let down = quote!(frame = (1, 2), spacing = (0, #spacing), margin = (0, #margin));
        let column = image::imageops::rotate90(&row_of(&row));
        assert_eq!(
            load_image(Kind::Sheet, &column, down).unwrap(),
            ["w l", "d #"]
        );
    }
    let image = RgbImage::from_fn(19, 10, |x, y| {
        Rgb([255 * u8::from(x % 9 == 0 || y % 9 == 0); 3])
    });
    let tiles = load_image(
        Kind::Tiles,
        &image,
        quote!(size = 8, spacing = 1, margin = 1),
    );
    assert_eq!(tiles.unwrap(), [["########"; 16].join(" ")]);
}

#[test]
fn colours_that_share_a_gray_while_one_is_free_are_warned_of() {
    let red_and_green = [0xff0000, 0x008000];
    let warning = warnings_of(&red_and_green, quote!());
    assert!(warning.contains("0x008000 and 0xff0000 both become dark gray, while white is unused"));
    let five = [0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f, 0x000000];
    assert!(warnings_of(&five, quote!()).contains("while white is unused"));
    let chosen = quote!(shades = [0xffffff, 0xff0000, 0x008000, 0x000000]);
    assert_eq!(warnings_of(&red_and_green, chosen), "");
    assert_eq!(warnings_of(&five, quote!(dithered)), "");
}

#[test]
fn ordinary_art_gives_no_warning() {
    let ramp: Vec<u32> = (0..=255).map(|gray| gray * 0x010101).collect();
    for colours in [
        &[0x000000][..],
        &[0xffffff, 0xfdfdfd, 0x000000, 0x020104],
        &[0x9bbc0f, 0x8bac0f, 0x306230, 0x0f380f],
        &[0xffffff, 0xffff00, 0x00ff00, 0xff0000, 0x0000ff, 0x000000],
        &ramp,
    ] {
        assert_eq!(warnings_of(colours, quote!()), "");
    }
    assert_eq!(
        warnings_of(&[0xff00ff, 0x696969], quote!(key = 0xff00ff)),
        ""
    );
}

#[test]
fn a_key_that_matches_nothing_is_warned_of() {
    let warning = warnings_of(&[0xfe00fe, 0xffffff, 0x000000], quote!(key = 0xff00ff));
    assert!(warning.contains("key colour 0xff00ff") && warning.ends_with("nearest is 0xfe00fe"));
}

#[test]
fn a_path_can_be_put_together() {
    let path = quote!(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/import/samples/gray-",
        2,
        "-bit.png"
    ));
    assert!(expand(Kind::Sprite, path).is_ok());
    for (path, cause) in [
        (
            quote!(concat!(env!("NO_SUCH_VARIABLE"), "/a.png")),
            "is not set",
        ),
        (quote!(PATH), "give a path"),
    ] {
        assert!(
            expand(Kind::Sprite, path)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn a_gif_keeps_its_delays() {
    use image::{Delay, Frame, RgbaImage, codecs::gif::GifEncoder};
    let file = tempfile::NamedTempFile::new().unwrap();
    let frame = |ms| {
        Frame::from_parts(
            RgbaImage::new(1, 1),
            0,
            0,
            Delay::from_numer_denom_ms(ms, 1),
        )
    };
    GifEncoder::new(&file)
        .encode_frames([250, 20, 0].map(frame))
        .unwrap();
    assert_eq!(
        art_of(file.path(), quote!()).timing.milliseconds,
        [250, 20, 100]
    );
}

#[test]
fn aseprite_files_have_their_exported_pixels() {
    for (name, expected) in [
        ("reference-layer.aseprite", &["#."][..]),
        ("z-index.aseprite", &["##"]),
        ("pingpong-reverse.aseprite", &["#", "w"]),
        ("wide-pixels.aseprite", &["#w"]),
    ] {
        assert_eq!(
            load(Kind::Sheet, &sample(name), quote!()).unwrap(),
            expected,
            "{name}"
        );
    }
}
