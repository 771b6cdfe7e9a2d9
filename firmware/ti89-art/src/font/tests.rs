use image::{GrayImage, ImageFormat};

use super::*;

/// A character as the engine would draw it with the pen at column 2, and its advance.
fn drawn(font: &Font, character: char) -> (Vec<String>, u8) {
    let run = font.runs.iter().rfind(|run| run.0 <= character).unwrap();
    let number = usize::from(run.1) + character as usize - run.0 as usize;
    let (start, advance, top) = font.glyphs[number];
    let bytes = &font.bytes[start.into()..font.glyphs[number + 1].0.into()];
    let (left, rows, bytes) = match top & 0x80 {
        0 => (0, bytes.len(), bytes),
        _ => (bytes[0] as i8, bytes[1].into(), &bytes[2..]),
    };
    let mut lines = vec![[b' '; 24]; usize::from(top & 0x7f) + rows];
    for (n, x) in (0..bytes.len()).flat_map(|n| (0..8).map(move |x| (n, x))) {
        if bytes[n] & 0x80 >> x != 0 {
            lines[usize::from(top & 0x7f) + n % rows][(2 + left) as usize + n / rows * 8 + x] =
                b'#';
        }
    }
    let lines = lines
        .iter()
        .map(|line| str::from_utf8(line).unwrap().trim_end().into());
    (lines.collect(), advance)
}

fn only(characters: &str) -> FontRecipe {
    FontRecipe {
        characters: Some(characters.chars().collect()),
        ..FontRecipe::default()
    }
}

const BDF: &str = "STARTFONT 2.1\nCOMMENT ENDCHAR\nFONTBOUNDINGBOX 10 4 -1 -1\nSTARTPROPERTIES 2\n\
    FONT_ASCENT 3\nFONT_DESCENT 2\nENDPROPERTIES\nCHARS 4\n\
    STARTCHAR j\nENCODING 106\nDWIDTH 2 0\nBBX 2 3 -1 -1\nBITMAP\n40\n40\n80\nENDCHAR\n\
    STARTCHAR none\nENCODING -1 7\nDWIDTH 2 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\n\
    STARTCHAR i\nENCODING 105\nDWIDTH 3 0\nBBX 1 2 1 0\nBITMAP\n80\n80\nENDCHAR\n\
    STARTCHAR dash\nENCODING 8212\nDWIDTH 11 0\nBBX 10 1 0 3\nBITMAP\nbfc0\nENDCHAR\nENDFONT\n";

#[test]
fn a_bdf_keeps_its_bearings_whatever_its_line_ends() {
    let font = Font::read(BDF.as_bytes(), &FontRecipe::default()).unwrap();
    assert_eq!(font.runs, [('i', 1), (char::MAX, 3)]);
    assert_eq!(font.line_height, 5);
    assert_eq!(
        drawn(&font, 'i'),
        (["", "   #", "   #"].map(String::from).into(), 3)
    );
    assert_eq!(drawn(&font, 'j').0, ["", "  #", "  #", " #"]);
    for saved in [
        BDF.replace('\n', "\r\n"),
        BDF.replace('\n', " \r"),
        format!("\u{feff}{BDF}"),
    ] {
        assert_eq!(
            Font::read(saved.as_bytes(), &FontRecipe::default()).unwrap(),
            font
        );
    }
}

#[test]
fn a_character_above_the_ascent_lowers_the_others() {
    let font = Font::read(BDF.as_bytes(), &only("i—")).unwrap();
    assert_eq!(font.runs, [('i', 1), ('—', 2), (char::MAX, 3)]);
    assert_eq!(drawn(&font, '—').0, ["  # ########"]);
    assert_eq!((drawn(&font, 'i').0.len(), font.line_height), (4, 6));
}

