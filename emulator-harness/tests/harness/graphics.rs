//! The stand-in's plain graphics, with PedroM as a second opinion where the manual fixes each pixel.

use ti89_harness::Config;

use crate::support::{both_oses, finish, results, start};

const MACROS: &str = "
    .macro push_data kind, values:vararg
    bsr .Ldata\\@; \\kind \\values; .even
    .Ldata\\@:
    .endm
    .macro push_words first, rest:vararg
    .ifnb \\rest; push_words \\rest; .endif
    move.w #\\first,-(%sp)
    .endm
    .macro push_clip
    push_data .byte,0,0,7,4
    .endm
";

/// The 8x5 pixels at the corner of an empty port, after `calls`.
fn corner(calls: &str, config: Config) -> String {
    let source = format!(
        "{MACROS} save; move.l %sp,%a3; roml HeapAllocPtr,#3840; move.l %a0,%a2
        pea 0xEF007F; pea (%a2); rom PortSet; rom ScreenClear; push_clip; rom SetCurClip
        {calls}
        .irp row,0,30,60,90,120; result \\row(%a2); .endr
        rom PortRestore; roml HeapFreePtr,%a2; move.l %a3,%sp; leave"
    );
    let mut machine = start(&source, config);
    finish(&mut machine);
    let rows = results(&mut machine).into_iter().map(|row| {
        assert_eq!(row << 8, 0, "{calls} drew outside the clip");
        format!("{:08b}", row >> 24)
            .replace('0', ".")
            .replace('1', "#")
    });
    rows.collect::<Vec<_>>().join(" ")
}

const DOT: &str = "push_words 2,2,1; rom DrawPix;";
const BOX: &str = "push_words 1; push_clip; push_data .byte,0,0,3,1; rom ScrRectFill;";

#[test]
fn both_oses_draw_the_same() {
    let put = |attribute| {
        format!(
            "{BOX} push_words {attribute}; push_clip; push_data .byte,0,2,0,4,0xA0,0x50; push_words 2,1; rom BitmapPut"
        )
    };
    #[rustfmt::skip]
    let cases = [
        ("romw SetCurAttr,#1; push_words 1,0; rom MoveTo; push_words 1,2; rom LineTo; push_words 7,2; rom LineTo".into(),
            ".#...... .#...... .####### ........ ........"),
        ("romw SetCurAttr,#1; push_words 6,3; rom DrawClipPix; push_words 8,3; rom DrawClipPix".into(),
            "........ ........ ........ ......#. ........"),
        ("push_words 1; push_clip; push_data .word,-2,-2,3,3; rom DrawClipLine".into(),
            "#....... .#...... ..#..... ...#.... ........"),
        ("push_words 1; push_clip; push_data .word,1,1,12,3; rom DrawClipRect".into(),
            "........ .####### .#...... .####### ........"),
        ("push_data .byte,2,1,0,0,2,0,1,0,2,0,3; push_words 3,1; rom DrawMultiLines".into(),
            "........ ...###.. ........ ...#.... ...#...."),
        (put(1), "####.... #####... ...#.#.. ........ ........"),
        (put(2), "####.... ##.##... ...#.#.. ........ ........"),
        (put(4), "####.... ###.#... ...#.#.. ........ ........"),
        (format!("{BOX} lea -8(%sp),%sp; move.l %sp,%a4; pea (%a4); push_data .byte,2,1,4,2; rom BitmapGet
            push_words 1; push_clip; pea (%a4); push_words 5,3; rom BitmapPut"),
            "####.... ####.... ........ .....##. ........"),
        (format!("{DOT} push_words 1,0; push_clip; push_clip; rom ScrRectScroll"),
            "........ ..#..... ........ ........ ........"),
        (format!("{DOT} push_words -2,0; push_clip; push_clip; rom ScrRectShift"),
            "........ ........ ....#... ........ ........"),
        ("push_words 1; push_data .word,0x8000,0x4000,0,0,0,0,0,0,0,0,0,0,0,0,0,0; push_words 3,1; rom DrawIcon".into(),
            "........ ...#.... ....#... ........ ........"),
    ];
    for config in both_oses() {
        for (calls, expected) in &cases {
            let os = format!("{:?}", config.os);
            assert_eq!(corner(calls, config.clone()), *expected, "{os} {calls}");
        }
    }
}

#[test]
fn shapes_whose_edges_the_manual_leaves_open_look_right() {
    #[rustfmt::skip]
    let cases = [
        ("push_words 2; push_clip; push_words 3,2,3,2; rom DrawClipEllipse",
            ".#####.. #.....#. #.....#. #.....#. .#####.."),
        ("push_words 2; push_clip; push_words 0,0,4,0,0,4; rom FillTriangle",
            "#####... ####.... ###..... ##...... #......."),
        ("push_words 8; push_clip; push_data .word,0,1,5,1; push_data .word,0,3,5,3; rom FillLines2",
            "........ #.#.#... #.#.#... #.#.#... ........"),
        ("push_words 0x22; push_clip; push_data .word,0,0,5,3; rom DrawClipRect",
            ".####... #....#.. #....#.. .####... ........"),
        ("push_words 5,1; rom MoveTo; push_words 20,1; rom LineTo",
            "........ .....### ........ ........ ........"),
        ("push_words 0,1,3,1,7; rom DrawLine",
            "........ ####.... ####.... ........ ........"),
    ];
    for (calls, expected) in cases {
        assert_eq!(corner(calls, Config::default()), expected, "{calls}");
    }
}

#[test]
fn the_fonts_in_flash_are_those_that_are_drawn() {
    let drawn = corner(
        "push_words 4; push_clip; push_words 0,0,65; rom DrawClipChar",
        Config::default(),
    );
    let copied = "pea 0x301; pea 0xFF000000; rom OO_GetAttr; lea 8*65(%a0),%a0
        .irp row,0,30,60,90,120; move.b (%a0)+,\\row(%a2); .endr";
    assert!(drawn.contains('#'));
    assert_eq!(corner(copied, Config::default()), drawn);
}

#[test]
fn printf_hands_each_character_to_its_callback() {
    let source = r#"move.w #42,-(%sp); pea (%sp); push_text "a%d"; pea 7.w; pea 1f(%pc)
        move.l 0xC8.w,%a0; move.l 4*sprintf(%a0),%a0; lea 32(%a0),%a0; add.w (%a0),%a0; jsr (%a0); lea 18(%sp),%sp; rts
        1: moveq #0,%d0; move.b 5(%sp),%d0; add.l 6(%sp),%d0; result %d0; rts"#;
    for config in both_oses() {
        let mut machine = start(source, config);
        finish(&mut machine);
        assert_eq!(results(&mut machine), b"a42".map(|c| u32::from(c) + 7));
    }
}