#[test]
fn a_bad_bdf_is_explained() {
    let foreign = BDF.replace("CHARS 4", "CHARSET_REGISTRY \"KOI8\"");
    for (file, characters, message) in [
        (BDF.into(), "ixé", "lacks the characters \"xé\""),
        (
            BDF.replace("40\n40", "40\nzz"),
            "j",
            "line 15: expected a row",
        ),
        (BDF.replace("40\n40", "40"), "j", "does not fill its BBX"),
        (
            BDF.replace("2 3 -1 -1", "2 3 -1"),
            "j",
            "line 12: expected 4 numbers",
        ),
        (
            BDF.replace("2 3 -1 -1", "2 3 -900 0"),
            "j",
            "over 127 pixels",
        ),
        (
            BDF.replace("ASCENT 3", "ASCENT 300"),
            "j",
            "over 127 pixels",
        ),
        (BDF.replace("ENDFONT", ""), "j", "ends before its ENDFONT"),
        (foreign, "—", "not in Unicode"),
    ] {
        let error = Font::read(file.as_bytes(), &only(characters)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

fn png(width: u32, height: u32, gray: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = GrayImage::from_fn(width, height, |x, y| [gray(x, y)].into());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn cells_of(width: usize, height: usize) -> FontRecipe {
    let grid = Grid {
        frame: (width, height),
        spacing: (0, 0),
        margin: (0, 0),
    };
    FontRecipe {
        grid: Some(grid),
        ..FontRecipe::default()
    }
}

#[test]
fn a_grid_may_be_dark_on_light_or_light_on_dark() {
    let rows = [".#....##", ".#......"];
    let recipe = FontRecipe {
        cells: Some(vec!['1', '0']),
        ..cells_of(4, 2)
    };
    for (paper, ink) in [(255, 0), (0, 255), (255, 170)] {
        let file = png(8, 2, |x, y| match rows[y as usize].as_bytes()[x as usize] {
            b'#' => ink,
            _ => paper,
        });
        let font = Font::read(&file, &recipe).unwrap();
        assert_eq!(drawn(&font, '1'), (vec!["   #".into(); 2], 4));
        assert_eq!(drawn(&font, ' '), (vec![], 4));
        let recipe = FontRecipe {
            proportional: true,
            ..recipe.clone()
        };
        let font = Font::read(&file, &recipe).unwrap();
        assert_eq!(drawn(&font, '0'), (vec!["  ##".into()], 3));
    }
}

#[test]
fn the_fullest_8x11_font_is_under_1500_bytes() {
    let file = png(8 * 95, 11, |x, y| if (x + y) % 3 == 0 { 0 } else { 255 });
    let font = Font::read(&file, &cells_of(8, 11)).unwrap();
    assert_eq!(drawn(&font, '~').0.len(), 11);
    assert!(font.size() < 1500, "{}", font.size());
}

#[test]
fn options_that_do_not_fit_the_file_are_explained() {
    let (image, sized) = (
        png(8, 2, |_, _| 0),
        FontRecipe {
            size: Some(9),
            ..only("A")
        },
    );
    for (file, recipe, message) in [
        (&image[..], only("A"), "size of a cell"),
        (
            &image,
            FontRecipe {
                grid: cells_of(4, 2).grid,
                ..only("A")
            },
            "say what they are",
        ),
        (
            &image,
            FontRecipe {
                cells: Some(vec!['a'; 3]),
                ..cells_of(4, 2)
            },
            "has 2 cells",
        ),
        (&image, cells_of(3, 2), "do not divide"),
        (BDF.as_bytes(), sized.clone(), "`size` is for TrueType"),
        (BDF.as_bytes(), cells_of(4, 2), "are for images"),
        (&truetype(), only("A"), "give its size"),
        (&truetype()[..40], sized, ""),
    ] {
        let error = Font::read(file, &recipe).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

/// A font of 1,024 units to the em, whose `A` is a hook: a stem, with a foot below the baseline.
fn truetype() -> Vec<u8> {
    let corners: [(i16, i16); 6] = [
        (128, -128),
        (128, 384),
        (256, 384),
        (256, 0),
        (512, 0),
        (512, -128),
    ];
    let steps = |axis: fn(&(i16, i16)) -> i16| {
        (0..6).map(move |n| axis(&corners[n]) - if n == 0 { 0 } else { axis(&corners[n - 1]) })
    };
    let mut glyf = vec![1, 128, -128, 512, 384, 5, 0, 0x101, 0x101, 0x101];
    glyf.extend(steps(|it| it.0).chain(steps(|it| it.1)));
    let padded = |words: &[i16], length| [words, &vec![0; length - words.len()]].concat();
    let tables = [
        (
            b"cmap",
            vec![
                0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 65, -1, 0, 65, -1, -64, 1, 0, 0,
            ],
        ),
        (b"glyf", glyf.clone()),
        (
            b"head",
            padded(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024], 28),
        ),
        (b"hhea", [padded(&[1, 0, 768, -256], 17), vec![2]].concat()),
        (b"hmtx", vec![512, 0, 640, 128]),
        (b"loca", vec![0, 0, glyf.len() as i16, 0]),
        (b"maxp", padded(&[1, 0, 2, 6, 1, 0, 0, 2], 16)),
    ];
    let mut file = vec![0, 1, 0, 0, 0, 7, 0, 64, 0, 2, 0, 48];
    let mut contents = Vec::new();
    for (tag, words) in &tables {
        let place = [0, 12 + 16 * tables.len() + contents.len(), 2 * words.len()];
        file.extend(
            tag.iter()
                .copied()
                .chain(place.into_iter().flat_map(|it| (it as u32).to_be_bytes())),
        );
        contents.extend(words.iter().flat_map(|word| word.to_be_bytes()));
    }
    [file, contents].concat()
}

#[test]
fn an_outline_on_the_grid_comes_out_exactly() {
    let at = |size| {
        Font::read(
            &truetype(),
            &FontRecipe {
                size: Some(size),
                ..only("A")
            },
        )
        .unwrap()
    };
    let (small, large) = (at(8), at(16));
    assert_eq!(drawn(&small, 'A').0, ["   #", "   #", "   #", "   ###"]);
    assert_eq!((drawn(&small, 'A').1, small.line_height), (5, 5));
    assert_eq!(
        drawn(&large, 'A').0[5..],
        ["    ##", "    ######", "    ######"]
    );
}
